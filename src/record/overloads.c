#include "record/overloads.h"
#include <math.h>

enum { STATES = 32, DRAWS = 6, PROBES = 6 };

/* All that one overload did in one state. */
typedef struct {
    unsigned outcomes;       /* a bit for each successful one */
    unsigned probes[PROBES]; /* likewise for the calls that followed, failures included */
} Reaction;

/* A state, and calls that show what an overload has done to it. */
typedef struct {
    GArray *run; /* the way there, a place for the overload, then the probes */
    size_t place;
} Trial;

static Trial trial_new(SmSubject *subject, const GPtrArray *runs, const SmCall *tested)
{
    const GArray *source = runs->pdata[sm_subject_pick(subject, runs->len)];
    Trial trial = {.place = 1 + sm_subject_pick(subject, source->len)};
    trial.run = g_array_set_size(sm_run_prefix(source, trial.place), (guint)trial.place + 1);
    for (size_t i = 0; i < PROBES; i++) {
        const SmCall *call = sm_subject_any_call(subject);
        const SmMove probe = sm_move_draw_call(subject, i + 1 < PROBES ? call : tested, source, 1);
        if (probe.operation && !probe.operation->cut_off)
            g_array_append_val(trial.run, probe);
    }
    return trial;
}

static Reaction react(SmSubject *subject, Trial trial, SmOperation *operation)
{
    Reaction reaction = {0};
    const size_t draws = operation->member->arity ? DRAWS : 1;
    for (size_t d = 0; d < draws && !sm_operation_is_dropped(operation); d++) {
        SmMove *move = sm_run_move(trial.run, trial.place);
        *move = sm_move_draw(subject, operation, trial.run, trial.place);
        sm_run_perform(subject, trial.run, 0);
        if (!sm_succeeded(move->outcome))
            continue;
        reaction.outcomes |= 1U << move->outcome;
        for (size_t i = 0; trial.place + 1 + i < trial.run->len; i++)
            reaction.probes[i] |= 1U << move[1 + i].outcome;
    }
    return reaction;
}

static bool effects_differ(const Reaction *a, const Reaction *b)
{
    for (size_t i = 0; i < PROBES; i++)
        if (a->probes[i] && b->probes[i] && !(a->probes[i] & b->probes[i]))
            return true;
    return false;
}

/* Unlucky arguments make equals differ now and then, so it takes more than one state. One that
 * never worked gives no evidence, and so no reason for a name. */
static bool behave_alike(const Reaction *a, const Reaction *b)
{
    size_t worked_a = 0, worked_b = 0, worked_both = 0, other_outcomes = 0, other_effects = 0;
    unsigned all_a = 0, all_b = 0;
    for (size_t s = 0; s < STATES; s++) {
        worked_a += a[s].outcomes != 0;
        worked_b += b[s].outcomes != 0;
        worked_both += a[s].outcomes && b[s].outcomes;
        other_outcomes += a[s].outcomes != b[s].outcomes;
        other_effects += effects_differ(&a[s], &b[s]);
        all_a |= a[s].outcomes;
        all_b |= b[s].outcomes;
    }
    if (!worked_a || !worked_b)
        return true;
    const size_t worked_either = worked_a + worked_b - worked_both;
    return (all_a & all_b) && other_outcomes <= MAX(1, worked_either / 5) &&
           other_effects <= MAX(1, worked_both / 4);
}

static void separate(SmSubject *subject, const GPtrArray *runs, const SmCall *call)
{
    g_autoptr(GPtrArray) operations = g_ptr_array_copy(call->operations, NULL, NULL);
    g_autofree Reaction *reactions = g_new0(Reaction, operations->len * STATES);
    for (size_t s = 0; s < STATES && sm_subject_proceeds(subject, "comparing overloads", NAN);
         s++) {
        const Trial trial = trial_new(subject, runs, call);
        for (size_t i = 0; i < operations->len; i++)
            reactions[i * STATES + s] = react(subject, trial, operations->pdata[i]);
        g_array_unref(trial.run);
    }
    for (size_t i = 1; i < operations->len; i++) {
        SmCall *twin = NULL;
        for (size_t j = 0; j < i && !twin; j++) {
            const SmOperation *earlier = operations->pdata[j];
            if (earlier == earlier->call->operations->pdata[0] &&
                behave_alike(&reactions[i * STATES], &reactions[j * STATES]))
                twin = earlier->call;
        }
        sm_subject_move(subject, operations->pdata[i], twin);
    }
}

void sm_overloads_separate(SmSubject *subject, const GPtrArray *runs)
{
    const size_t names = subject->calls->len;
    for (size_t i = 0; i < names && runs->len; i++) {
        const SmCall *call = subject->calls->pdata[i];
        if (call->operations->len > 1)
            separate(subject, runs, call);
    }
}
