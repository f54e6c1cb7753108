AC_INIT([specmine], [0.1.0])
AC_CONFIG_SRCDIR([tui/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AM_PROG_AR
AC_PROG_RANLIB
PKG_PROG_PKG_CONFIG

dnl GSL would otherwise link its own BLAS, which is some thirty times slower.
PKG_CONFIG="$PKG_CONFIG --define-variable=GSL_CBLAS_LIB=-lopenblas"
PKG_CHECK_MODULES([CORE], [glib-2.0 >= 2.74 gio-2.0 gsl openblas jansson zlib expat libcgraph libgvc])
PKG_CHECK_MODULES([SCREEN], [ncursesw readline])
AC_CHECK_LIB([csv], [csv_parse], [CORE_LIBS="$CORE_LIBS -lcsv"],
    [AC_MSG_ERROR([libcsv is missing (Debian: libcsv-dev)])])
PKG_CHECK_MODULES([CRITERION], [criterion], [have_criterion=yes], [have_criterion=no])
AM_CONDITIONAL([HAVE_CRITERION], [test $have_criterion = yes])

AC_CHECK_MEMBER([struct stat.st_mtimespec],
    [AC_DEFINE([st_mtim], [st_mtimespec], [macOS has its own name for it.])], [],
    [[#include <sys/stat.h>]])

AC_ARG_ENABLE([portable],
    [AS_HELP_STRING([--enable-portable], [build no AVX2 or AVX-512 versions of the hot loops])])
AS_IF([test "x$enable_portable" != xyes], [
    AC_MSG_CHECKING([whether functions can be cloned per instruction set])
    AC_LINK_IFELSE([AC_LANG_PROGRAM([[
        __attribute__((target_clones("avx512f", "avx2", "default")))
        static int next(int x) { return x + 1; }]], [[return next(-1);]])],
        [AC_MSG_RESULT([yes])
         AC_DEFINE([HAVE_TARGET_CLONES], [1], [The loader can pick a function's version.])],
        [AC_MSG_RESULT([no])])
])

SM_PART([bytecode], [BYTECODE], [SM_CHECK_BYTECODE])
SM_PART([record], [RECORD], [SM_CHECK_RECORD])
SM_PART([synth], [SYNTH], [SM_CHECK_SYNTH])
SM_PART([survey], [SURVEY], [SM_CHECK_SURVEY])
SM_PART([prose], [PROSE], [SM_CHECK_PROSE])
AC_SUBST([PART_LIBS])

dnl Libraries' headers count as system headers, so that warnings concern our code alone.
DEPENDENCY_CFLAGS=`echo " $CORE_CFLAGS $SCREEN_CFLAGS $PART_CFLAGS" |
    sed 's/ -I/ -isystem /g; s/ -D_XOPEN_SOURCE=[[0-9]]*//g'`
AC_SUBST([DEPENDENCY_CFLAGS])
AC_ARG_VAR([STRICT_CFLAGS], [further flags for src/ and tui/ only, such as -Werror])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
AS_IF([test -n "$parts_left_out"], [AC_MSG_NOTICE([parts left out:$parts_left_out])])
