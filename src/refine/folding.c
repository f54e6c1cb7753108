#include "refine/folding.h"
#include <gsl/gsl_sf_gamma.h>
#include <math.h>

/* Under noise, a few traces may disagree with the usual outcome, at so many nats each. */
enum { MOST_OVERRULED = 2 };
static const double overruling = 4.5, hopeless = -30;

typedef struct {
    uint32_t *where;
    uint32_t old;
} Undo;

typedef struct {
    SmNode into, node;
} Pair;

static void assign(SmFolding *self, uint32_t *where, uint32_t value)
{
    g_array_append_vals(self->undo, &(Undo){where, *where}, 1);
    *where = value;
}

static void take_back_to(SmFolding *self, guint length)
{
    for (size_t i = self->undo->len; i-- > length;)
        *g_array_index(self->undo, Undo, i).where = g_array_index(self->undo, Undo, i).old;
    g_array_set_size(self->undo, length);
}

void sm_folding_commit(SmFolding *folding)
{
    g_array_set_size(folding->undo, 0);
}

void sm_folding_revert(SmFolding *folding)
{
    take_back_to(folding, 0);
}

/* A node's edges on the call of some event. */
typedef struct {
    uint32_t usual; /* the busiest */
    uint32_t same;  /* the one on that very event */
    uint32_t total; /* the weight of all its edges, on any call */
} Match;

static Match match(SmFolding *self, SmNode node, SmEvent event)
{
    const SmEvent *label = self->coding->tree->label;
    Match found = {0};
    for (uint32_t edge = self->first[node]; edge; edge = self->next[edge]) {
        self->work++;
        found.total += self->weight[edge];
        if (self->coding->call[label[edge]] != self->coding->call[event])
            continue;
        if (self->weight[edge] > self->weight[found.usual])
            found.usual = edge;
        if (label[edge] == event)
            found.same = edge;
    }
    return found;
}

uint32_t sm_folding_usual_edge(SmFolding *folding, SmNode node, SmEvent event)
{
    return match(folding, node, event).usual;
}

/* The nats by which the usual outcomes of two nodes say that they are one state. */
static double agreement(SmFolding *self, Pair pair)
{
    const SmEvent *label = self->coding->tree->label;
    const uint32_t *weight = self->weight;
    const bool is_noisy = self->coding->noise.in_tree > 0;
    double evidence = 0;
    for (uint32_t own = self->first[pair.node]; own; own = self->next[own]) {
        const Match theirs = match(self, pair.into, label[own]);
        if (!theirs.usual || (is_noisy && match(self, pair.node, label[own]).usual != own))
            continue;
        evidence += self->surprise[label[own]];
        if (theirs.usual == theirs.same)
            continue;
        const uint32_t rival = match(self, pair.node, label[theirs.usual]).same;
        const uint32_t overruled =
            MIN(weight[own] - weight[rival], weight[theirs.usual] - weight[theirs.same]);
        if (!is_noisy || overruled > MOST_OVERRULED)
            return -INFINITY;
        evidence -= overruled * overruling;
    }
    return evidence;
}

/* The logarithm of x (x + 1) ... (x + count - 1). */
static double rising(double x, uint32_t count)
{
    return count == 1 ? log(x) : gsl_sf_lnpoch(x, count);
}

/* Without sure outcomes, the nats by which one node's next events are better foreseen from the
 * other's than from the events' shares alone. */
static double likeness(SmFolding *self, Pair pair)
{
    const double presumed = 0.5, unlike = -10; /* steps; nats */
    double evidence = 0;
    uint32_t own_total = 0, their_total = 0;
    for (uint32_t own = self->first[pair.node]; own; own = self->next[own]) {
        const SmEvent event = self->coding->tree->label[own];
        const Match theirs = match(self, pair.into, event);
        const double prior = presumed * self->coding->share[event];
        if (theirs.same)
            evidence += rising(prior + self->weight[theirs.same], self->weight[own]) -
                        rising(prior, self->weight[own]);
        own_total += self->weight[own];
        their_total = theirs.total;
        self->work += 16;
    }
    if (their_total > 0)
        evidence -= rising(presumed + their_total, own_total) - rising(presumed, own_total);
    return evidence < unlike ? -INFINITY : evidence;
}

/* Moves a node's edges over, and lists the nodes that must then be one as well. */
static void join(SmFolding *self, Pair pair)
{
    for (uint32_t own = self->first[pair.node], later; own; own = later) {
        later = self->next[own];
        const uint32_t twin = match(self, pair.into, self->coding->tree->label[own]).same;
        self->work += 4;
        if (twin) {
            assign(self, &self->weight[twin], self->weight[twin] + self->weight[own]);
            g_array_append_vals(self->pending, &(Pair){self->target[twin], self->target[own]}, 1);
        } else {
            assign(self, &self->next[own], self->first[pair.into]);
            assign(self, &self->first[pair.into], own);
        }
    }
}

static void begin_fold(SmFolding *self, uint32_t edge, SmState state)
{
    g_array_set_size(self->pending, 0);
    g_array_append_vals(self->pending, &(Pair){self->kept[state], self->target[edge]}, 1);
    assign(self, &self->target[edge], self->kept[state]);
    self->work += 8;
}

void sm_folding_fold(SmFolding *folding, uint32_t edge, SmState state)
{
    begin_fold(folding, edge, state);
    for (size_t i = 0; i < folding->pending->len; i++)
        join(folding, g_array_index(folding->pending, Pair, i));
}

double sm_folding_evidence(SmFolding *folding, uint32_t edge, SmState state)
{
    const guint before = folding->undo->len;
    double evidence = 0;
    begin_fold(folding, edge, state);
    for (size_t i = 0; i < folding->pending->len; i++) {
        const Pair pair = g_array_index(folding->pending, Pair, i);
        evidence += sm_coding_has_sure_outcomes(folding->coding) ? agreement(folding, pair)
                                                                 : likeness(folding, pair);
        if (evidence < hopeless)
            break;
        join(folding, pair);
    }
    take_back_to(folding, before);
    return evidence < hopeless ? -INFINITY : evidence;
}

void sm_folding_keep(SmFolding *folding, uint32_t edge)
{
    const SmNode node = folding->kept[folding->states] = folding->target[edge];
    assign(folding, &folding->state[node], folding->states);
    assign(folding, &folding->states, folding->states + 1);
}

uint32_t sm_folding_open_edge(SmFolding *folding, SmState *source)
{
    uint32_t best = 0;
    for (SmState s = 0; s < folding->states; s++) {
        for (uint32_t edge = folding->first[folding->kept[s]]; edge; edge = folding->next[edge]) {
            folding->work++;
            if (folding->state[folding->target[edge]] == SM_NO_STATE &&
                folding->weight[edge] > folding->weight[best]) {
                best = edge;
                *source = s;
            }
        }
    }
    return best;
}

SmMachine *sm_folding_machine(const SmFolding *folding)
{
    SmMachine *machine = sm_machine_new(folding->states, folding->coding->symbols - 1);
    for (size_t s = 0; s < machine->states; s++)
        for (uint32_t edge = folding->first[folding->kept[s]]; edge; edge = folding->next[edge])
            machine->target[s * machine->events + folding->coding->tree->label[edge]] =
                folding->state[folding->target[edge]];
    sm_machine_complete(machine, folding->coding);
    return machine;
}

SmFolding *sm_folding_new(const SmCoding *coding)
{
    const size_t size = coding->tree->size;
    SmFolding *self = g_new(SmFolding, 1);
    *self = (SmFolding){.coding = coding,
                        .state = g_new(SmState, size),
                        .first = g_new0(uint32_t, size),
                        .next = g_new0(uint32_t, size),
                        .target = g_new0(SmNode, size),
                        .weight = g_new0(uint32_t, size),
                        .surprise = g_new0(float, coding->symbols),
                        .undo = g_array_new(false, false, sizeof(Undo)),
                        .pending = g_array_new(false, false, sizeof(Pair))};
    memset(self->state, 0xff, size * sizeof *self->state);
    for (size_t s = 0; s < coding->symbols; s++)
        if (coding->share[s] > 0)
            self->surprise[s] = (float)log(coding->call_share[coding->call[s]] / coding->share[s]);
    for (SmNode node = 1; node < size; node++) {
        const SmNode parent = coding->tree->parent[node];
        self->next[node] = self->first[parent];
        self->first[parent] = self->target[node] = node;
        self->weight[node] = coding->tree->passing[node];
    }
    sm_folding_keep(self, 0);
    sm_folding_commit(self);
    return self;
}

void sm_folding_free(SmFolding *folding)
{
    g_free(folding->state);
    g_free(folding->first);
    g_free(folding->next);
    g_free(folding->target);
    g_free(folding->weight);
    g_free(folding->surprise);
    g_array_unref(folding->undo);
    g_array_unref(folding->pending);
    g_free(folding);
}
