libspecmine_a_SOURCES += \
	src/bytecode/archive.c src/bytecode/archive.h src/bytecode/class.c src/bytecode/class.h \
	src/bytecode/classpath.c src/bytecode/classpath.h src/bytecode/code.c \
	src/bytecode/constants.c src/bytecode/contracts.c src/bytecode/contracts.h \
	src/bytecode/descriptor.c src/bytecode/descriptor.h src/bytecode/effects.c \
	src/bytecode/effects.h src/bytecode/fields.c src/bytecode/fields.h src/bytecode/flow.c \
	src/bytecode/flow.h src/bytecode/opcodes.c src/bytecode/opcodes.h src/bytecode/parser.c \
	src/bytecode/parser.h
