libprogram_a_SOURCES += \
	tui/draw/canvas.c tui/draw/canvas.h tui/draw/captions.c tui/draw/chart.c tui/draw/chart.h \
	tui/draw/glyphs.c tui/draw/glyphs.h tui/draw/painting.c tui/draw/placing.c \
	tui/draw/reachability.c tui/draw/reachability.h tui/draw/routing.c tui/draw/sketch.c \
	tui/draw/sketch.h tui/draw/table.c tui/draw/table.h tui/views/automaton.c \
	tui/views/automaton.h tui/views/candidates.c tui/views/candidates.h tui/views/check.c \
	tui/views/choosing.c tui/views/common.c tui/views/compare.c tui/views/curves.c \
	tui/views/diagram.c tui/views/diagram.h tui/views/event_list.c tui/views/evidence.c \
	tui/views/excerpts.c tui/views/excerpts.h tui/views/reachability.c \
	tui/views/reachability.h tui/views/refine.c tui/views/refine.h tui/views/refining.c \
	tui/views/rule_rows.c tui/views/rules.c tui/views/rules.h tui/views/ruling.c \
	tui/views/samples.c tui/views/selecting.c tui/views/states.c tui/views/steering.c \
	tui/views/trace_list.c tui/views/traces.c tui/views/traces.h tui/views/try.c \
	tui/views/try.h tui/views/trying.c tui/views/views.h tui/views/walking.c \
	tui/views/words.c tui/workbench/catalog.c tui/workbench/catalog.h tui/workbench/command.c \
	tui/workbench/commands.c tui/workbench/commands.h tui/workbench/completion.c \
	tui/workbench/core.h tui/workbench/display.c tui/workbench/display.h \
	tui/workbench/editing.c tui/workbench/embedding.c tui/workbench/frame.c \
	tui/workbench/help.c tui/workbench/help.h tui/workbench/history.c tui/workbench/history.h \
	tui/workbench/input.c tui/workbench/jobs.c tui/workbench/jobs.h tui/workbench/keyboard.c \
	tui/workbench/loading.c tui/workbench/miner.c tui/workbench/miner.h \
	tui/workbench/navigation.c tui/workbench/opening.c tui/workbench/opening.h \
	tui/workbench/popup.c tui/workbench/popup.h tui/workbench/prompt.c tui/workbench/prompt.h \
	tui/workbench/recovery.c tui/workbench/recovery.h tui/workbench/restoring.c \
	tui/workbench/saving.c tui/workbench/terminal.c tui/workbench/terminal.h \
	tui/workbench/tour.c tui/workbench/tour.h tui/workbench/view.h tui/workbench/workbench.c \
	tui/workbench/workbench.h tui/workbench/workspace.c tui/workbench/workspace.h

test_sources += \
	tests/draw/drawing.c tests/screen/catalog.c tests/screen/fixtures.c \
	tests/screen/fixtures.h tests/screen/random.c tests/screen/terminal.c \
	tests/screen/guidance.c tests/screen/legibility.c tests/screen/views.c tests/screen/workspaces.c tests/support/screen.c \
	tests/support/screen.h

dist_man_MANS += man/specmine-workbench.1
