libprogram_a_SOURCES += tui/survey/part.c
