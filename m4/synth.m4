AC_DEFUN([SM_CHECK_SYNTH], [
SM_NEED_LIBRARY([ccadical.h], [cadical], [ccadical_init], [-lstdc++ -lm])
])
