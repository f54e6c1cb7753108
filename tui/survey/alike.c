#include "alike/forest.h"
#include "batch/report.h"
#include "survey/survey.h"
#include <stdio.h>

typedef struct {
    size_t relatives, behaviours;
    double least_shares[SM_MECHANISM_COUNT];
    size_t threads;
} ListOptions;

#define OPTION(member) .offset = offsetof(ListOptions, member)
#define LEAST(mechanism) OPTION(least_shares[mechanism]), .argument = "SHARE", .high = 1

/* clang-format off */
static const Setting settings[] = {
    {"relatives", SETTING_SIZE, OPTION(relatives), .argument = "N", .low = 1,
     .high = SM_MOST_RELATIVES, .help = "Relatives to list for each class in each other jar"},
    {"behaviours", SETTING_SIZE, OPTION(behaviours), .argument = "N", .high = 1e9,
     .help = "Behaviours to list"},
    {"min-parametric", SETTING_REAL, LEAST(SM_PARAMETRIC),
     .help = "List only pairs with this share of parametric operations"},
    {"min-subtyping", SETTING_REAL, LEAST(SM_SUBTYPING), .help = "Hide pairs with a smaller share of subtyping operations"},
    {"min-overloading", SETTING_REAL, LEAST(SM_OVERLOADING), .help = "Hide pairs with a smaller share of overloading operations"},
    {"threads", SETTING_SIZE, OPTION(threads), .argument = "N", .high = 256,
     .help = "Threads to use, in place of one for each core"},
    {0},
};
/* clang-format on */

static const SettingGroup list_settings = {"Listing", settings,
                                           &(const ListOptions){.relatives = 1, .behaviours = 20},
                                           sizeof(ListOptions)};

static bool is_listed(const SmPair *pair, const ListOptions *options)
{
    for (size_t m = 0; m < SM_MECHANISM_COUNT; m++)
        if (pair->shares[m] < options->least_shares[m])
            return false;
    return pair->rank < options->relatives;
}

static const char *class_name(const SmAlike *alike, size_t member)
{
    return sm_alike_member(alike, member)->class->name;
}

static json_t *with_shares(json_t *json, const double *shares)
{
    for (size_t m = 0; m < SM_MECHANISM_COUNT; m++)
        json_object_set_new(json, sm_mechanism_names[m], report_percent(shares[m]));
    return json;
}

static json_t *pair_json(const SmAlike *alike, const SmPair *pair)
{
    return with_shares(
        json_pack("{ss ss so so so so}", "left", class_name(alike, pair->left), "right",
                  class_name(alike, pair->right), "score", report_percent(pair->score), "left_jar",
                  sm_json_size(sm_alike_member(alike, pair->left)->system), "right_jar",
                  sm_json_size(sm_alike_member(alike, pair->right)->system), "code",
                  report_percent(pair->code)),
        pair->shares);
}

static json_t *behaviour_json(const SmBehaviour *behaviour)
{
    json_t *operations = json_array(), *features = json_object();
    for (size_t i = 0; i < behaviour->operations->len; i++) {
        g_autofree char *title = sm_alike_operation_title(behaviour->operations->pdata[i]);
        json_array_append_new(operations, json_string(title));
    }
    for (size_t i = 0; i < SM_FEATURE_COUNT; i++)
        json_object_set_new(features, sm_feature_names[i], json_real(behaviour->features[i]));
    return json_pack("{so so ss* ss* so}", "operations", operations, "score",
                     report_percent(behaviour->score), "label",
                     sm_relevance_names[behaviour->label], "guess",
                     sm_relevance_names[behaviour->guess], "features", features);
}

static void print_json(const SmAlike *alike, const GArray *behaviours, const ListOptions *options)
{
    json_t *pairs = json_array(), *groups = json_array(), *systems = json_array();
    for (size_t i = 0; i < alike->pairs->len; i++)
        if (is_listed(sm_alike_pair(alike, i), options))
            json_array_append_new(pairs, pair_json(alike, sm_alike_pair(alike, i)));
    for (size_t i = 0; i < MIN(behaviours->len, options->behaviours); i++)
        json_array_append_new(groups, behaviour_json(&g_array_index(behaviours, SmBehaviour, i)));
    for (size_t left = 0; left < alike->systems->len; left++)
        for (size_t right = left + 1; right < alike->systems->len; right++) {
            double shares[SM_MECHANISM_COUNT];
            sm_alike_system_shares(alike, left, right, shares);
            json_t *jars = json_pack("{so so}", "left_jar", sm_json_size(left), "right_jar",
                                     sm_json_size(right));
            json_array_append_new(systems, with_shares(jars, shares));
        }
    report_json(json_pack("{so so so}", "pairs", pairs, "behaviours", groups, "systems", systems));
}

static void print_systems(const SmAlike *alike, size_t left, size_t right,
                          const ListOptions *options)
{
    double shares[SM_MECHANISM_COUNT];
    sm_alike_system_shares(alike, left, right, shares);
    g_autofree char *first = survey_jar_name(alike, left);
    g_autofree char *second = survey_jar_name(alike, right);
    printf(
        "%s and %s: of their operations, %.0f%% parametric, %.0f%% subtyping, %.0f%% overloading\n"
        "\n score  param  subty  overl  classes\n",
        first, second, 100 * shares[SM_PARAMETRIC], 100 * shares[SM_SUBTYPING],
        100 * shares[SM_OVERLOADING]);
    for (size_t i = 0; i < alike->pairs->len; i++) {
        const SmPair *pair = sm_alike_pair(alike, i);
        if (is_listed(pair, options) && sm_alike_member(alike, pair->left)->system == left &&
            sm_alike_member(alike, pair->right)->system == right)
            printf("%6.1f %6.0f %6.0f %6.0f  %s  %s\n", 100 * pair->score,
                   100 * pair->shares[SM_PARAMETRIC], 100 * pair->shares[SM_SUBTYPING],
                   100 * pair->shares[SM_OVERLOADING], class_name(alike, pair->left),
                   class_name(alike, pair->right));
    }
    putchar('\n');
}

static void print_behaviour(const SmBehaviour *behaviour)
{
    const bool is_labelled = behaviour->label != SM_UNLABELLED;
    const char *verdict = sm_relevance_names[is_labelled ? behaviour->label : behaviour->guess];
    printf("\n%6.1f  %s%s\n", 100 * behaviour->score, verdict && !is_labelled ? "probably " : "",
           verdict ? verdict
                   : ((const SmAlikeOperation *)behaviour->operations->pdata[0])->method->name);
    for (size_t i = 0; i < behaviour->operations->len; i++) {
        g_autofree char *title = sm_alike_operation_title(behaviour->operations->pdata[i]);
        printf("        %s\n", title);
    }
}

static void print_text(const SmAlike *alike, const GArray *behaviours, const ListOptions *options)
{
    report_clear_progress();
    for (size_t left = 0; left < alike->systems->len; left++)
        for (size_t right = left + 1; right < alike->systems->len; right++)
            print_systems(alike, left, right, options);
    const size_t count = MIN(behaviours->len, options->behaviours);
    printf("Candidate behaviours: the first %zu of %u, ranked by %s\n", count, behaviours->len,
           sm_forest_can_learn(behaviours) ? "a forest trained on your labels" : "their features");
    for (size_t i = 0; i < count; i++)
        print_behaviour(&g_array_index(behaviours, SmBehaviour, i));
}

static bool learn(const char *labels, GArray *behaviours, GError **error)
{
    if (!survey_learn_labels(labels, behaviours, error))
        return false;
    if (!sm_forest_can_learn(behaviours))
        report_note("%s: no forest was trained, as it needs labels of two kinds for these jars",
                    labels);
    return true;
}

static Status run(const Invocation *invocation, GError **error)
{
    const LikenessOptions *likeness = settings_values(invocation->settings, &likeness_settings);
    const ListOptions *options = settings_values(invocation->settings, &list_settings);
    SmAlikeOptions how = likeness->how;
    how.threads = options->threads;
    g_autoptr(GPtrArray) systems =
        survey_load_systems(invocation->operands, invocation->progress, error);
    g_autoptr(SmAlike) alike =
        systems ? sm_alike(systems, &how, invocation->progress, error) : NULL;
    g_autoptr(GArray) behaviours = alike ? sm_behaviours_find(alike, error) : NULL;
    if (!behaviours || (likeness->labels && !learn(likeness->labels, behaviours, error)))
        return STATUS_FAILED;
    (report_wants_json(invocation) ? print_json : print_text)(alike, behaviours, options);
    return STATUS_DONE;
}

const Command alike_command = {
    .name = "alike",
    .operands = "JAR JAR...",
    .summary = "Find classes and operations that do the same job in different jars",
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .groups =
        (const SettingGroup *const[]){&likeness_settings, &list_settings, &report_settings, NULL},
    .run = run,
};
