#include "board.h"
#include "commands.h"
#include "synth/dfa.h"
#include "synth/scenarios.h"

static bool offer_learner(SmRequest *request, G_GNUC_UNUSED const Settings *settings,
                          G_GNUC_UNUSED const SmProgress *progress, G_GNUC_UNUSED GError **error)
{
    request->exact_learner = sm_smallest_dfa;
    return true;
}

const Part synth_part = {
    .commands = (const Command *const[]){&synth_command, NULL},
    .prepare = offer_learner,
    .claims = sm_scenarios_recognise,
    .check = synth_check,
    .workbench = &synth_workbench,
};
