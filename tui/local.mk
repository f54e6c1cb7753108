libprogram_a_SOURCES += \
	tui/arguments.c tui/arguments.h tui/batch/mine.c tui/batch/optics.c tui/batch/report.c \
	tui/batch/report.h tui/batch/rules.c tui/command.c tui/command.h tui/data.c tui/data.h \
	tui/mining.c tui/mining.h tui/part.c tui/part.h tui/settings.c tui/settings.h

test_sources += \
	tests/batch/mine.c
