#include "refine/moves.h"
#include "automaton/walk.h"
#include "base/numeric.h"
#include <math.h>

/* Some nodes, seen by the symbols that follow them. */
typedef struct {
    const double *counts;
    uint16_t *symbols; /* those that do follow */
    size_t length;
    double total, mass; /* their counts, and their weights, summed */
} Outlook;

typedef struct {
    SmDraft *draft;
    const double *weights;
    Outlook *states;
    double state_cost;
    GArray *moves;
    bool may_split;
} Proposer;

static void survey(const Proposer *self, Outlook *outlook)
{
    *outlook = (Outlook){.counts = outlook->counts, .symbols = outlook->symbols};
    for (size_t symbol = 0; symbol < self->draft->coding->symbols; symbol++) {
        if (outlook->counts[symbol] > 0) {
            outlook->symbols[outlook->length++] = (uint16_t)symbol;
            outlook->total += outlook->counts[symbol];
            outlook->mass += self->weights[symbol];
        }
    }
}

static double cost(double total, double mass)
{
    return total > 0 && mass > 0 ? total * log(mass) : 0;
}

/* What it adds to the length if the nodes of part join those of whole. */
static double joining(const Proposer *self, const Outlook *part, const Outlook *whole)
{
    double mass = whole->mass;
    for (size_t i = 0; i < part->length; i++)
        if (whole->counts[part->symbols[i]] == 0)
            mass += self->weights[part->symbols[i]];
    self->draft->work += part->length + 16;
    return cost(part->total + whole->total, mass) - cost(whole->total, whole->mass);
}

/* The same if they leave whole, which holds them. */
static double leaving(const Proposer *self, const Outlook *part, const Outlook *whole)
{
    double mass = 0;
    for (size_t i = 0; i < whole->length; i++)
        if (whole->counts[whole->symbols[i]] > part->counts[whole->symbols[i]])
            mass += self->weights[whole->symbols[i]];
    return cost(whole->total - part->total, mass) - cost(whole->total, whole->mass);
}

static void propose(const Proposer *self, SmMoveKind kind, size_t subject, SmState target,
                    double change)
{
    g_array_append_vals(self->moves, &(SmMove){kind, (uint32_t)subject, target, (float)change}, 1);
}

/* Whether some event that both states use leads them to different states. */
static bool lead_apart(const SmDraft *draft, SmState a, SmState b)
{
    const size_t events = draft->machine->events;
    const SmState *target = draft->machine->target;
    for (size_t left = a * events, right = b * events; left < (a + 1) * events; left++, right++)
        if (target[left] != target[right] && sm_draft_uses(draft, left) &&
            sm_draft_uses(draft, right))
            return true;
    return false;
}

static void propose_merges(const Proposer *self)
{
    const Outlook *states = self->states;
    for (SmState a = 1; a < self->draft->machine->states; a++) {
        for (SmState b = self->draft->coding->has_opening; b < a && states[a].total > 0; b++) {
            if (states[b].total == 0)
                continue;
            const double change =
                joining(self, &states[a], &states[b]) - cost(states[a].total, states[a].mass);
            const bool keeps_b = b == 0 || states[b].total >= states[a].total;
            if (change * self->draft->coding->call_trust > 2 * self->state_cost)
                continue;
            const SmState gone = keeps_b ? a : b, kept = keeps_b ? b : a;
            if (lead_apart(self->draft, a, b))
                propose(self, SM_MOVE_MERGE_ONWARD, gone, kept, change - self->state_cost);
            propose(self, SM_MOVE_MERGE, gone, kept, change - self->state_cost);
        }
    }
}

static void add_nodes_of(const SmDraft *draft, size_t edge, double *counts)
{
    for (uint32_t at = draft->first_node[edge]; at < draft->first_node[edge + 1]; at++)
        sm_tally_node(draft->coding, draft->nodes[at], 1, counts);
}

static void propose_split(const Proposer *self, SmMoveKind kind, size_t edge, const Outlook *part)
{
    const Outlook *whole = &self->states[self->draft->machine->target[edge]];
    const double change = leaving(self, part, whole) + cost(part->total, part->mass);
    if (self->may_split && part->total < whole->total && change < -0.3 * self->state_cost)
        propose(self, kind, edge, 0, change + self->state_cost);
}

static void propose_redirects(const Proposer *self, size_t edge, const Outlook *part)
{
    const SmState now = self->draft->machine->target[edge];
    const double gone = leaving(self, part, &self->states[now]);
    for (SmState other = self->draft->coding->has_opening; other < self->draft->machine->states;
         other++) {
        if (other == now || self->states[other].total == 0)
            continue;
        const double change = gone + joining(self, part, &self->states[other]);
        /* A move that changes nothing at the next symbol can still pay off further on. */
        if (change < 1)
            propose(self, SM_MOVE_REDIRECT, edge, other, change);
    }
}

static void propose_for_event(const Proposer *self, size_t event)
{
    SmDraft *draft = self->draft;
    const size_t symbols = draft->coding->symbols, events = symbols - 1;
    const size_t edges = draft->machine->states * events;
    g_autofree double *counts = g_new(double, symbols);
    g_autofree uint16_t *list = g_new(uint16_t, symbols);
    g_autofree bool *grouped = g_new0(bool, draft->machine->states);
    Outlook part = {.counts = counts, .symbols = list};
    for (size_t edge = event; edge < edges; edge += events) {
        const SmState target = draft->machine->target[edge];
        if (!sm_draft_uses(draft, edge) ||
            (draft->coding->silent[event] && target == edge / events))
            continue;
        memset(counts, 0, symbols * sizeof *counts);
        add_nodes_of(draft, edge, counts);
        survey(self, &part);
        propose_split(self, SM_MOVE_SPLIT, edge, &part);
        propose_redirects(self, edge, &part);
        draft->work += 4 * (sm_draft_uses(draft, edge) + symbols);
        if (grouped[target])
            continue;
        grouped[target] = true;
        const double alone = part.total;
        for (size_t other = edge + events; other < edges; other += events)
            if (draft->machine->target[other] == target)
                add_nodes_of(draft, other, counts);
        survey(self, &part);
        if (part.total > alone)
            propose_split(self, SM_MOVE_SPLIT_EVENT, edge, &part);
    }
}

static int by_promise(const void *a, const void *b)
{
    return SM_COMPARE(((const SmMove *)a)->promise, ((const SmMove *)b)->promise);
}

GArray *sm_moves_propose(SmDraft *draft, bool merges_only, size_t max_states)
{
    const SmCoding *coding = draft->coding;
    const size_t states = draft->machine->states, symbols = coding->symbols;
    g_autofree double *weights = g_new(double, symbols);
    g_autofree Outlook *outlooks = g_new(Outlook, states);
    g_autofree uint16_t *lists = g_new(uint16_t, (states * symbols));
    sm_tally_length(draft->tally, NULL, weights);
    Proposer self = {draft, weights, outlooks, 0, g_array_new(false, false, sizeof(SmMove)), false};
    size_t cells = 0, used = 1;
    for (size_t s = 0; s < states; s++) {
        outlooks[s] =
            (Outlook){.counts = draft->tally->counts + s * symbols, .symbols = lists + s * symbols};
        survey(&self, &outlooks[s]);
        cells += outlooks[s].length;
        used += outlooks[s].length > 0;
    }
    self.state_cost = coding->state_price + log((double)(symbols * used)) * sm_share(cells, used);
    self.may_split = used <= max_states;
    propose_merges(&self);
    for (size_t event = 0; event + 1 < symbols && !merges_only; event++)
        propose_for_event(&self, event);
    g_array_sort(self.moves, by_promise);
    draft->work += 32 * self.moves->len + 8 * states * symbols;
    return self.moves;
}

static SmState heir_of(const SmState *heir, SmState state)
{
    while (heir[state] != state)
        state = heir[state];
    return state;
}

/* With onward, wherever the two lead apart, those states are merged as well. */
static void merge(SmDraft *draft, SmState first_gone, SmState first_kept, bool onward)
{
    const SmMachine *machine = draft->machine;
    const size_t events = machine->events, edges = machine->states * events;
    g_autofree SmState *heir = g_new(SmState, machine->states);
    g_autofree bool *used = g_new(bool, edges + 1);
    for (SmState s = 0; s < machine->states; s++)
        heir[s] = s;
    for (size_t edge = 0; edge < edges; edge++)
        used[edge] = sm_draft_uses(draft, edge) > 0;
    g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(SmState));
    g_array_append_vals(pairs, (SmState[]){first_gone, first_kept}, 2);
    for (size_t i = 0; i < pairs->len; i += 2) {
        const SmState a = heir_of(heir, g_array_index(pairs, SmState, i));
        const SmState b = heir_of(heir, g_array_index(pairs, SmState, i + 1));
        const SmState gone = a ? a : b, kept = a ? b : a; /* the start stays */
        heir[gone] = kept;
        for (size_t from = gone * events, to = kept * events;
             gone != kept && from < (gone + 1) * events; from++, to++) {
            if (!used[to])
                sm_draft_set_target(draft, to, machine->target[from]);
            else if (onward && used[from])
                g_array_append_vals(pairs, (SmState[]){machine->target[from], machine->target[to]},
                                    2);
            used[to] |= used[from];
        }
    }
    for (size_t edge = 0; edge < edges; edge++)
        if (heir[machine->target[edge]] != machine->target[edge])
            sm_draft_set_target(draft, edge, heir_of(heir, machine->target[edge]));
}

static void split(SmDraft *draft, size_t edge, bool whole_event)
{
    const SmMachine *machine = draft->machine;
    const size_t events = machine->events, event = edge % events;
    const SmState original = machine->target[edge];
    SmState copy = 1;
    while (sm_draft_is_used(draft, copy))
        copy++;
    /* Unused edges may still point at the spare state from an earlier life. */
    for (size_t other = 0; other < machine->states * events; other++)
        if (machine->target[other] == copy && !sm_draft_uses(draft, other))
            sm_draft_set_target(draft, other, (SmState)(other / events));
    for (size_t e = 0; e < events; e++)
        sm_draft_set_target(draft, copy * events + e,
                            draft->coding->silent[e] ? copy
                                                     : machine->target[original * events + e]);
    sm_draft_set_target(draft, edge, copy);
    for (size_t other = event; whole_event && other < machine->states * events; other += events)
        if (machine->target[other] == original)
            sm_draft_set_target(draft, other, copy);
}

void sm_move_make(SmDraft *draft, SmMove move)
{
    if (move.kind <= SM_MOVE_MERGE_ONWARD)
        merge(draft, move.subject, move.target, move.kind == SM_MOVE_MERGE_ONWARD);
    else if (move.kind == SM_MOVE_REDIRECT)
        sm_draft_set_target(draft, move.subject, move.target);
    else
        split(draft, move.subject, move.kind == SM_MOVE_SPLIT_EVENT);
}

static char *state_text(const SmDraft *draft, SmState state, const SmAutomaton *drawn)
{
    enum { LONGEST = 6 };
    const SmTree *tree = draft->coding->tree;
    SmNode node = 0;
    while (node + 1 < tree->size && draft->state[node] != state)
        node++;
    g_autoptr(GArray) prefix = sm_tree_prefix(tree, node);
    g_autoptr(SmWalk) walk = drawn ? sm_walk_new(drawn) : NULL;
    size_t count = 0;
    const SmState *states = walk && sm_walk_follow(walk, sm_word_of(prefix)) == prefix->len
                                ? sm_walk_states(walk, &count)
                                : NULL;
    if (count > 0)
        return g_strdup(sm_automaton_state_name(drawn, states[0]));
    if (node == 0)
        return g_strdup("the start");
    const size_t cut = prefix->len > LONGEST ? prefix->len - LONGEST / 2 : 0;
    g_autofree char *text =
        sm_word_text(tree->events, (SmWord){sm_word_of(prefix).events + cut, prefix->len - cut});
    return cut ? g_strdup_printf("the state after (%zu events) %s", cut, text)
               : g_strdup_printf("the state after %s", text);
}

char *sm_move_text(const SmDraft *draft, SmMove move, const SmAutomaton *drawn)
{
    const size_t events = draft->machine->events;
    if (move.kind <= SM_MOVE_MERGE_ONWARD) {
        g_autofree char *gone = state_text(draft, move.subject, drawn);
        g_autofree char *kept = state_text(draft, move.target, drawn);
        return g_strdup_printf(
            "Merge %s into %s%s", gone, kept,
            move.kind == SM_MOVE_MERGE ? "" : ", and likewise the states that follow them");
    }
    const char *event =
        sm_events_name(draft->coding->tree->events, (SmEvent)(move.subject % events));
    g_autofree char *source = state_text(draft, (SmState)(move.subject / events), drawn);
    g_autofree char *target = state_text(
        draft, move.kind == SM_MOVE_REDIRECT ? move.target : draft->machine->target[move.subject],
        drawn);
    if (move.kind == SM_MOVE_REDIRECT)
        return g_strdup_printf("Lead %s from %s to %s", event, source, target);
    if (move.kind == SM_MOVE_SPLIT)
        return g_strdup_printf("Give %s from %s a state of its own", event, source);
    return g_strdup_printf("Give every %s into %s one new state", event, target);
}
