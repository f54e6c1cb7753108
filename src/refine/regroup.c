#include "refine/regroup.h"
#include <math.h>

enum { MAX_STATES = 200, BUDGET = 100000000 };

/* An edge has the number of the node that it first led to, so 0 can end a list of edges. */
typedef struct {
    const SmCoding *coding;
    uint32_t *first;  /* for each node, its list of edges */
    uint32_t *next;   /* for each edge */
    SmNode *target;   /* for each edge */
    uint32_t *weight; /* for each edge, the traces that take it */
    SmState *state;   /* for each node, once it is known to be one */
    float *surprise;  /* for each event, the nats in its outcome given its call */
    GArray *kept;     /* of SmNode: the states */
    GArray *undo, *pending;
    size_t work;
} Folder;

typedef struct {
    uint32_t *where;
    uint32_t old;
} Undo;

typedef struct {
    SmNode into, node;
} Pair;

static void assign(Folder *self, uint32_t *where, uint32_t value)
{
    g_array_append_vals(self->undo, &(Undo){where, *where}, 1);
    *where = value;
}

static void take_back(Folder *self)
{
    for (size_t i = self->undo->len; i-- > 0;)
        *g_array_index(self->undo, Undo, i).where = g_array_index(self->undo, Undo, i).old;
    g_array_set_size(self->undo, 0);
}

static uint32_t edge_on_call(const Folder *self, SmNode node, size_t call)
{
    uint32_t edge = self->first[node];
    while (edge && self->coding->call[self->coding->tree->label[edge]] != call)
        edge = self->next[edge];
    return edge;
}

/* Leads edge to a state and folds its subtree in. Returns the nats of all outcomes that agree,
 * or -1 at the first that does not. */
static double fold(Folder *self, uint32_t edge, SmNode state)
{
    const SmEvent *label = self->coding->tree->label;
    g_array_set_size(self->pending, 0);
    g_array_append_vals(self->pending, &(Pair){state, self->target[edge]}, 1);
    assign(self, &self->target[edge], state);
    double evidence = 0;
    for (size_t i = 0; i < self->pending->len; i++) {
        const Pair pair = g_array_index(self->pending, Pair, i);
        for (uint32_t own = self->first[pair.node], later; own; own = later) {
            later = self->next[own];
            const uint32_t twin = edge_on_call(self, pair.into, self->coding->call[label[own]]);
            self->work += 8;
            if (!twin) {
                assign(self, &self->next[own], self->first[pair.into]);
                assign(self, &self->first[pair.into], own);
                continue;
            }
            if (label[twin] != label[own])
                return -1;
            evidence += self->surprise[label[own]];
            assign(self, &self->weight[twin], self->weight[twin] + self->weight[own]);
            g_array_append_vals(self->pending, &(Pair){self->target[twin], self->target[own]}, 1);
        }
    }
    return evidence;
}

/* The busiest edge from a state to a node that is none yet, or 0. */
static uint32_t busiest_open_edge(Folder *self, SmNode *source)
{
    uint32_t best = 0;
    for (size_t s = 0; s < self->kept->len; s++) {
        const SmNode node = g_array_index(self->kept, SmNode, s);
        for (uint32_t edge = self->first[node]; edge; edge = self->next[edge], self->work++) {
            if (self->state[self->target[edge]] == SM_NO_STATE &&
                (!best || self->weight[edge] > self->weight[best])) {
                best = edge;
                *source = node;
            }
        }
    }
    return best;
}

/* How often other states lead the edge's event to each state; a loop counts for its source. */
static void count_habits(const Folder *self, uint32_t edge, SmNode source, double *habits)
{
    const SmEvent *label = self->coding->tree->label;
    for (size_t s = 0; s < self->kept->len; s++) {
        const SmNode node = g_array_index(self->kept, SmNode, s);
        const uint32_t twin = edge_on_call(self, node, self->coding->call[label[edge]]);
        const SmState target = twin ? self->state[self->target[twin]] : SM_NO_STATE;
        if (target != SM_NO_STATE)
            habits[target == s ? self->state[source] : target] +=
                label[twin] == label[edge] ? 1 : 0.3;
    }
}

static void keep(Folder *self, SmNode node)
{
    self->state[node] = self->kept->len;
    g_array_append_val(self->kept, node);
}

static void settle(Folder *self, uint32_t edge, SmNode source)
{
    double habits[MAX_STATES + 1] = {0}, most = -1;
    count_habits(self, edge, source, habits);
    const bool observes = self->coding->observes[self->coding->tree->label[edge]];
    SmNode best = SM_NO_NODE;
    for (size_t s = self->coding->has_opening; s < self->kept->len; s++) {
        const SmNode state = g_array_index(self->kept, SmNode, s);
        const double evidence = fold(self, edge, state);
        take_back(self);
        const double merit =
            evidence + log1p(4 * habits[s]) + (observes && state == source ? INFINITY : 0);
        if (evidence >= 0 && merit > most) {
            most = merit;
            best = state;
        }
    }
    if (best == SM_NO_NODE)
        keep(self, self->target[edge]);
    else
        fold(self, edge, best);
    g_array_set_size(self->undo, 0);
}

/* Returns false if one call has two outcomes after the same prefix. */
static bool link_edges(Folder *self)
{
    const SmTree *tree = self->coding->tree;
    for (SmNode node = 1; node < tree->size; node++) {
        const SmNode parent = tree->parent[node];
        if (edge_on_call(self, parent, self->coding->call[tree->label[node]]))
            return false;
        self->next[node] = self->first[parent];
        self->first[parent] = self->target[node] = node;
        self->weight[node] = tree->passing[node];
    }
    return true;
}

static SmMachine *machine_of(const Folder *self)
{
    SmMachine *machine = sm_machine_new(self->kept->len, self->coding->symbols - 1);
    for (size_t s = 0; s < machine->states; s++)
        for (uint32_t edge = self->first[g_array_index(self->kept, SmNode, s)]; edge;
             edge = self->next[edge])
            machine->target[s * machine->events + self->coding->tree->label[edge]] =
                self->state[self->target[edge]];
    sm_machine_complete(machine, self->coding);
    return machine;
}

static float *surprises(const SmCoding *coding)
{
    g_autofree double *call_share = g_new0(double, coding->calls);
    for (size_t s = 0; s < coding->symbols; s++)
        call_share[coding->call[s]] += coding->share[s];
    float *surprise = g_new0(float, coding->symbols);
    for (size_t s = 0; s < coding->symbols; s++)
        if (coding->share[s] > 0)
            surprise[s] = (float)log(call_share[coding->call[s]] / coding->share[s]);
    return surprise;
}

SmMachine *sm_regroup(const SmCoding *coding)
{
    if (coding->calls == coding->symbols)
        return NULL; /* no call has two outcomes at all */
    const size_t size = coding->tree->size;
    g_autofree uint32_t *columns = g_new0(uint32_t, 5 * size);
    g_autofree float *surprise = surprises(coding);
    g_autoptr(GArray) kept = g_array_new(false, false, sizeof(SmNode));
    g_autoptr(GArray) undo = g_array_new(false, false, sizeof(Undo));
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(Pair));
    Folder self = {coding,
                   columns,
                   columns + size,
                   columns + 2 * size,
                   columns + 3 * size,
                   columns + 4 * size,
                   surprise,
                   kept,
                   undo,
                   pending,
                   0};
    memset(self.state, 0xff, size * sizeof *self.state);
    if (!link_edges(&self))
        return NULL;
    keep(&self, 0);
    SmNode source = 0;
    for (uint32_t edge; (edge = busiest_open_edge(&self, &source));) {
        if (kept->len > MAX_STATES || self.work > BUDGET)
            return NULL;
        settle(&self, edge, source);
    }
    return machine_of(&self);
}
