libspecmine_a_SOURCES += \
	src/record/challenge.c src/record/challenge.h \
	src/record/explore.c src/record/explore.h \
	src/record/factory.c src/record/factory.h \
	src/record/inspect.c src/record/inspect.h \
	src/record/jvm.c src/record/jvm.h \
	src/record/launch.c src/record/launch.h \
	src/record/methods.c src/record/methods.h \
	src/record/negatives.c src/record/negatives.h \
	src/record/options.h \
	src/record/overloads.c src/record/overloads.h \
	src/record/probe.c src/record/probe.h \
	src/record/recipes.c src/record/recipes.h \
	src/record/recording.c src/record/recording.h \
	src/record/reflect.c src/record/reflect.h \
	src/record/rounds.c src/record/rounds.h \
	src/record/run.c src/record/run.h \
	src/record/subclass.c src/record/subclass.h \
	src/record/subject.c src/record/subject.h \
	src/record/values.c src/record/values.h

libprogram_a_SOURCES += \
	tui/record/challenging.c \
	tui/record/command.c \
	tui/record/part.c \
	tui/record/recorder.c tui/record/recorder.h

nobase_nodist_pkgdata_DATA = src/record/SpecmineDriver.class
CLEANFILES += src/record/SpecmineDriver.class
EXTRA_DIST += src/record/SpecmineDriver.java
EXTRA_specmine_DEPENDENCIES = src/record/SpecmineDriver.class

# Inline concatenation spares each start of the JVM the making of method handles.
src/record/SpecmineDriver.class: src/record/SpecmineDriver.java
	$(AM_V_GEN)$(JAVAC) --release 11 -XDstringConcat=inline -d src/record \
		$(srcdir)/src/record/SpecmineDriver.java

test_sources += \
	tests/record/challenge.c \
	tests/record/fixtures.c tests/record/fixtures.h \
	tests/record/program.c \
	tests/record/recording.c \
	tests/record/sandbox.c
EXTRA_DIST += tests/record/Fixtures.java
check_DATA += tests/record/classes/fixture/Fixtures.class
CLEANFILES += tests/record/classes/fixture/*.class

tests/record/classes/fixture/Fixtures.class: tests/record/Fixtures.java
	$(AM_V_GEN)$(JAVAC) -d tests/record/classes $(srcdir)/tests/record/Fixtures.java

dist_man_MANS += man/specmine-record.1
nobase_dist_pkgdata_DATA += samples/java/README.md samples/java/classes.txt \
	samples/java/ArrayBlockingQueue.traces samples/java/ArrayBlockingQueue.fsm \
	samples/java/BufferedInputStream.traces samples/java/BufferedInputStream.fsm \
	samples/java/FutureTask.traces samples/java/FutureTask.fsm \
	samples/java/ListIterator.traces samples/java/ListIterator.fsm \
	samples/java/MessageDigest.traces samples/java/MessageDigest.fsm \
	samples/java/ReentrantLock.traces samples/java/ReentrantLock.fsm \
	samples/java/Scanner.traces samples/java/Scanner.fsm \
	samples/java/Signature.traces samples/java/Signature.fsm \
	samples/java/StopWatch.traces samples/java/StopWatch.fsm \
	samples/java/TreeSet.traces samples/java/TreeSet.fsm
