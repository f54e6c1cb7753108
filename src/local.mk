libspecmine_a_SOURCES += \
	src/base/error.c src/base/error.h src/base/json.h src/base/limits.h
