#include "refine/regroup.h"
#include "refine/folding.h"
#include "trace/dependence.h"
#include <math.h>

enum { BUDGET = 100000000, BUDGET_TO_RECONSIDER = 20000000 }; /* operations */
static const double least_gain = 3;                           /* nats */

/* A way to close an open edge. */
typedef struct {
    SmState target; /* SM_NO_STATE for a new one */
    double merit;   /* INFINITY if there is no other way */
    double length;  /* the nats that it takes to say so */
} Option;

typedef struct {
    Option best, second;
} Choice;

static const Option new_state = {.target = SM_NO_STATE, .merit = -10, .length = 5};

/* The odds of each target: an event mostly leads where it does from other states, or loops if
 * it loops there. Returns their sum. */
static double guess_targets(SmFolding *folding, uint32_t edge, SmState source, double *odds)
{
    const SmEvent *label = folding->coding->tree->label;
    double sum = folding->states;
    for (SmState s = 0; s < folding->states; s++)
        odds[s] = 1;
    for (SmState s = 0; s < folding->states; s++) {
        const uint32_t twin = sm_folding_usual_edge(folding, folding->kept[s], label[edge]);
        const SmState target = twin ? folding->state[folding->target[twin]] : SM_NO_STATE;
        if (target == SM_NO_STATE)
            continue;
        const double habit = label[twin] == label[edge] ? 4 : 1.2;
        odds[target == s ? source : target] += habit;
        sum += habit;
    }
    return sum;
}

static Choice choose(SmFolding *folding, uint32_t edge, SmState source)
{
    const SmCoding *coding = folding->coding;
    const SmEvent event = coding->tree->label[edge];
    const bool is_stray = sm_coding_has_sure_outcomes(coding) &&
                          sm_folding_usual_edge(folding, folding->kept[source], event) != edge;
    if (is_stray ||
        (coding->observes[event] && sm_folding_evidence(folding, edge, source) > -INFINITY))
        return (Choice){{source, INFINITY, 0}, new_state};

    double odds[SM_MAX_FOLDED_STATES];
    const double sum = guess_targets(folding, edge, source, odds);
    Choice choice = {new_state, new_state};
    /* Outcomes rule out a wrong state by themselves; frequencies must speak for the right one. */
    choice.best.merit = sm_coding_has_sure_outcomes(coding) ? new_state.merit : 0;
    for (SmState s = coding->has_opening; s < folding->states; s++) {
        const Option option = {s, sm_folding_evidence(folding, edge, s) + log(odds[s]),
                               log(sum / odds[s])};
        if (option.merit > choice.best.merit)
            choice = (Choice){option, choice.best};
        else if (option.merit > choice.second.merit)
            choice.second = option;
    }
    return choice;
}

/* Returns the nats that the edge adds to the machine; INFINITY if there is no room. */
static double close_edge(SmFolding *folding, uint32_t edge, Option option)
{
    if (option.target != SM_NO_STATE)
        sm_folding_fold(folding, edge, option.target);
    else if (folding->states < SM_MAX_FOLDED_STATES)
        sm_folding_keep(folding, edge);
    else
        return INFINITY;
    return folding->surprise[folding->coding->tree->label[edge]] + option.length;
}

/* Closes every edge in the best way. Returns their nats, or INFINITY once they reach too_long. */
static double close_all(SmFolding *folding, double too_long, size_t budget)
{
    double length = 0;
    SmState source = 0;
    for (uint32_t edge; (edge = sm_folding_open_edge(folding, &source));) {
        length += close_edge(folding, edge, choose(folding, edge, source).best);
        if (length >= too_long || folding->work > budget)
            return INFINITY;
    }
    return length;
}

/* An early merge rests on little evidence, and a wrong one is paid for with surplus states. So
 * each is tried in other ways too, and followed to the end. length is that of the best ways. */
static void close_with_hindsight(SmFolding *folding, double length)
{
    const size_t budget = folding->work + BUDGET_TO_RECONSIDER;
    SmState source = 0;
    for (uint32_t edge; (edge = sm_folding_open_edge(folding, &source));) {
        const Choice choice = choose(folding, edge, source);
        const Option others[] = {new_state, choice.second};
        const size_t count = choice.best.merit == INFINITY || choice.best.target == SM_NO_STATE ? 0
                             : choice.second.target == SM_NO_STATE                              ? 1
                                                                                                : 2;
        Option taken = choice.best;
        for (size_t i = 0; i < count && folding->work < budget; i++) {
            double other = close_edge(folding, edge, others[i]);
            other += close_all(folding, length - other, budget);
            sm_folding_revert(folding);
            if (other < length - least_gain) {
                length = other;
                taken = others[i];
            }
        }
        length -= close_edge(folding, edge, taken);
        sm_folding_commit(folding);
    }
}

SmMachine *sm_regroup(const SmCoding *coding)
{
    const bool has_outcomes = sm_coding_has_sure_outcomes(coding);
    if (!has_outcomes && sm_doubt_shows_habits(coding->doubt))
        return NULL;
    g_autoptr(SmFolding) folding = sm_folding_new(coding);
    const double length = close_all(folding, INFINITY, BUDGET);
    if (length == INFINITY)
        return NULL;
    if (has_outcomes) { /* then every way fits the traces, and only its length tells */
        sm_folding_revert(folding);
        close_with_hindsight(folding, length);
    }
    return sm_folding_machine(folding);
}
