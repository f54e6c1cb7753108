#include "batch/report.h"
#include "model/formats.h"
#include <stdio.h>

typedef struct {
    size_t examples;
} CompareOptions;

static const SettingGroup compare_settings = {
    .title = "Comparing",
    .settings = (const Setting[]){{.name = "examples",
                                   .type = SETTING_SIZE,
                                   .offset = offsetof(CompareOptions, examples),
                                   .argument = "N",
                                   .help = "Show up to this many sequences each way",
                                   .low = 1,
                                   .high = 1000},
                                  {0}},
    .defaults = &(const CompareOptions){.examples = 5},
    .size = sizeof(CompareOptions),
};

/* What one of the two accepts and the other does not. */
typedef struct {
    const SmEvents *events;
    GPtrArray *words;
    bool complete;
} Surplus;

static Surplus surplus_of(const SmAutomaton *automaton, const SmAutomaton *other, size_t limit)
{
    Surplus surplus = {.events = sm_automaton_events(automaton)};
    surplus.words = sm_automaton_surplus(automaton, other, limit, &surplus.complete);
    return surplus;
}

static json_t *surplus_json(Surplus surplus)
{
    json_t *words = json_array();
    for (size_t i = 0; i < surplus.words->len; i++) {
        const SmWord word = sm_word_of(surplus.words->pdata[i]);
        json_t *names = json_array();
        for (size_t j = 0; j < word.length; j++)
            json_array_append_new(names,
                                  json_string(sm_events_name(surplus.events, word.events[j])));
        json_array_append_new(words, names);
    }
    return words;
}

static void print_surplus(Surplus surplus, const char *side)
{
    if (surplus.words->len)
        printf("\nOnly the %s accepts:\n", side);
    else if (surplus.complete)
        printf("\nThe %s accepts nothing that the other rejects.\n", side);
    else
        printf("\nA bounded search found nothing that only the %s accepts.\n", side);
    for (size_t i = 0; i < surplus.words->len; i++) {
        g_autofree char *text = sm_word_text(surplus.events, sm_word_of(surplus.words->pdata[i]));
        printf("  %s\n", *text ? text : "(the empty sequence)");
    }
}

static void report(const Invocation *invocation, SmScore score, Surplus extra, Surplus missing)
{
    const bool differ = extra.words->len || missing.words->len;
    const bool equivalent = !differ && extra.complete && missing.complete;
    if (report_wants_json(invocation)) {
        json_t *json = report_score(score);
        json_object_update_new(
            json, json_pack("{so so so}", "equivalent",
                            differ || equivalent ? json_boolean(equivalent) : json_null(),
                            "only_in_model", surplus_json(extra), "only_in_reference",
                            surplus_json(missing)));
        report_json(json);
        return;
    }
    printf("precision %.2f recall %.2f F %.2f\n", 100 * score.precision, 100 * score.recall,
           100 * score.f);
    if (equivalent) {
        puts("The two accept the same sequences.");
    } else {
        print_surplus(extra, "model");
        print_surplus(missing, "reference");
    }
}

static SmAutomaton *load_flat(const char *path, GError **error)
{
    g_autoptr(SmModel) model = sm_model_load(path, error);
    return model ? sm_model_flatten(model, error) : NULL;
}

static Status run(const Invocation *invocation, GError **error)
{
    g_autoptr(SmAutomaton) model = load_flat(invocation->operands[0], error);
    g_autoptr(SmAutomaton) reference = model ? load_flat(invocation->operands[1], error) : NULL;
    if (!reference)
        return STATUS_FAILED;
    const CompareOptions *options = settings_values(invocation->settings, &compare_settings);
    const Surplus extra = surplus_of(model, reference, options->examples);
    const Surplus missing = surplus_of(reference, model, options->examples);
    report(invocation, sm_reference_score(model, reference), extra, missing);
    g_ptr_array_unref(extra.words);
    g_ptr_array_unref(missing.words);
    return STATUS_DONE;
}

const Command compare_command = {
    .name = "compare",
    .operands = "MODEL REFERENCE",
    .summary = "Score one model against another, and show the shortest differences",
    .min_operands = 2,
    .max_operands = 2,
    .groups = (const SettingGroup *const[]){&compare_settings, &report_settings, NULL},
    .run = run,
};
