libspecmine_a_SOURCES += \
	src/model/check.c src/model/check.h src/model/codecs.h src/model/dot_parse.c \
	src/model/dot_parse.h src/model/dot_read.c src/model/dot_write.c src/model/draft.c \
	src/model/draft.h src/model/formats.c src/model/formats.h src/model/fsm.c \
	src/model/graph.c src/model/graph.h src/model/json.c src/model/ltl.c \
	src/model/mermaid.c src/model/model.c src/model/model.h src/model/plot.c \
	src/model/plot.h src/model/promela.c
libprogram_a_SOURCES += \
	tui/batch/check.c tui/batch/compare.c tui/batch/convert.c
test_sources += \
	tests/model/commands.c tests/model/formats.c
