libspecmine_a_SOURCES += \
	src/read/csv.c src/read/csv.h src/read/dsm.c src/read/dsm.h src/read/input.c \
	src/read/input.h src/read/read.c src/read/read.h src/read/reader.c src/read/reader.h \
	src/read/recognise.c src/read/span.h
libprogram_a_SOURCES += \
	tui/batch/stats.c tui/reading.c tui/reading.h
