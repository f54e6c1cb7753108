libprogram_a_SOURCES += tui/prose/part.c
