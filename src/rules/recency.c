#include "rules/recency.h"
#include "base/numeric.h"

enum { VECTOR = 32 };

static int more_frequent(const void *a, const void *b, void *data)
{
    const double *share = data;
    return SM_COMPARE(share[*(const uint16_t *)b], share[*(const uint16_t *)a]);
}

SM_VECTORISED static void rank_nodes(SmRecency *recency, const SmTree *tree,
                                     const uint8_t *actor_of)
{
    const size_t width = recency->width;
    memset(recency->ranks, SM_NEVER, width);
    recency->ranks[0] = 0;
    for (SmNode node = 1; node < tree->size; node++) {
        const uint8_t *before = sm_recency_at(recency, tree->parent[node]);
        uint8_t *own = recency->ranks + node * width;
        const uint8_t actor = actor_of[tree->label[node]];
        const uint8_t overtaken = actor == SM_NEVER ? 0 : before[actor];
#pragma omp simd
        for (size_t i = 0; i < width; i++)
            own[i] = (uint8_t)(before[i] + (before[i] < overtaken));
        if (actor != SM_NEVER)
            own[actor] = 0;
        recency->latest[node] = actor != SM_NEVER ? actor : recency->latest[tree->parent[node]];
    }
}

SmRecency *sm_recency_new(const SmCoding *coding)
{
    const size_t events = coding->symbols - 1;
    g_autofree uint16_t *order = g_new(uint16_t, events + 1);
    g_autofree uint8_t *actor_of = memset(g_new(uint8_t, events + 1), SM_NEVER, events + 1);
    for (uint16_t e = 0; e < events; e++)
        order[e] = e;
    g_qsort_with_data(order, (int)events, sizeof *order, more_frequent, coding->share);

    SmRecency *recency = g_new(SmRecency, 1);
    *recency = (SmRecency){.actors = 1, .symbol = {(uint16_t)events}};
    for (size_t i = 0; i < events && recency->actors < SM_MAX_ACTORS; i++) {
        /* That getFirst succeeds shows the state too, if the tester's habits cannot be the cause.
         */
        if (!coding->silent[order[i]] || coding->doubt < 0.5) {
            actor_of[order[i]] = (uint8_t)recency->actors;
            recency->symbol[recency->actors++] = order[i];
        }
    }
    recency->width = (recency->actors + VECTOR - 1) / VECTOR * VECTOR;
    recency->ranks = g_new(uint8_t, (coding->tree->size * recency->width));
    recency->latest = g_new0(uint8_t, coding->tree->size);
    rank_nodes(recency, coding->tree, actor_of);
    return recency;
}

void sm_recency_free(SmRecency *recency)
{
    g_free(recency->ranks);
    g_free(recency->latest);
    g_free(recency);
}

SM_VECTORISED static void sum_stakes(const SmRecency *recency, const SmStake *stakes, size_t count,
                                     float *sums)
{
    for (size_t first = 0; first < recency->width; first += VECTOR) {
        float part[VECTOR] = {0};
        for (const SmStake *stake = stakes; stake < stakes + count; stake++) {
            const uint8_t *ranks = sm_recency_at(recency, stake->node) + first;
            const int bound = stake->bound;
            const float weight = stake->weight;
#pragma omp simd
            for (size_t i = 0; i < VECTOR; i++)
                part[i] += ranks[i] < bound ? weight : 0;
        }
        memcpy(sums + first, part, sizeof part);
    }
}

void sm_recency_sum(const SmRecency *recency, const SmStake *stakes, size_t count, float *sums)
{
    sum_stakes(recency, stakes, count, sums);
}
