libspecmine_a_SOURCES += \
	src/prose/binding.c src/prose/blocks.c src/prose/blocks.h src/prose/charts.c \
	src/prose/clauses.c src/prose/clauses.h src/prose/cues.c src/prose/cues.h \
	src/prose/dependencies.c src/prose/document.c src/prose/document.h src/prose/frames.c \
	src/prose/frames.h src/prose/grammar.c src/prose/grammar.h src/prose/javadoc.c \
	src/prose/machine.c src/prose/mentions.c src/prose/mentions.h src/prose/names.c \
	src/prose/names.h src/prose/numbers.h src/prose/order_wording.h src/prose/orders.c \
	src/prose/orders.h src/prose/outline.c src/prose/phrase.c src/prose/phrase.h \
	src/prose/plain.c src/prose/protocol.c src/prose/protocol.h src/prose/relations.c \
	src/prose/relations.h src/prose/steps.h src/prose/terms.c src/prose/terms.h \
	src/prose/timing.c src/prose/timing.h src/prose/transitions.c src/prose/transitions.h \
	src/prose/triples.c src/prose/triples.h src/prose/verbs.c src/prose/verbs.h \
	src/prose/vocabulary.c src/prose/vocabulary.h
libprogram_a_SOURCES += \
	tui/prose/command.c tui/prose/findings.c tui/prose/findings.h tui/prose/part.c
test_sources += \
	tests/prose/command.c tests/prose/docs.c tests/prose/document.c tests/prose/orders.c \
	tests/prose/protocol.c tests/prose/triples.c
dist_man_MANS += \
	man/specmine-prose.1
nobase_dist_pkgdata_DATA += \
	data/verbs.txt samples/prose/doorbell.txt samples/prose/uploader.traces \
	samples/prose/uploader.txt
