#include "command.h"
const Command mine_command = {.name = "mine", .summary = "", .max_operands = 0};
const Command rules_command = {.name = "rules", .summary = "", .max_operands = 0};
const Command optics_command = {.name = "optics", .summary = "", .max_operands = 0};
