#ifndef SM_SEARCH_H
#define SM_SEARCH_H
#include "automaton/automaton.h"

/* A breadth-first search over pairs of a state and something that watches it: another
 * automaton's state, a monitor, a tree node. Visits are numbered in the order found. */
typedef struct {
    SmState state, watcher;
    uint32_t from; /* the visit before, or SM_NO_VISIT */
    SmEvent event; /* that led here */
} SmVisit;
#define SM_NO_VISIT UINT32_MAX

typedef struct SmSearch SmSearch;

SmSearch *sm_search_new(void);
void sm_search_free(SmSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmSearch, sm_search_free)

/* Adds the visit unless its pair was seen, and returns the pair's number either way. */
uint32_t sm_search_reach(SmSearch *search, SmVisit visit);
/* Adds it in any case, for a search that wants more than one way to a pair. */
uint32_t sm_search_add(SmSearch *search, SmVisit visit);
size_t sm_search_count(const SmSearch *search);
SmVisit sm_search_visit(const SmSearch *search, size_t number);

/* The events that lead to a visit. If states is given, it receives the states on the way. */
GArray *sm_search_path(const SmSearch *search, size_t number, GArray *states);
#endif
