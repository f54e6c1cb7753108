#include "refine/draft.h"

enum { SPARE_STATES = 4 };

typedef struct {
    uint32_t index; /* of an edge or a node */
    SmState old;
} Undo;

static size_t edge_into(const SmDraft *draft, SmNode node)
{
    const SmTree *tree = draft->coding->tree;
    return draft->state[tree->parent[node]] * draft->machine->events + tree->label[node];
}

static void sort_nodes_by_edge(SmDraft *draft)
{
    const size_t edges = draft->machine->states * draft->machine->events;
    const size_t size = draft->coding->tree->size;
    g_free(draft->first_node);
    uint32_t *first = draft->first_node = g_new0(uint32_t, edges + 2);
    for (SmNode node = 1; node < size; node++)
        first[edge_into(draft, node) + 2]++;
    for (size_t edge = 0; edge < edges; edge++)
        first[edge + 2] += first[edge + 1];
    for (SmNode node = 1; node < size; node++)
        draft->nodes[first[edge_into(draft, node) + 1]++] = node;
    draft->work += 2 * size + edges;
}

bool sm_draft_is_used(const SmDraft *draft, SmState state)
{
    const size_t events = draft->machine->events;
    return draft->first_node[(state + 1) * events] > draft->first_node[state * events] ||
           draft->tally->counts[state * (events + 1) + events] > 0;
}

static void add_spare_states(SmDraft *draft)
{
    SmMachine *machine = draft->machine;
    const size_t old = machine->states, symbols = draft->coding->symbols;
    machine->states = draft->tally->states = old + SPARE_STATES;
    machine->target = g_renew(SmState, machine->target, (machine->states * machine->events + 1));
    memset(machine->target + old * machine->events, 0,
           sizeof(SmState) * SPARE_STATES * machine->events);
    draft->tally->counts = g_renew(double, draft->tally->counts, (machine->states * symbols));
    memset(draft->tally->counts + old * symbols, 0, sizeof(double) * SPARE_STATES * symbols);
}

SmDraft *sm_draft_new(const SmMachine *machine, const SmCoding *coding)
{
    SmDraft *draft = g_new(SmDraft, 1);
    *draft = (SmDraft){
        .coding = coding,
        .machine = sm_machine_new(machine->states, machine->events),
        .state = sm_machine_replay(machine, coding->tree),
        .nodes = g_new(SmNode, coding->tree->size),
        .old_targets = g_array_new(false, false, sizeof(Undo)),
        .old_states = g_array_new(false, false, sizeof(Undo)),
        .pending = g_array_sized_new(false, false, sizeof(SmNode), (guint)coding->tree->size)};
    memcpy(draft->machine->target, machine->target,
           machine->states * machine->events * sizeof(SmState));
    draft->tally = sm_tally_new(coding, draft->state, machine->states);
    add_spare_states(draft);
    sm_draft_commit(draft, sm_tally_length(draft->tally, NULL, NULL));
    return draft;
}

void sm_draft_free(SmDraft *draft)
{
    sm_machine_free(draft->machine);
    sm_tally_free(draft->tally);
    g_free(draft->state);
    g_free(draft->first_node);
    g_free(draft->nodes);
    g_array_unref(draft->old_targets);
    g_array_unref(draft->old_states);
    g_array_unref(draft->pending);
    g_free(draft);
}

void sm_draft_set_target(SmDraft *draft, size_t edge, SmState target)
{
    SmState *own = &draft->machine->target[edge];
    if (*own != target)
        g_array_append_vals(draft->old_targets, &(Undo){(uint32_t)edge, *own}, 1);
    *own = target;
}

static void move_node(SmDraft *draft, SmNode node, SmState state)
{
    const size_t symbols = draft->coding->symbols;
    sm_tally_node(draft->coding, node, -1, draft->tally->counts + draft->state[node] * symbols);
    sm_tally_node(draft->coding, node, 1, draft->tally->counts + state * symbols);
    draft->state[node] = state;
}

/* Corrects the states at and below a node, as far down as they differ. */
static void replay_from(SmDraft *draft, SmNode top)
{
    const SmTree *tree = draft->coding->tree;
    SmNode *pending = &g_array_index(draft->pending, SmNode, 0);
    size_t count = 0;
    for (pending[count++] = top; count > 0; draft->work++) {
        const SmNode node = pending[--count];
        const SmState state = draft->machine->target[edge_into(draft, node)];
        if (state == draft->state[node])
            continue;
        g_array_append_vals(draft->old_states, &(Undo){node, draft->state[node]}, 1);
        move_node(draft, node, state);
        for (SmNode child = tree->first_child[node]; child < tree->first_child[node + 1]; child++)
            pending[count++] = child;
        draft->work += 8;
    }
}

double sm_draft_evaluate(SmDraft *draft)
{
    for (size_t i = 0; i < draft->old_targets->len; i++) {
        const size_t edge = g_array_index(draft->old_targets, Undo, i).index;
        for (uint32_t at = draft->first_node[edge]; at < draft->first_node[edge + 1]; at++)
            replay_from(draft, draft->nodes[at]);
    }
    draft->work += 8 * draft->machine->states * draft->coding->symbols;
    return sm_tally_length(draft->tally, NULL, NULL);
}

void sm_draft_commit(SmDraft *draft, double length)
{
    draft->length = length;
    g_array_set_size(draft->old_targets, 0);
    g_array_set_size(draft->old_states, 0);
    sort_nodes_by_edge(draft);
    if (sm_draft_is_used(draft, (SmState)draft->machine->states - 1)) {
        add_spare_states(draft);
        sort_nodes_by_edge(draft);
    }
}

void sm_draft_revert(SmDraft *draft)
{
    for (size_t i = draft->old_states->len; i-- > 0;) {
        const Undo undo = g_array_index(draft->old_states, Undo, i);
        move_node(draft, undo.index, undo.old);
    }
    for (size_t i = draft->old_targets->len; i-- > 0;) {
        const Undo undo = g_array_index(draft->old_targets, Undo, i);
        draft->machine->target[undo.index] = undo.old;
    }
    g_array_set_size(draft->old_targets, 0);
    g_array_set_size(draft->old_states, 0);
}
