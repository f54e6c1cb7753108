#ifndef SM_DATASET_H
#define SM_DATASET_H
#include "candidates/coding.h"
#include "pipeline/request.h"
#include "trace/pairs.h"

/* The traces as the later stages see them, after the user's decisions. Immutable. */
typedef struct {
    SmTraces *traces;      /* positive; events hidden and renamed; without those set aside */
    SmTraces *negatives;   /* with an alphabet of their own; without the conflicts */
    SmTraces *conflicts;   /* negative examples that are also positive traces, which win */
    size_t set_aside;      /* traces */
    SmTree *tree;          /* of traces, or of a sample if they are very many */
    SmObserver *observers; /* for each call */
    SmPairs *pairs;
    SmCoding *coding;
} SmDataset;

/* Fails if no positive trace is left. */
SmDataset *sm_dataset_new(const SmRequest *request, GError **error);
SmDataset *sm_dataset_ref(const SmDataset *dataset);
void sm_dataset_unref(SmDataset *dataset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmDataset, sm_dataset_unref)
#endif
