#include "part.h"

const Part synth_part = {0};
