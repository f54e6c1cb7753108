dnl SM_PART(name, NAME, checks): an optional part, built unless --without-name is given or
dnl the checks set have=no. Defines WITH_NAME for both Automake and C. Libraries that the
dnl checks add to part_libs, and flags in part_cflags, are kept only if the part is built.
AC_DEFUN([SM_PART], [
AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [leave out the $1 part])])
have=yes part_libs= part_cflags=
AS_IF([test "x$with_$1" = xno], [have=no], [$3])
AS_IF([test $have = yes], [
    AC_DEFINE([WITH_$2], [1], [Build the $1 part.])
    PART_LIBS="$PART_LIBS $part_libs"
    PART_CFLAGS="$PART_CFLAGS $part_cflags"
], [test "x$with_$1" = xyes], [
    AC_MSG_ERROR([--with-$1 was given, but what it needs is missing])
], [
    parts_left_out="$parts_left_out $1"
])
AM_CONDITIONAL([WITH_$2], [test $have = yes])
])

dnl SM_NEED_MODULE(module): a pkg-config module that the enclosing part needs.
AC_DEFUN([SM_NEED_MODULE], [
PKG_CHECK_EXISTS([$1], [
    part_libs="$part_libs `$PKG_CONFIG --libs $1`"
    part_cflags="$part_cflags `$PKG_CONFIG --cflags $1`"
], [have=no])
])

dnl SM_NEED_LIBRARY(header, library, function, [more libraries]): one without a .pc file.
AC_DEFUN([SM_NEED_LIBRARY], [
AC_CHECK_HEADER([$1], [], [have=no])
AC_CHECK_LIB([$2], [$3], [part_libs="$part_libs -l$2 $4"], [have=no], [$4])
])
