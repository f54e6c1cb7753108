#ifndef SM_ALIKE_H
#define SM_ALIKE_H
#include "alike/mechanism.h"
#include "cluster/agglomerate.h"

/* Classes of different systems that do the same job (Reinhartz-Berger and Abbas, 2020).
 * The names of the systems' classes and packages play no part. */

enum { SM_MOST_RELATIVES = 8 }; /* of a class in each other system */

typedef struct {
    double name_cut;  /* how alike two names must be to match */
    double threshold; /* clusters of classes merge while their weighted score is at least this */
    SmLinkage linkage;
    size_t threads;
} SmAlikeOptions;
#define SM_ALIKE_DEFAULTS                                                                          \
    {                                                                                              \
        .name_cut = 0.8, .threshold = 0.5, .linkage = SM_LINK_AVERAGE                              \
    }

/* One class, among those of all the systems. */
typedef struct {
    const SmClass *class;
    size_t system;
    GArray *operations; /* of SmAlikeOperation */
    GArray *pairs;      /* of size_t: the pairs that it is in, best first */
} SmMember;

typedef struct {
    size_t left, right; /* members; the left one is of the earlier system */
    double shares[SM_MECHANISM_COUNT];
    double code;  /* the likeness of their traits */
    double score; /* 0 to 1, from both, and less if either class has a better partner */
    size_t rank;  /* 0 if either is the other's best relative in its system, 1 if second, ... */
} SmPair;

static inline size_t sm_pair_other(const SmPair *pair, size_t member)
{
    return pair->left == member ? pair->right : pair->left;
}

typedef struct {
    SmAlikeOptions options;
    GPtrArray *systems; /* of SmSystem */
    GArray *members;    /* of SmMember: each system's classes in turn */
    GArray *pairs;      /* of SmPair, best first */
    SmLexicon *lexicon;
} SmAlike;

/* Keeps a reference to the array of SmSystem. With one system there are no pairs. */
SmAlike *sm_alike(GPtrArray *systems, const SmAlikeOptions *options, const SmProgress *progress,
                  GError **error);
void sm_alike_free(SmAlike *alike);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmAlike, sm_alike_free)

static inline SmMember *sm_alike_member(const SmAlike *alike, size_t index)
{
    return &g_array_index(alike->members, SmMember, index);
}

static inline SmPair *sm_alike_pair(const SmAlike *alike, size_t index)
{
    return &g_array_index(alike->pairs, SmPair, index);
}

/* The same shares for two whole systems: those of each class's best pair between them, in a mean
 * that is weighted by the class's operations. */
void sm_alike_system_shares(const SmAlike *alike, size_t left, size_t right,
                            double shares[SM_MECHANISM_COUNT]);
#endif
