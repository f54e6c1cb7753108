#ifndef SM_CODING_H
#define SM_CODING_H
#include "trace/observers.h"

/* The share of events that may be stray. */
typedef struct {
    double in_traces;
    double in_tree; /* 0 if the tree holds only traces that are known to be sound */
} SmNoise;

/* How traces are described, for selection by description length. The description says what is
 * possible, not what is frequent: each symbol (an event, or the end) has one weight, shared by
 * all states and renormalised over the symbols that a state allows. So a state pays off only by
 * forbidding something. Immutable. */
typedef struct {
    SmTraces *traces; /* all positive */
    SmTree *tree;     /* of all of them, or of a sample */
    size_t symbols, calls;
    uint16_t *call; /* for each symbol; the end is a call of its own */
    bool *observes; /* for each symbol */
    bool *silent;   /* for each symbol: it observes and has no outcome */
    /* The evidence in the step into each node, and in the end there. Sums of these are exact. */
    float *step_weight, *end_weight;
    double *share; /* for each symbol, of the total weight */
    double *call_share;
    double total;
    bool has_opening;   /* traces begin with events that come nowhere else, such as a constructor */
    bool is_decided;    /* the calls so far decide every outcome, but for what noise explains */
    double doubt;       /* that the traces are independent; the next three follow from it */
    double call_trust;  /* the tester chose the calls, so a missing call counts only this much */
    double state_price; /* nats that a state must save, beyond its own description */
    /* An object shows its state through its observers. Two states that none of them and no refused
     * call tells apart differ in data, such as a count; each step in the lesser costs this much. */
    double twin_price;
    double rule_bar; /* a rule must save this many times its own description */
    SmNoise noise;
    SmPartial partial;
} SmCoding;

SmCoding *sm_coding_new(const SmTraces *traces, const SmTree *tree, const SmObserver *observers,
                        SmNoise noise, SmPartial partial);
SmCoding *sm_coding_ref(const SmCoding *coding);
void sm_coding_unref(SmCoding *coding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmCoding, sm_coding_unref)

/* Whether outcomes tell states apart for certain: there are some, and they are decided. */
static inline bool sm_coding_has_sure_outcomes(const SmCoding *coding)
{
    return coding->calls < coding->symbols && coding->is_decided;
}

/* Under noise, a symbol is taken for forbidden where it comes at most this often, as a share of
 * what would be expected if it were allowed. */
double sm_noise_tolerance(SmNoise noise);
#endif
