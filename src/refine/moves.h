#ifndef SM_MOVES_H
#define SM_MOVES_H
#include "refine/draft.h"

/* The small changes that polish is made of. */
typedef enum {
    SM_MOVE_MERGE,        /* state subject becomes state target */
    SM_MOVE_MERGE_ONWARD, /* and the states that they lead to are merged likewise */
    SM_MOVE_REDIRECT,     /* edge subject leads to state target */
    SM_MOVE_SPLIT,        /* edge subject gets a copy of its target */
    SM_MOVE_SPLIT_EVENT   /* so do all edges on its event that share that target, together */
} SmMoveKind;

typedef struct {
    SmMoveKind kind;
    uint32_t subject;
    SmState target;
    float promise; /* a guess at the change in length, from the next symbols alone */
} SmMove;

/* The moves worth a try, as an array of SmMove, the most promising first. None adds a state
 * once there are max_states. */
GArray *sm_moves_propose(SmDraft *draft, bool merges_only, size_t max_states);

/* Sets the targets that the move changes. */
void sm_move_make(SmDraft *draft, SmMove move);

/* The move in words, for a draft on which it is not yet made. States have their names in drawn,
 * or with NULL are described by the shortest traces that reach them. Free with g_free(). */
char *sm_move_text(const SmDraft *draft, SmMove move, const SmAutomaton *drawn);
#endif
