# Each local.mk adds its own sources, tests and data to these lists.
bin_PROGRAMS = specmine
noinst_LIBRARIES = libspecmine.a libprogram.a
EXTRA_PROGRAMS =
libspecmine_a_SOURCES =
libprogram_a_SOURCES =
test_sources =
dist_man_MANS = man/specmine.1 man/specmine-method.7 man/specmine-tutorial.7
nobase_dist_pkgdata_DATA =
BUILT_SOURCES =
CLEANFILES = $(EXTRA_PROGRAMS)
check_DATA =
# Whole folders and patterns, so that a build without some parts still packs all of them.
EXTRA_DIST = CHANGELOG.md README.md bootstrap build-aux/packages.sh docs man samples \
	tests/bench tests/fuzz $(srcdir)/*/record/*.java $(srcdir)/tests/*/fixtures

AM_CPPFLAGS = -include config.h -I$(srcdir)/src -I$(srcdir)/tui $(DEPENDENCY_CFLAGS) \
	-DDATA_DIR='"$(pkgdatadir)"' -DSOURCE_DIR='"$(abs_srcdir)"' -DBUILD_DIR='"$(abs_builddir)"'
common_cflags = -std=c11 -Wall -Wextra -fopenmp-simd -fno-math-errno -fno-trapping-math
AM_CFLAGS = $(common_cflags) $(STRICT_CFLAGS)
AM_LDFLAGS = -Wl,--as-needed
ARFLAGS = cr
LDADD = libprogram.a libspecmine.a $(PART_LIBS) $(CORE_LIBS) $(SCREEN_LIBS) -lm

specmine_SOURCES = tui/main.c tui/completion.c tui/completion.h
bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = tui/bash/specmine

include src/local.mk
include src/read/local.mk
include src/model/local.mk
include tui/local.mk
include tui/workbench/local.mk
include samples/local.mk
include tests/manual/local.mk
include tests/bench/local.mk
if WITH_BYTECODE
include src/bytecode/local.mk
endif
if WITH_RECORD
include src/record/local.mk
endif
if WITH_SYNTH
include src/synth/local.mk
endif
if WITH_SURVEY
include tui/survey/local.mk
endif
if WITH_PROSE
include src/prose/local.mk
endif

if HAVE_CRITERION
check_PROGRAMS = tests/suite
tests_suite_SOURCES = $(test_sources)
tests_suite_CFLAGS = -I$(srcdir)/tests $(common_cflags) $(CRITERION_CFLAGS)
tests_suite_LDADD = $(LDADD) $(CRITERION_LIBS)

# Run directly, because Automake's own driver would hide Criterion's closing line in a log.
check-local: tests/suite specmine
	tests/suite --timeout 300 $(TEST_FLAGS)
else
check-local:
	@echo "The tests need Criterion (Debian: libcriterion-dev)." >&2; exit 1
endif
