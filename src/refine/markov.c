#include "refine/markov.h"
#include "base/numeric.h"
#include <gsl/gsl_randist.h>
#include <math.h>

enum { STATES = 16, ROUNDS = 60 };

/* Steps that each state is presumed to have taken in advance. Calls are mostly the tester's
 * choice, so it takes many to show that a state has habits of its own. */
static const float presumed_calls = 60, presumed_outcomes = 0.3F, presumed_stays = 0.05F;
/* Moves are kept vague at first, so that the start does not decide them. */
static const float first_presumed_moves = 0.5F, last_presumed_moves = 0.1F;

typedef struct {
    float of[STATES];
} ByState;

typedef struct {
    ByState from[STATES];
} Moves;

typedef struct {
    const SmCoding *coding;
    ByState *shows, *shown; /* for each symbol: its probability, and its expected count */
    Moves *moves;           /* for each call */
    Moves *inverse;         /* transposed */
    Moves *moved;           /* times moves, the expected counts */
    ByState *belief;        /* for each node, given the trace so far */
    ByState *future;        /* for each node, how well each state explains the traces from it */
} Model;

static inline float sum_of(const ByState *row)
{
    float sum = 1e-30F;
    for (size_t s = 0; s < STATES; s++)
        sum += row->of[s];
    return sum;
}

static inline ByState scaled(ByState row, float factor)
{
    for (size_t s = 0; s < STATES; s++)
        row.of[s] *= factor;
    return row;
}

static inline ByState product(ByState row, const ByState *other)
{
    for (size_t s = 0; s < STATES; s++)
        row.of[s] *= other->of[s];
    return row;
}

static inline void add(ByState *restrict sum, const ByState *restrict row, float factor)
{
    for (size_t s = 0; s < STATES; s++)
        sum->of[s] += factor * row->of[s];
}

static inline ByState carried(const ByState *row, const Moves *moves)
{
    ByState result = {0};
    for (size_t s = 0; s < STATES; s++)
        add(&result, &moves->from[s], row->of[s]);
    return result;
}

SM_VECTORISED static void look_forward(const Model *self)
{
    const SmCoding *coding = self->coding;
    const SmTree *tree = coding->tree;
    self->belief[0] = (ByState){{1}};
    for (SmNode node = 1; node < tree->size; node++) {
        const SmEvent event = tree->label[node];
        ByState belief = product(self->belief[tree->parent[node]], &self->shows[event]);
        belief = scaled(belief, 1 / sum_of(&belief));
        /* A floor keeps the numbers out of the slow range near zero. */
        for (size_t s = 0; s < STATES; s++)
            belief.of[s] += 1e-12F;
        self->belief[node] =
            coding->observes[event] ? belief : carried(&belief, &self->moves[coding->call[event]]);
    }
}

/* Counts a symbol that follows a node; after is the future from there, before any move. */
static inline void count_symbol(const Model *self, SmNode node, size_t symbol, const ByState *after,
                                float scale)
{
    const ByState future = product(*after, &self->shows[symbol]);
    const ByState count = product(future, &self->belief[node]);
    add(&self->future[node], &future, scale);
    add(&self->shown[symbol], &count, scale);
}

SM_VECTORISED static void look_back(const Model *self)
{
    const SmCoding *coding = self->coding;
    const SmTree *tree = coding->tree;
    const size_t end = coding->symbols - 1;
    ByState any;
    for (size_t s = 0; s < STATES; s++)
        any.of[s] = 1;
    memset(self->future, 0, tree->size * sizeof *self->future);
    for (SmNode node = (SmNode)tree->size; node-- > 0;) {
        if (tree->ending[node]) {
            const ByState ended = product(self->belief[node], &self->shows[end]);
            count_symbol(self, node, end, &any, (float)tree->ending[node] / sum_of(&ended));
        }
        if (node == 0)
            break;
        const SmEvent event = tree->label[node];
        const size_t call = coding->call[event];
        const ByState before = product(self->belief[tree->parent[node]], &self->shows[event]);
        const float scale = 1 / sum_of(&before);
        ByState after = self->future[node];
        if (!coding->observes[event]) {
            for (size_t s = 0; s < STATES; s++)
                add(&self->moved[call].from[s], &after, before.of[s] * scale);
            after = carried(&after, &self->inverse[call]);
        }
        count_symbol(self, tree->parent[node], event, &after, scale);
    }
}

static void set_moves(const Model *self, size_t call, size_t state, ByState weights)
{
    const ByState row = self->moves[call].from[state] = scaled(weights, 1 / sum_of(&weights));
    for (size_t s = 0; s < STATES; s++)
        self->inverse[call].from[s].of[state] = row.of[s];
}

static void refit_moves(const Model *self, float presumed)
{
    for (size_t call = 0; call < self->coding->calls; call++) {
        for (size_t state = 0; state < STATES; state++) {
            ByState counts = product(self->moves[call].from[state], &self->moved[call].from[state]);
            for (size_t s = 0; s < STATES; s++)
                counts.of[s] += presumed / STATES;
            counts.of[state] += presumed_stays;
            set_moves(self, call, state, counts);
        }
    }
    memset(self->moved, 0, self->coding->calls * sizeof *self->moved);
}

static void refit_symbols(const Model *self)
{
    const SmCoding *coding = self->coding;
    g_autofree ByState *made = g_new0(ByState, coding->calls);
    ByState steps = {0};
    for (size_t symbol = 0; symbol < coding->symbols; symbol++) {
        add(&made[coding->call[symbol]], &self->shown[symbol], 1);
        add(&steps, &self->shown[symbol], 1);
    }
    for (size_t symbol = 0; symbol < coding->symbols; symbol++) {
        const ByState *calls = &made[coding->call[symbol]];
        const float call_share = (float)coding->call_share[coding->call[symbol]] + 1e-9F;
        const float outcome_share = (float)coding->share[symbol] / call_share + 1e-9F;
        for (size_t s = 0; s < STATES; s++)
            self->shows[symbol].of[s] =
                (calls->of[s] + presumed_calls * call_share) / (steps.of[s] + presumed_calls) *
                (self->shown[symbol].of[s] + presumed_outcomes * outcome_share) /
                (calls->of[s] + presumed_outcomes);
    }
    memset(self->shown, 0, coding->symbols * sizeof *self->shown);
}

/* Each call stays where it is about half of the time. */
static void start_at_random(const Model *self, size_t seed)
{
    g_autoptr(gsl_rng) random = sm_random_new(seed);
    for (size_t row = 0; row < self->coding->calls * STATES; row++) {
        ByState weights;
        for (size_t s = 0; s < STATES; s++)
            weights.of[s] = (float)gsl_ran_exponential(random, 1);
        weights.of[row % STATES] += STATES;
        set_moves(self, row / STATES, row % STATES, weights);
    }
    for (size_t symbol = 0; symbol < self->coding->symbols; symbol++)
        for (size_t s = 0; s < STATES; s++)
            self->shows[symbol].of[s] =
                (float)(self->coding->share[symbol] * gsl_ran_flat(random, 0.6, 1.4));
}

SmMachine *sm_markov_machine(const SmCoding *coding, size_t seed)
{
    const size_t nodes = coding->tree->size, symbols = coding->symbols, calls = coding->calls;
    g_autofree ByState *by_symbol = g_new0(ByState, 2 * symbols);
    g_autofree ByState *by_node = g_new(ByState, 2 * nodes);
    g_autofree Moves *by_call = g_new0(Moves, 3 * calls);
    const Model self = {.coding = coding,
                        .shows = by_symbol,
                        .shown = by_symbol + symbols,
                        .moves = by_call,
                        .inverse = by_call + calls,
                        .moved = by_call + 2 * calls,
                        .belief = by_node,
                        .future = by_node + nodes};
    start_at_random(&self, seed);
    look_forward(&self);
    for (size_t round = 0; round < ROUNDS; round++) {
        look_back(&self);
        refit_moves(&self, first_presumed_moves * powf(last_presumed_moves / first_presumed_moves,
                                                       (float)round / ROUNDS));
        refit_symbols(&self);
        look_forward(&self);
    }
    g_autofree uint32_t *likeliest = g_new0(uint32_t, nodes);
    for (SmNode node = 0; node < nodes; node++)
        for (uint32_t s = 1; s < STATES; s++)
            if (self.belief[node].of[s] > self.belief[node].of[likeliest[node]])
                likeliest[node] = s;
    return sm_machine_by_vote(coding, coding->tree, likeliest, STATES);
}
