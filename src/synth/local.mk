libspecmine_a_SOURCES += \
	src/synth/beam.c src/synth/beam.h \
	src/synth/boolean.c src/synth/boolean.h \
	src/synth/clique.c src/synth/clique.h \
	src/synth/conflicts.c src/synth/conflicts.h \
	src/synth/dfa.c src/synth/dfa.h \
	src/synth/fold.c src/synth/fold.h \
	src/synth/formula.c src/synth/formula.h \
	src/synth/guard.c src/synth/guard.h \
	src/synth/problem.c src/synth/problem.h \
	src/synth/replay.c src/synth/replay.h \
	src/synth/scenarios.c src/synth/scenarios.h \
	src/synth/sizing.c src/synth/sizing.h \
	src/synth/solver.c src/synth/solver.h \
	src/synth/steps.c src/synth/steps.h \
	src/synth/synthesis.c src/synth/synthesis.h
libprogram_a_SOURCES += \
	tui/synth/board.c tui/synth/board.h tui/synth/check.c tui/synth/commands.h \
	tui/synth/part.c tui/synth/synth.c tui/synth/view.c
test_sources += \
	tests/synth/command.c tests/synth/dfa.c tests/synth/guard.c tests/synth/scenarios.c \
	tests/synth/sizing.c tests/synth/support.c tests/synth/support.h tests/synth/view.c
nobase_dist_pkgdata_DATA += samples/scenarios/safe.sc
dist_man_MANS += man/specmine-synth.1
