libspecmine_a_SOURCES += \
	src/bytecode/archive.c src/bytecode/archive.h src/bytecode/class.c src/bytecode/class.h \
	src/bytecode/classpath.c src/bytecode/classpath.h src/bytecode/code.c \
	src/bytecode/constants.c src/bytecode/contracts.c src/bytecode/contracts.h \
	src/bytecode/descriptor.c src/bytecode/descriptor.h src/bytecode/effects.c \
	src/bytecode/effects.h src/bytecode/fields.c src/bytecode/fields.h src/bytecode/flow.c \
	src/bytecode/flow.h src/bytecode/opcodes.c src/bytecode/opcodes.h src/bytecode/parser.c \
	src/bytecode/parser.h src/bytecode/system.c src/bytecode/system.h
test_sources += tests/bytecode/class.c tests/bytecode/effects.c tests/bytecode/fixtures.h

check_DATA += tests/bytecode/fixtures.jar
tests/bytecode/fixtures.jar: tests/bytecode/fixtures/Shelf.java
	$(AM_V_GEN)javac -g -d tests/bytecode/classes $(srcdir)/tests/bytecode/fixtures/Shelf.java && \
	jar cf $@ -C tests/bytecode/classes .
CLEANFILES += tests/bytecode/fixtures.jar tests/bytecode/classes/fixtures/*.class
