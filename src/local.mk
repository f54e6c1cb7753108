libspecmine_a_SOURCES += \
	src/automaton/automaton.c src/automaton/automaton.h src/automaton/compare.h \
	src/automaton/examples.c src/automaton/minimise.c src/automaton/score.c \
	src/automaton/search.c src/automaton/search.h src/automaton/subsets.c \
	src/automaton/subsets.h src/automaton/transform.c src/automaton/transform.h \
	src/automaton/walk.c src/automaton/walk.h src/base/error.c src/base/error.h \
	src/base/json.h src/base/limits.h src/base/numeric.c src/base/numeric.h \
	src/base/output.c src/base/output.h src/base/parallel.c src/base/parallel.h \
	src/base/progress.c src/base/progress.h src/base/shared.h src/base/text.c \
	src/base/text.h src/candidates/candidate.h src/cluster/agglomerate.c \
	src/cluster/agglomerate.h src/cluster/eps.c src/cluster/eps.h src/cluster/optics.h \
	src/pipeline/dataset.h src/pipeline/decisions.c src/pipeline/decisions.h \
	src/pipeline/options.h src/pipeline/pipeline.h src/pipeline/quality.h \
	src/pipeline/request.c src/pipeline/request.h src/refine/step.h src/rules/ltl.c \
	src/rules/monitor.c src/rules/monitor.h src/rules/rule.c src/rules/rule.h \
	src/rules/wording.c src/rules/wording.h src/trace/builder.c src/trace/builder.h \
	src/trace/events.c src/trace/events.h src/trace/observers.h src/trace/storage.h \
	src/trace/traces.c src/trace/traces.h src/trace/tree.c src/trace/tree.h src/trace/word.c

test_sources += \
	tests/support/process.c tests/support/support.h tests/support/values.c
