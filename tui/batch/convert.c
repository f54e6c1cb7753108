#include "batch/report.h"
#include "model/formats.h"

static Status run(const Invocation *invocation, GError **error)
{
    const char *output;
    if (!report_output_path(invocation, &output, error))
        return STATUS_FAILED;
    if (!output) {
        sm_fail(error, SM_ERROR_USAGE, "name the file to write with -o, as in -o model.svg");
        return STATUS_FAILED;
    }
    g_autoptr(SmModel) model = sm_model_load(invocation->operands[0], error);
    if (!model || !sm_model_save(model, output, error))
        return STATUS_FAILED;
    if (report_wants_json(invocation))
        report_json(json_pack(
            "{so so so so}", "states", sm_json_size(sm_automaton_size(model->automaton)),
            "transitions", sm_json_size(sm_automaton_edges(model->automaton).count), "rules",
            sm_json_size(model->rules->len), "side_rules", sm_json_size(model->side_rules->len)));
    return STATUS_DONE;
}

const Command convert_command = {
    .name = "convert",
    .operands = "MODEL -o MODEL",
    .summary = "Write a model in another format, chosen by extension",
    .min_operands = 1,
    .max_operands = 1,
    .groups = (const SettingGroup *const[]){&output_settings, &report_settings, NULL},
    .run = run,
};
