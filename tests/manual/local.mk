test_sources += \
	tests/manual/example.c tests/manual/example.h tests/manual/pages.c tests/manual/program.c \
	tests/manual/samples.c
