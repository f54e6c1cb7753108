AC_DEFUN([SM_CHECK_RECORD], [
AM_COND_IF([WITH_BYTECODE], [], [have=no])
AC_CHECK_PROG([JAVAC], [javac], [javac])
test -n "$JAVAC" || have=no
])
