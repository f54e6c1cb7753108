libspecmine_a_SOURCES += \
	src/read/abbadingo.c src/read/calendar.c src/read/calendar.h src/read/call_line.c \
	src/read/call_line.h src/read/checks.c src/read/clock.c src/read/clock.h \
	src/read/columns.c src/read/columns.h src/read/csv.c src/read/csv.h src/read/daikon.c \
	src/read/dsm.c src/read/dsm.h src/read/event_log.c src/read/input.c src/read/input.h \
	src/read/jsonl.c src/read/log.c src/read/lookalikes.c src/read/lookalikes.h \
	src/read/preview.c src/read/preview.h src/read/processes.c src/read/processes.h \
	src/read/read.c src/read/read.h src/read/reader.c src/read/reader.h \
	src/read/recognise.c src/read/regex.c src/read/regex.h src/read/span.h \
	src/read/strace.c src/read/table.c src/read/table.h src/read/texada.c \
	src/read/timeline.c src/read/timeline.h src/read/xes.c
libprogram_a_SOURCES += \
	tui/batch/stats.c tui/importing/draw.c tui/importing/importing.c \
	tui/importing/values.c tui/importing/values.h \
	tui/importing/importing.h tui/importing/picker.h tui/reading.c tui/reading.h
test_sources += \
	tests/importing/screen.c tests/read/calls.c tests/read/expect.c tests/read/expect.h \
	tests/read/input.c tests/read/lists.c tests/read/tables.c tests/read/times.c
dist_man_MANS += \
	man/specmine-formats.5
