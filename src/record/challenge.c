#include "record/challenge.h"
#include "base/text.h"
#include "rules/monitor.h"
#include <math.h>

enum { DRAWS_AN_ATTEMPT = 5 }; /* the most, since a detour may release the rule */

typedef struct {
    SmExplorer *explorer;
    GHashTable *numbers; /* the address of a recorded event's name to its SmEvent, unless hidden */
    SmMonitor *monitor;
    GPtrArray *banned; /* of SmCall */
} Challenge;

static void challenge_clear(Challenge *challenge)
{
    g_hash_table_unref(challenge->numbers);
    g_ptr_array_unref(challenge->banned);
    g_free(challenge->monitor);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Challenge, challenge_clear)

static SmEvent number_of(const Challenge *challenge, const char *event)
{
    void *number;
    const bool shown = g_hash_table_lookup_extended(challenge->numbers, event, NULL, &number);
    return shown ? (SmEvent)GPOINTER_TO_UINT(number) : SM_NO_EVENT;
}

static void number_events(Challenge *challenge, const SmCall *call, SmEvents *events,
                          const SmDecision *decisions)
{
    for (size_t i = 0; i < SM_EVENT_OUTCOMES; i++) {
        const SmDecision *hiding = sm_decision_find(decisions, SM_DECIDE_HIDE, call->events[i]);
        const SmDecision *renaming = sm_decision_find(decisions, SM_DECIDE_RENAME, call->events[i]);
        const char *name = renaming && renaming->on ? renaming->value : call->events[i];
        if (!hiding || !hiding->on)
            g_hash_table_insert(
                challenge->numbers, call->events[i],
                GUINT_TO_POINTER(sm_events_intern(events, name, strlen(name), NULL)));
    }
}

/* "Every event but these" is not taken to ban outcomes that a call has never had. */
static bool is_banned(const Challenge *challenge, const SmRule *rule, const SmCall *call)
{
    for (size_t i = 0; i < SM_EVENT_OUTCOMES; i++) {
        const SmEvent event = number_of(challenge, call->events[i]);
        if (event != SM_NO_EVENT && sm_monitor_forbids(challenge->monitor, true, event) &&
            (call->seen[i] || !rule->bans.complement))
            return true;
    }
    return false;
}

static Challenge challenge_new(SmExplorer *explorer, const SmRule *rule,
                               const SmDecision *decisions)
{
    const SmSubject *subject = explorer->subject;
    Challenge challenge = {explorer, g_hash_table_new(NULL, NULL), .banned = g_ptr_array_new()};
    g_autoptr(SmEvents) events = sm_events_new();
    number_events(&challenge, subject->making, events, decisions);
    for (size_t i = 0; i < subject->calls->len; i++)
        number_events(&challenge, subject->calls->pdata[i], events, decisions);
    challenge.monitor = sm_monitor_new(rule, events, SM_PARTIAL_NONE);
    for (size_t i = 0; i < subject->calls->len; i++)
        if (is_banned(&challenge, rule, subject->calls->pdata[i]))
            g_ptr_array_add(challenge.banned, subject->calls->pdata[i]);
    return challenge;
}

/* Follows the run, and gives the length of its first part that breaks the rule, or 0. Adds to
 * armed, unless that is NULL, each SmSpot at which the rule is armed. */
static size_t watch(const Challenge *challenge, const GArray *run, GArray *armed)
{
    bool is_armed = challenge->monitor->armed_at_start;
    for (size_t i = 0; i < run->len; i++) {
        const SmEvent event = number_of(challenge, sm_move_event(sm_run_move(run, i)));
        if (event != SM_NO_EVENT && sm_monitor_forbids(challenge->monitor, is_armed, event))
            return i + 1;
        if (event != SM_NO_EVENT)
            is_armed = sm_monitor_next(challenge->monitor, is_armed, event);
        if (is_armed && challenge->monitor->bans_end)
            return i + 1; /* nothing obliges a caller to go on */
        if (is_armed && armed)
            g_array_append_vals(armed, &(SmSpot){run, i + 1}, 1);
    }
    return 0;
}

static bool ends_armed(const Challenge *challenge, const GArray *run)
{
    g_autoptr(GArray) armed = g_array_new(false, false, sizeof(SmSpot));
    watch(challenge, run, armed);
    return armed->len && g_array_index(armed, SmSpot, armed->len - 1).length == run->len;
}

/* Goes to the spot, takes a short random detour so as to reach states that no run has, and makes a
 * banned call. Returns what it performed. */
static GArray *attempt(const Challenge *challenge, SmSpot spot, SmVerdict *verdict)
{
    SmSubject *subject = challenge->explorer->subject;
    GArray *run = sm_run_prefix(spot.run, spot.length);
    while (sm_subject_pick(subject, 2))
        sm_run_try(subject, run, sm_subject_any_call(subject));
    if (ends_armed(challenge, run)) {
        const GPtrArray *banned = challenge->banned;
        const SmOutcome outcome =
            sm_run_try(subject, run, banned->pdata[sm_subject_pick(subject, banned->len)]);
        verdict->attempts += outcome < SM_CUT_OFF;
    }
    return run;
}

/* Leaves out each call without which the class still breaks the rule. */
static void shorten(const Challenge *challenge, GArray *run)
{
    for (guint i = run->len - 1;
         i-- > 1 && sm_subject_proceeds(challenge->explorer->subject, "shortening", NAN);) {
        g_autoptr(GArray) shorter = g_array_remove_index(sm_run_prefix(run, run->len), i);
        sm_run_settle(challenge->explorer->subject, shorter);
        const size_t length = watch(challenge, shorter, NULL);
        if (length) {
            g_array_append_vals(g_array_set_size(run, 0), shorter->data, (guint)length);
            i = MIN(i, run->len - 1);
        }
    }
}

static char *report_breach(const Challenge *challenge, const GArray *breaking, size_t length)
{
    g_autoptr(GArray) run = sm_run_prefix(breaking, length);
    shorten(challenge, run);
    sm_explore_witness(challenge->explorer, run);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < run->len; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "", sm_move_event(sm_run_move(run, i)));
    return g_string_free(text, false);
}

SmVerdict sm_challenge_rule(SmExplorer *explorer, const SmRule *rule, const SmDecision *decisions)
{
    SmSubject *subject = explorer->subject;
    g_auto(Challenge) challenge = challenge_new(explorer, rule, decisions);
    g_autoptr(GArray) armed = g_array_new(false, false, sizeof(SmSpot));
    for (size_t i = 0; i < explorer->runs->len; i++) {
        const size_t length = watch(&challenge, explorer->runs->pdata[i], armed);
        if (length)
            return (SmVerdict){1, report_breach(&challenge, explorer->runs->pdata[i], length)};
    }
    SmVerdict verdict = {0};
    size_t draws = armed->len && challenge.banned->len ? DRAWS_AN_ATTEMPT * SM_RULE_ATTEMPTS : 0;
    for (; draws > 0 && verdict.attempts < SM_RULE_ATTEMPTS && !verdict.breach; draws--) {
        if (!sm_subject_proceeds(subject, "challenging a rule",
                                 sm_share(verdict.attempts, SM_RULE_ATTEMPTS)))
            break;
        const SmSpot spot = g_array_index(armed, SmSpot, sm_subject_pick(subject, armed->len));
        g_autoptr(GArray) run = attempt(&challenge, spot, &verdict);
        const size_t length = watch(&challenge, run, NULL);
        if (length)
            verdict.breach = report_breach(&challenge, run, length);
    }
    return verdict;
}

char *sm_verdict_text(const SmVerdict *verdict)
{
    if (verdict->breach)
        return g_strconcat("broken by ", verdict->breach, NULL);
    if (!verdict->attempts)
        return g_strdup("could not be put to the test");
    g_autofree char *attempts = sm_text_count(verdict->attempts, "attempt");
    return g_strconcat("held in ", attempts, NULL);
}
