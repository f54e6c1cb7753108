AC_DEFUN([SM_CHECK_SURVEY], [
AM_COND_IF([WITH_BYTECODE], [], [have=no])
SM_NEED_MODULE([fann])
SM_NEED_LIBRARY([libstemmer.h], [stemmer], [sb_stemmer_new])
SM_NEED_LIBRARY([wn.h], [wordnet], [wninit])
dnl xgboost is loaded when labels call for it, so only its header is needed here.
AC_CHECK_HEADER([xgboost/c_api.h], [], [have=no])
AC_DEFINE([XGBOOST_LIBRARY], ["libxgboost.so"], [The file to load xgboost from.])
])
