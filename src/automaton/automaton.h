#ifndef SM_AUTOMATON_H
#define SM_AUTOMATON_H
#include "trace/events.h"

/* An immutable finite automaton. It may be nondeterministic, with any number of starts. */
typedef struct SmAutomaton SmAutomaton;
typedef uint32_t SmState;
#define SM_NO_STATE UINT32_MAX

typedef struct {
    SmState source, target;
    SmEvent event;
    uint32_t count; /* how often the traces take it; 0 if never, or if not counted */
} SmEdge;

typedef struct {
    const SmEdge *items; /* sorted by source, event, then target */
    size_t count;
} SmEdges;

/* Those of one state's edges that are on event. */
SmEdges sm_edges_on(SmEdges edges, SmEvent event);

SmAutomaton *sm_automaton_ref(const SmAutomaton *automaton);
void sm_automaton_unref(SmAutomaton *automaton);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmAutomaton, sm_automaton_unref)

const SmEvents *sm_automaton_events(const SmAutomaton *automaton);
size_t sm_automaton_size(const SmAutomaton *automaton); /* states */
bool sm_automaton_is_start(const SmAutomaton *automaton, SmState state);
bool sm_automaton_is_accepting(const SmAutomaton *automaton, SmState state);
/* The name it was given, or else "s" and its number. */
const char *sm_automaton_state_name(const SmAutomaton *automaton, SmState state);
SmEdges sm_automaton_edges(const SmAutomaton *automaton);
SmEdges sm_automaton_edges_from(const SmAutomaton *automaton, SmState state);
SmEdges sm_automaton_edges_on(const SmAutomaton *automaton, SmState state, SmEvent event);
bool sm_automaton_is_deterministic(const SmAutomaton *automaton);

typedef struct SmAutomatonBuilder SmAutomatonBuilder;

/* events may still grow until the builder is finished. */
SmAutomatonBuilder *sm_automaton_builder_new(const SmEvents *events);
/* Starts with the states of automaton, their names and marks, but none of its edges. */
SmAutomatonBuilder *sm_automaton_builder_with_states(const SmAutomaton *automaton);
void sm_automaton_builder_free(SmAutomatonBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmAutomatonBuilder, sm_automaton_builder_free)

/* States are numbered from 0, in the order added. */
SmState sm_automaton_builder_add_state(SmAutomatonBuilder *builder, bool start, bool accepting);
/* The same, with the name and the marks of a state of another automaton. */
SmState sm_automaton_builder_copy_state(SmAutomatonBuilder *builder, const SmAutomaton *automaton,
                                        SmState state);
void sm_automaton_builder_set_start(SmAutomatonBuilder *builder, SmState state, bool start);
void sm_automaton_builder_set_accepting(SmAutomatonBuilder *builder, SmState state, bool accepting);
/* The name is escaped like an event's. The caller keeps names distinct. */
void sm_automaton_builder_set_name(SmAutomatonBuilder *builder, SmState state, const char *name);
/* An edge that is added again adds its count. */
void sm_automaton_builder_add_edge(SmAutomatonBuilder *builder, SmEdge edge);
/* Afterwards the builder can only be freed. */
SmAutomaton *sm_automaton_builder_finish(SmAutomatonBuilder *builder);
#endif
