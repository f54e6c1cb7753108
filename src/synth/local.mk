libprogram_a_SOURCES += tui/synth/part.c
