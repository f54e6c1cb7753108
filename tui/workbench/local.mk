libprogram_a_SOURCES += \
	tui/draw/canvas.c tui/draw/canvas.h tui/draw/chart.c tui/draw/chart.h \
	tui/draw/glyphs.c tui/draw/glyphs.h tui/draw/reachability.c tui/draw/reachability.h \
	tui/draw/table.c tui/draw/table.h \
	tui/workbench/command.c tui/workbench/jobs.h tui/workbench/view.h tui/workbench/workbench.h
