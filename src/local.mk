libspecmine_a_SOURCES += \
	src/automaton/automaton.c src/automaton/automaton.h src/automaton/compare.h \
	src/automaton/examples.c src/automaton/minimise.c src/automaton/score.c \
	src/automaton/search.c src/automaton/search.h src/automaton/subsets.c \
	src/automaton/subsets.h src/automaton/transform.c src/automaton/transform.h \
	src/automaton/walk.c src/automaton/walk.h src/base/error.c src/base/error.h \
	src/base/json.h src/base/limits.h src/base/matrix.c src/base/matrix.h \
	src/base/numeric.c src/base/numeric.h src/base/output.c src/base/output.h \
	src/base/parallel.c src/base/parallel.h src/base/progress.c src/base/progress.h \
	src/base/shared.h src/base/text.c src/base/text.h src/candidates/candidate.c \
	src/candidates/candidate.h src/candidates/coding.c src/candidates/coding.h \
	src/candidates/machine.c src/candidates/machine.h src/candidates/quotient.c \
	src/candidates/quotient.h src/candidates/rating.c src/candidates/rating.h \
	src/candidates/sweep.c src/candidates/sweep.h src/candidates/tally.c \
	src/candidates/tally.h src/cluster/agglomerate.c src/cluster/agglomerate.h \
	src/cluster/centroids.c src/cluster/centroids.h src/cluster/cores.c src/cluster/cores.h \
	src/cluster/eps.c src/cluster/eps.h \
	src/cluster/optics.c src/cluster/optics.h src/cluster/outliers.c src/cluster/outliers.h \
	src/cluster/space.c src/cluster/space.h src/cluster/table.c src/cluster/table.h \
	src/features/backprop.c src/features/backprop.h src/features/forecast.c \
	src/features/forecast.h src/features/lstm.c src/features/lstm.h src/features/points.c \
	src/features/points.h src/features/train.c src/features/train.h \
	src/pipeline/clustering.c src/pipeline/dataset.c src/pipeline/dataset.h \
	src/pipeline/decisions.c src/pipeline/decisions.h src/pipeline/final.c \
	src/pipeline/notes.c src/pipeline/options.h src/pipeline/pipeline.c \
	src/pipeline/pipeline.h src/pipeline/quality.c src/pipeline/quality.h \
	src/pipeline/refining.c src/pipeline/request.c src/pipeline/request.h \
	src/pipeline/results.c src/pipeline/results.h src/pipeline/rule_list.c \
	src/pipeline/rule_list.h src/pipeline/saving.c src/refine/markov.c src/refine/markov.h src/refine/folding.c src/refine/folding.h \
	src/refine/descent.c src/refine/descent.h src/refine/draft.c src/refine/draft.h \
	src/refine/moves.c src/refine/moves.h src/refine/negatives.c src/refine/negatives.h \
	src/refine/paper_repair.c src/refine/paper_repair.h src/refine/plan.c src/refine/plan.h \
	src/refine/polish.c src/refine/polish.h src/refine/regroup.c src/refine/regroup.h \
	src/refine/step.c src/refine/step.h src/refine/widening.c src/refine/widening.h \
	src/rules/contexts.c src/rules/contexts.h \
	src/rules/evidence.c src/rules/evidence.h src/rules/guard_rules.c \
	src/rules/guard_rules.h src/rules/guard_search.c src/rules/guard_search.h \
	src/rules/ledger.c src/rules/ledger.h src/rules/list.c src/rules/list.h src/rules/ltl.c \
	src/rules/monitor.c src/rules/monitor.h src/rules/pair_rules.c src/rules/pair_rules.h \
	src/rules/recency.c src/rules/recency.h src/rules/rule.c src/rules/rule.h \
	src/rules/tree_steps.c src/rules/tree_steps.h src/rules/wording.c src/rules/wording.h \
	src/trace/builder.c src/trace/builder.h src/trace/copies.c src/trace/copies.h \
	src/trace/dependence.c src/trace/dependence.h \
	src/trace/events.c src/trace/events.h src/trace/observers.c src/trace/observers.h \
	src/trace/pairs.c src/trace/pairs.h src/trace/selection.c src/trace/selection.h \
	src/trace/storage.h src/trace/traces.c src/trace/traces.h src/trace/tree.c \
	src/trace/tree.h src/trace/word.c

test_sources += \
	tests/automaton/languages.c tests/base/text.c tests/cluster/optics.c \
	tests/features/lstm.c tests/pipeline/mining.c tests/pipeline/steering.c \
	tests/rules/meaning.c tests/support/machines.c tests/support/machines.h \
	tests/support/process.c tests/support/support.h tests/support/values.c \
	tests/refine/routes.c tests/trace/traces.c
