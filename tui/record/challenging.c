#include "base/text.h"
#include "record/challenge.h"
#include "record/recorder.h"
#include "workbench/workbench.h"

/* The workbench's :challenge. A JVM cannot outlive the job that started it, so each challenge
 * records afresh; with the same seed that gives the same names to overloads. */

typedef struct {
    Settings *settings;
    SmRequest *request;
    GPtrArray *rules;   /* of SmRule */
    GPtrArray *remarks; /* one for each rule */
    size_t broken;
    SmTraces *witnesses;
} Challenge;

static void challenge_free(void *data)
{
    Challenge *challenge = data;
    settings_free(challenge->settings);
    sm_request_free(challenge->request);
    g_ptr_array_unref(challenge->rules);
    g_ptr_array_unref(challenge->remarks);
    g_clear_pointer(&challenge->witnesses, sm_traces_unref);
    g_free(challenge);
}

static bool work(void *data, const SmProgress *progress, GError **error)
{
    Challenge *challenge = data;
    g_autoptr(SmRecording) recording =
        recorder_start_for(challenge->settings, challenge->request, progress, error);
    if (!recording)
        return false;
    const size_t recorded = recording->explorer->runs->len;
    for (size_t i = 0; i < challenge->rules->len; i++) {
        sm_recording_renew_budget(recording);
        g_auto(SmVerdict) verdict = sm_challenge_rule(
            recording->explorer, challenge->rules->pdata[i], challenge->request->decisions);
        g_ptr_array_add(challenge->remarks, sm_verdict_text(&verdict));
        challenge->broken += verdict.breach != NULL;
    }
    if (sm_recording_check(recording, error))
        challenge->witnesses = sm_recording_traces(recording, recorded, error);
    return challenge->witnesses != NULL;
}

static void add_witnesses(Workbench *workbench, const Challenge *challenge)
{
    g_autoptr(SmRequest) request = sm_request_copy(workbench_request(workbench));
    g_autoptr(GError) error = NULL;
    if (!recorder_add_traces(request, challenge->witnesses, &error)) {
        workbench_complain(workbench, error);
        return;
    }
    g_autofree char *count = sm_text_count(sm_traces_count(challenge->witnesses), "trace");
    g_autofree char *label = g_strconcat("add ", count, " from a challenge", NULL);
    workbench_change(workbench, g_steal_pointer(&request), label);
}

static void done(Workbench *workbench, void *data, const GError *error)
{
    const Challenge *challenge = data;
    if (error) {
        workbench_complain(workbench, error);
        return;
    }
    for (size_t i = 0; i < challenge->rules->len; i++)
        workbench_remark(workbench, challenge->rules->pdata[i], challenge->remarks->pdata[i]);
    if (challenge->broken)
        add_witnesses(workbench, challenge);
    const char *sequel = challenge->broken ? "; added to the traces" : "";
    if (challenge->rules->len == 1)
        workbench_say(workbench, "%s%s", (const char *)challenge->remarks->pdata[0], sequel);
    else
        workbench_say(workbench, "%zu of %u rules broken%s", challenge->broken,
                      challenge->rules->len, sequel);
}

static const Job challenge_job = {.title = "challenging",
                                  .work = work,
                                  .done = done,
                                  .free = challenge_free,
                                  .holds_commands = true};

static GPtrArray *chosen_rules(Workbench *workbench, const Arguments *arguments, GError **error)
{
    g_autoptr(GPtrArray) rules = sm_rule_list_new();
    const SmSnapshot *snapshot = workbench_snapshot(workbench, SM_STAGE_RULES);
    if (g_str_equal(arguments->text, "all")) {
        for (size_t i = 0; i < snapshot->rules->len; i++)
            if (g_array_index(snapshot->rules, SmListedRule, i).enabled)
                g_ptr_array_add(rules,
                                sm_rule_ref(g_array_index(snapshot->rules, SmListedRule, i).rule));
    } else if (arguments->count) {
        SmRule *typed =
            sm_rule_parse(arguments->text, sm_traces_events(snapshot->dataset->traces), error);
        if (!typed)
            return NULL;
        g_ptr_array_add(rules, typed);
    } else if (workbench_rule(workbench)) {
        g_ptr_array_add(rules, sm_rule_ref(workbench_rule(workbench)));
    }
    if (rules->len)
        return g_steal_pointer(&rules);
    sm_fail(error, SM_ERROR_USAGE, "no rule to challenge: choose one in Rules, or type one");
    return NULL;
}

static bool has_class(const Workbench *workbench)
{
    const SmRecordOptions *options =
        settings_values(workbench_settings(workbench), &class_settings);
    return options->class_name != NULL;
}

static const char *challenge_hint(Workbench *workbench)
{
    return has_class(workbench) && workbench_rule(workbench) ? "challenge" : NULL;
}

static bool run_challenge(Workbench *workbench, const Arguments *arguments, GError **error)
{
    const Settings *settings = workbench_settings(workbench);
    if (!has_class(workbench))
        return sm_fail(error, SM_ERROR_USAGE,
                       "a challenge needs a live class: start with --class NAME");
    GPtrArray *rules = chosen_rules(workbench, arguments, error);
    if (!rules)
        return false;
    Challenge *challenge = g_new(Challenge, 1);
    *challenge = (Challenge){.settings = settings_copy(settings),
                             .request = sm_request_copy(workbench_request(workbench)),
                             .rules = rules,
                             .remarks = g_ptr_array_new_with_free_func(g_free)};
    job_start(workbench, &challenge_job, challenge);
    return true;
}

const WorkbenchPart record_workbench = {
    .actions = (const Action[]){{.name = "challenge",
                                 .usage = "[all|RULE]",
                                 .help = "Try to break a rule on the live class",
                                 .run = run_challenge,
                                 .max_words = SIZE_MAX,
                                 .completion = COMPLETE_EVENTS,
                                 .needs = NEEDS_RULES},
                                {0}},
    .bindings = (const Binding[]){{"c", "challenge", .view = "Rules", .hint_now = challenge_hint},
                                  {"c", "challenge", .view = "Refine", .hint_now = challenge_hint},
                                  {"C", "challenge all", .help = "Challenge every rule that is on",
                                   .view = "Rules"},
                                  {0}},
};
