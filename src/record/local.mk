libprogram_a_SOURCES += tui/record/part.c
