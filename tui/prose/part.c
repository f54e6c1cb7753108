#include "part.h"

const Part prose_part = {0};
