#ifndef SM_ALIKE_CLUSTERS_H
#define SM_ALIKE_CLUSTERS_H
#include "alike/alike.h"

/* Clusters the classes bottom-up by the weighted score of their mechanisms; classes that are no
 * pair score 0. Returns each member's cluster, to be freed with g_free(). */
uint32_t *sm_alike_clusters(const SmAlike *alike, GError **error);
#endif
