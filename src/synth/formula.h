#ifndef SM_FORMULA_H
#define SM_FORMULA_H
#include "synth/conflicts.h"

/* "The problem has an answer with this many states" as clauses, after Ulyantsev and Tsarev (2011).
 * The nodes of the clique are pinned to the first states, and each state has a variable for each
 * event in place of a clause for each conflicting pair. It grows path by path, so that a solver
 * need only see the part of the tree that matters. */
typedef struct SmFormula SmFormula;

enum { SM_MAX_CLAUSES = 16000000 }; /* for which CaDiCaL takes some 2 GB */

/* Takes the literals of each clause and then a 0, as DIMACS has them. */
typedef void (*SmLiteralSink)(void *data, int literal);

SmFormula *sm_formula_new(const SmProblem *problem, const SmConflicts *conflicts, size_t states,
                          SmLiteralSink sink, void *data);
void sm_formula_free(SmFormula *formula);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmFormula, sm_formula_free)

/* Adds the nodes from the root to this one. Returns false if the formula has outgrown the memory
 * that it may take; what it holds is then still true of every answer. */
bool sm_formula_add_path(SmFormula *formula, SmNode node);

size_t sm_formula_nodes(const SmFormula *formula);
size_t sm_formula_clauses(const SmFormula *formula);

/* The variable "the machine starts in this state". */
int sm_formula_start(const SmFormula *formula, SmState state);

/* The variable "this event leads from source to target", or 0 if nothing constrains that. */
int sm_formula_transition(const SmFormula *formula, SmState source, SmEvent event, SmState target);

/* The formula of the whole tree as a DIMACS file. NULL if it is too large. */
GString *sm_formula_dimacs(const SmProblem *problem, const SmConflicts *conflicts, size_t states,
                           GError **error);
#endif
