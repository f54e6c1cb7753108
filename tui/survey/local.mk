libspecmine_a_SOURCES += \
	src/alike/alike.c src/alike/alike.h src/alike/behaviours.c src/alike/behaviours.h \
	src/alike/clusters.c src/alike/clusters.h src/alike/forest.c src/alike/forest.h \
	src/alike/labels.c src/alike/labels.h src/alike/lexicon.c src/alike/lexicon.h \
	src/alike/likeness.c src/alike/likeness.h src/alike/mechanism.c src/alike/mechanism.h \
	src/alike/operation.c src/alike/operation.h src/alike/traits.c src/alike/traits.h \
	src/alike/wordnet.c src/alike/wordnet.h src/triage/cells.c src/triage/cells.h \
	src/triage/classifier.c src/triage/classifier.h src/triage/columns.c src/triage/evaluate.c \
	src/triage/evaluate.h src/triage/linear.c src/triage/metrics.c src/triage/metrics.h \
	src/triage/network.c src/triage/sample.c src/triage/sample.h src/triage/table.c \
	src/triage/table.h src/triage/triage.c src/triage/triage.h src/triage/verdicts.c \
	src/triage/verdicts.h
libprogram_a_SOURCES += \
	tui/survey/alike.c tui/survey/behaviours.c tui/survey/class_list.c tui/survey/class_list.h \
	tui/survey/classes.c tui/survey/evaluation.c tui/survey/evaluation.h tui/survey/findings.c \
	tui/survey/findings.h tui/survey/part.c tui/survey/protocols.c tui/survey/protocols.h \
	tui/survey/risk.c tui/survey/survey.c tui/survey/survey.h tui/survey/triage.c
test_sources += \
	tests/alike/alike.c tests/alike/fixtures.h tests/alike/lexicon.c tests/triage/classifier.c \
	tests/triage/table.c tests/survey/commands.c tests/survey/screen.c
dist_man_MANS += man/specmine-survey.1

check_DATA += tests/alike/offices.jar tests/alike/houses.jar
tests/alike/offices.jar: tests/alike/fixtures/offices/Ledger.java tests/alike/fixtures/offices/Office.java
tests/alike/houses.jar: tests/alike/fixtures/houses/Account.java tests/alike/fixtures/houses/House.java
tests/alike/offices.jar tests/alike/houses.jar:
	$(AM_V_GEN)system=`basename $@ .jar` && \
	javac -g -d tests/alike/classes $(srcdir)/tests/alike/fixtures/$$system/*.java && \
	jar cf $@ -C tests/alike/classes $$system
CLEANFILES += tests/alike/*.jar tests/alike/classes/*/*.class
