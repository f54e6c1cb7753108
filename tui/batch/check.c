#include "model/check.h"
#include "base/text.h"
#include "batch/report.h"
#include "mining.h"
#include "model/formats.h"
#include "part.h"
#include "reading.h"
#include <stdio.h>

typedef struct {
    SmPartial partial;
} CheckOptions;

static const SettingGroup check_settings = {
    .title = "Checking",
    .settings = (const Setting[]){{.name = "partial",
                                   .type = SETTING_CHOICE,
                                   .offset = offsetof(CheckOptions, partial),
                                   .help = "Which ends of the traces are cuts through longer runs",
                                   .choices = partial_choices},
                                  {0}},
    .size = sizeof(CheckOptions),
};

/* In both, why is NULL for a negative example that the model accepts. */
static void print_violation(const SmTraces *traces, size_t trace, const SmExplanation *why)
{
    const SmPlace place = sm_traces_place(traces, trace, why ? why->position : 0);
    const char *name = sm_traces_name(traces, trace);
    g_autofree char *text = why ? sm_explanation_text(why) : NULL;
    printf("%s:%zu: ", place.file, place.line);
    if (name)
        printf("case %s: ", name);
    puts(why ? text : "the model accepts this negative example");
}

static json_t *violation_json(const SmTraces *traces, size_t trace, const SmExplanation *why)
{
    const SmPlace place = sm_traces_place(traces, trace, why ? why->position : 0);
    json_t *json = json_pack("{ss so so ss* sb}", "file", place.file, "line",
                             sm_json_size(place.line), "trace", sm_json_size(trace), "case",
                             sm_traces_name(traces, trace), "negative", !why);
    if (!why)
        return json;
    json_t *allowed = json_array();
    for (size_t i = 0; i < why->allowed->len; i++)
        json_array_append_new(allowed, json_string(why->allowed->pdata[i]));
    json_object_update_new(json,
                           json_pack("{so ss? so sb ss*}", "position", sm_json_size(why->position),
                                     "event", why->event, "allowed", allowed, "may_end",
                                     why->may_end, "rule", why->rule ? why->rule->text : NULL));
    return json;
}

/* There may be millions, so each is printed as it is found. Returns how many there were. */
static size_t print_violations(SmChecker *checker, const SmTraces *traces, bool as_json)
{
    size_t broken = 0;
    for (size_t trace = 0; trace < sm_traces_count(traces); trace++) {
        const bool accepted = sm_checker_position(checker, trace) == SIZE_MAX;
        if (accepted != sm_traces_is_negative(traces, trace))
            continue;
        const SmExplanation *why = accepted ? NULL : sm_checker_explain(checker, trace);
        if (as_json) {
            g_autoptr(json_t) json = violation_json(traces, trace, why);
            fputs(broken ? ",\n    " : "\n    ", stdout);
            json_dumpf(json, stdout, 0);
        } else {
            print_violation(traces, trace, why);
        }
        broken++;
    }
    return broken;
}

static Status check_traces(const SmModel *model, const SmTraces *traces,
                           const Invocation *invocation)
{
    const CheckOptions *options = settings_values(invocation->settings, &check_settings);
    g_autoptr(SmChecker) checker = sm_checker_new(model, traces, options->partial);
    const bool as_json = report_wants_json(invocation);
    if (as_json)
        printf("{\n  \"traces\": %zu,\n  \"violations\": [", sm_traces_count(traces));
    const size_t broken = print_violations(checker, traces, as_json);
    g_autofree char *some = sm_text_count(broken, "");
    g_autofree char *all = sm_text_count(sm_traces_count(traces), "trace");
    if (as_json)
        printf("%s],\n  \"broken_traces\": %zu\n}\n", broken ? "\n  " : "", broken);
    else
        printf("%s of %s break%s the model\n", some, all, broken == 1 ? "s" : "");
    return broken ? STATUS_NO : STATUS_DONE;
}

static Status run(const Invocation *invocation, GError **error)
{
    g_autoptr(SmModel) model = sm_model_load(invocation->operands[0], error);
    if (!model)
        return STATUS_FAILED;
    const char *const *paths = invocation->operands + 1;
    const Part *part = part_claiming(paths[0]);
    if (part && part->check)
        return part->check(model, invocation, error);
    g_autoptr(SmReading) reading = reading_load(invocation, paths, error);
    return reading ? check_traces(model, reading->traces, invocation) : STATUS_FAILED;
}

const Command check_command = {
    .name = "check",
    .operands = "MODEL FILE...",
    .summary = "List the traces that break a model, and exit 1 if there are any",
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .groups =
        (const SettingGroup *const[]){&check_settings, &reading_settings, &report_settings, NULL},
    .run = run,
};
