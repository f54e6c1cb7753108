#include "part.h"
#include "record/recorder.h"

const Part record_part = {
    .commands = (const Command *const[]){&record_command, NULL},
};
