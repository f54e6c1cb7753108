libprogram_a_SOURCES += tui/workbench/command.c
