#include "part.h"

const Part record_part = {0};
