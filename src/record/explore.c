#include "record/explore.h"
#include <math.h>

enum {
    ARGUMENT_TRIES = 4,     /* before a call counts as refused */
    MAKING_TRIES = 2000,    /* in a row, before a class counts as impossible to make */
    LATE_MAKING_TRIES = 50, /* for a first instance, even when time is up */
    MAX_REFUSAL_MOVES = 6,  /* longer ones are too specific to be worth confirming */
    LONGEST_IN_MEANS = 4,
    SEQUELS = 3,
    TERMINAL_RARITY = 3
};
#define TERMINAL_SHARE 0.65 /* of the calls, that at most still work after a terminal one */

SmExplorer *sm_explorer_new(SmSubject *subject)
{
    SmExplorer *explorer = g_new(SmExplorer, 1);
    *explorer =
        (SmExplorer){subject, sm_run_list_new(), sm_run_list_new(), g_hash_table_new(NULL, NULL)};
    return explorer;
}

void sm_explorer_free(SmExplorer *explorer)
{
    if (!explorer)
        return;
    g_ptr_array_unref(explorer->runs);
    g_ptr_array_unref(explorer->refusals);
    g_hash_table_unref(explorer->origins);
    g_free(explorer);
}

static void note_refusal(SmExplorer *explorer, const GArray *run, SmMove move)
{
    if (run->len < MAX_REFUSAL_MOVES)
        g_ptr_array_add(explorer->refusals, g_array_append_val(sm_run_prefix(run, run->len), move));
}

void sm_explorer_keep(SmExplorer *explorer, GArray *run)
{
    for (size_t i = 1; i < run->len; i++) {
        const SmMove *move = sm_run_move(run, i);
        move->operation->call->seen[move->outcome]++;
        g_hash_table_insert(explorer->origins, (char *)sm_move_event(move), run);
    }
    g_ptr_array_add(explorer->runs, g_array_ref(run));
}

static SmOutcome try_call(SmExplorer *explorer, GArray *run, const SmCall *call,
                          SmObjectState *object)
{
    SmMove move = {.outcome = SM_THREW};
    for (size_t tries = sm_call_varies(call) ? ARGUMENT_TRIES : 1;
         tries > 0 && move.outcome == SM_THREW; tries--) {
        move = sm_move_draw_call(explorer->subject, call, run, run->len);
        move.outcome = sm_run_extend(explorer->subject, run, move, object);
    }
    if (move.outcome == SM_THREW || move.outcome == SM_BLOCKED)
        note_refusal(explorer, run, move);
    return move.outcome;
}

static const SmCall *pick_call(SmSubject *subject)
{
    for (;;) {
        const SmCall *call = sm_subject_any_call(subject);
        if (!call->terminal || sm_subject_pick(subject, TERMINAL_RARITY) == 0)
            return call;
    }
}

/* The chance of each call, and that of stopping, never depends on what came before. The miner
 * relies on that: it reads a call's absence as a sign that the call is impossible there. */
static void go_on(SmExplorer *explorer, GArray *run, SmObjectState object)
{
    SmSubject *subject = explorer->subject;
    const size_t start = run->len;
    g_autoptr(GPtrArray) refused = g_ptr_array_new(); /* since the last success */
    const size_t mean = subject->options.length;
    for (size_t left = LONGEST_IN_MEANS * mean; left > 0 && sm_subject_pick(subject, mean + 1);
         left--) {
        const SmCall *call = pick_call(subject);
        if (g_ptr_array_find(refused, call, NULL))
            continue;
        const SmOutcome outcome = try_call(explorer, run, call, &object);
        if (outcome == SM_NOT_REACHED || !sm_subject_has_time(subject))
            break;
        if (sm_succeeded(outcome))
            g_ptr_array_set_size(refused, 0);
        else
            g_ptr_array_add(refused, (SmCall *)call);
    }
    if (object != SM_OBJECT_EXACT && run->len > start)
        sm_run_settle(subject, run);
}

void sm_explore_from(SmExplorer *explorer, const GArray *start, SmObjectState object)
{
    g_autoptr(GArray) run = sm_run_prefix(start, start->len);
    go_on(explorer, run, object);
    if (run->len)
        sm_explorer_keep(explorer, run);
}

void sm_explore_witness(SmExplorer *explorer, const GArray *run)
{
    g_autoptr(GArray) copy = sm_run_prefix(run, run->len);
    sm_explorer_keep(explorer, copy);
    for (size_t i = 0; i < SEQUELS; i++)
        sm_explore_from(explorer, run, SM_OBJECT_LOST);
}

/* Counts the moves after the first use of call (all, for NULL), and their different calls. */
static size_t count_calls_after(const GPtrArray *runs, const SmCall *call, size_t *moves)
{
    g_autoptr(GHashTable) calls = g_hash_table_new(NULL, NULL);
    *moves = 0;
    for (size_t r = 0; r < runs->len; r++) {
        const GArray *run = runs->pdata[r];
        bool after = !call;
        for (size_t i = 1; i < run->len; i++) {
            SmCall *made = sm_run_move(run, i)->operation->call;
            if (after)
                g_hash_table_add(calls, made);
            *moves += after;
            after |= made == call;
        }
    }
    return g_hash_table_size(calls);
}

void sm_explorer_mark_terminal_calls(const SmExplorer *explorer)
{
    size_t moves;
    const double working = (double)count_calls_after(explorer->runs, NULL, &moves);
    for (size_t i = 0; i < explorer->subject->calls->len && working > 0; i++) {
        SmCall *call = explorer->subject->calls->pdata[i];
        const double left = (double)count_calls_after(explorer->runs, call, &moves);
        const double by_chance = working * (1 - exp(-(double)moves / working));
        call->terminal = left < TERMINAL_SHARE * by_chance;
    }
}

/* A run that shows some event; the rarer the event, the likelier. NULL if there is none yet. */
static const GArray *pick_rare_run(const SmExplorer *explorer)
{
    const SmSubject *subject = explorer->subject;
    const char *chosen = NULL;
    double total = 0;
    for (size_t i = 0; i < subject->calls->len; i++) {
        const SmCall *call = subject->calls->pdata[i];
        for (size_t outcome = 0; outcome < SM_EVENT_OUTCOMES; outcome++) {
            const double weight = sm_share(1, call->seen[outcome]);
            total += weight;
            if (weight > 0 && gsl_rng_uniform(subject->random) * total < weight)
                chosen = call->events[outcome];
        }
    }
    return g_hash_table_lookup(explorer->origins, chosen);
}

/* Of the inputs that a parser is made from, few let it do much; those are used again. */
static SmMove draw_instance(const SmExplorer *explorer)
{
    SmSubject *subject = explorer->subject;
    const GArray *rare = sm_subject_pick(subject, 3) ? NULL : pick_rare_run(explorer);
    return rare ? *sm_run_move(rare, 0) : sm_move_draw_call(subject, subject->making, NULL, 0);
}

GArray *sm_explorer_draw_run(SmExplorer *explorer)
{
    GArray *run = sm_run_new();
    SmObjectState object = SM_OBJECT_LOST;
    if (sm_succeeded(sm_run_extend(explorer->subject, run, draw_instance(explorer), &object)))
        go_on(explorer, run, object);
    return run;
}

static void fail_to_make(SmSubject *subject)
{
    const SmOperation *simplest = subject->making->operations->pdata[0];
    if (!subject->error)
        sm_fail(&subject->error, SM_ERROR_INPUT, "cannot make a %s (%s); %s", subject->type->name,
                simplest->reason ? simplest->reason : "out of time",
                simplest->cut_off ? "if it is only slow, raise --timeout"
                                  : "say how with --factory, as in --factory 'new(\"text\", int)'");
}

void sm_explore(SmExplorer *explorer, size_t count)
{
    SmSubject *subject = explorer->subject;
    size_t failures = 0;
    while (explorer->runs->len < count && failures < MAKING_TRIES) {
        const bool insists = !explorer->runs->len && failures < LATE_MAKING_TRIES;
        if (!sm_subject_proceeds(subject, "recording", sm_share(explorer->runs->len, count)) &&
            !insists)
            break;
        g_autoptr(GArray) run = sm_explorer_draw_run(explorer);
        failures = run->len ? 0 : failures + 1;
        if (run->len)
            sm_explorer_keep(explorer, run);
    }
    if (!explorer->runs->len)
        fail_to_make(subject);
}
