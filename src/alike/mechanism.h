#ifndef SM_ALIKE_MECHANISM_H
#define SM_ALIKE_MECHANISM_H
#include "alike/operation.h"

/* How two sets of components correspond. REF and EXT can hold together; USE is neither. */
typedef struct {
    bool refines; /* REF: some component matches several */
    bool extends; /* EXT: some component matches none */
    bool any_match;
} SmMapping;

/* Components match if their types are compatible and their names are at least cut alike.
 * One that has a namesake on the other side matches nothing else. */
SmMapping sm_relate(SmComponents a, SmComponents b, double cut);

/* From the closest likeness to none. All but the last need shallow descriptors that are USE. */
typedef enum {
    SM_PARAMETRIC,  /* the deep ones are USE too */
    SM_SUBTYPING,   /* they are REF or EXT */
    SM_OVERLOADING, /* they have nothing in common */
    SM_UNRELATED
} SmMechanism;
enum { SM_MECHANISM_COUNT = SM_UNRELATED };

extern const char *const sm_mechanism_names[SM_MECHANISM_COUNT];

SmMechanism sm_mechanism(const SmAlikeOperation *a, const SmAlikeOperation *b, double cut);

/* For two arrays of SmAlikeOperation, the share of all their operations whose closest counterpart
 * on the other side is by each mechanism. */
void sm_mechanism_shares(const GArray *a, const GArray *b, double cut,
                         double shares[SM_MECHANISM_COUNT]);

/* Their weighted sum, from 0 to 1: the less work a mechanism leaves to do, the more it counts. */
double sm_mechanism_score(const double shares[SM_MECHANISM_COUNT]);
#endif
