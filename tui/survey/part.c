#include "part.h"

const Part survey_part = {0};
