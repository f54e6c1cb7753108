#include "command.h"

static Status run(G_GNUC_UNUSED const Invocation *invocation, GError **error)
{
    sm_fail(error, SM_ERROR_USAGE, "the workbench needs a terminal; use `specmine mine FILE`");
    return STATUS_FAILED;
}

const Command workbench_command = {
    .operands = "[FILE...]",
    .summary = "Mine a finite-state specification from traces, step by step.",
    .max_operands = SIZE_MAX,
    .mines = true,
    .run = run,
};
