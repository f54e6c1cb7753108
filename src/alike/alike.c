#include "alike/alike.h"
#include "alike/traits.h"
#include "base/numeric.h"
#include "base/parallel.h"
#include <math.h>

static const double weight_of_operations = 0.5;
enum {
    FEW_OPERATIONS = 4, /* shares of so few are mostly chance, and get half their weight */
    BATCH = 512         /* members or pairs between two reports of progress */
};

typedef struct {
    SmAlike *alike;
    SmLikeness *likeness;
    size_t *starts;   /* each system's first member, and then the count of all */
    GArray **choices; /* of SmPair, for each member */
    size_t offset;    /* of the batch in hand */
} Search;

static bool describe_systems(Search *search, const SmProgress *progress, GError **error)
{
    SmAlike *alike = search->alike;
    for (size_t s = 0; s < alike->systems->len; s++) {
        if (!sm_progress(progress, "describing operations", sm_share(s, alike->systems->len),
                         error))
            return false;
        const SmSystem *system = alike->systems->pdata[s];
        g_autoptr(GPtrArray) operations = sm_alike_describe(system, alike->lexicon);
        for (size_t i = 0; i < system->classes->len; i++) {
            const SmMember member = {system->classes->pdata[i], s,
                                     g_array_ref(operations->pdata[i]),
                                     g_array_new(false, false, sizeof(size_t))};
            g_array_append_val(alike->members, member);
        }
        sm_traits_collect(system, alike->lexicon, search->likeness);
        search->starts[s + 1] = alike->members->len;
    }
    sm_likeness_weigh(search->likeness);
    return sm_lexicon_link(alike->lexicon, error);
}

/* Adds the member's likest classes of one system to its choices. */
static void choose_in_system(const Search *search, size_t member, size_t system)
{
    const size_t first = search->starts[system], count = search->starts[system + 1] - first;
    g_autofree float *row = sm_likeness_row(search->likeness, member, first, first + count);
    size_t best[SM_MOST_RELATIVES + 1], kept = 0;
    for (size_t i = 0; i < count; i++) {
        size_t place = kept;
        for (; place > 0 && row[best[place - 1]] < row[i]; place--)
            best[place] = best[place - 1];
        best[place] = i;
        kept = MIN(kept + 1, SM_MOST_RELATIVES);
    }
    for (size_t i = 0; i < kept && row[best[i]] > 0; i++) {
        const size_t other = first + best[i];
        const SmPair pair = {MIN(member, other), MAX(member, other), .code = row[best[i]]};
        g_array_append_val(search->choices[member], pair);
    }
}

static void choose(void *data, size_t index)
{
    const Search *search = data;
    const size_t member = search->offset + index;
    for (size_t system = 0; system < search->alike->systems->len; system++)
        if (system != sm_alike_member(search->alike, member)->system)
            choose_in_system(search, member, system);
}

static void score(void *data, size_t index)
{
    const Search *search = data;
    SmPair *pair = sm_alike_pair(search->alike, search->offset + index);
    const GArray *left = sm_alike_member(search->alike, pair->left)->operations;
    const GArray *right = sm_alike_member(search->alike, pair->right)->operations;
    sm_mechanism_shares(left, right, search->alike->options.name_cut, pair->shares);
    const double operations = left->len + right->len;
    const double weight = weight_of_operations * operations / (operations + FEW_OPERATIONS);
    pair->score = weight * sm_mechanism_score(pair->shares) + (1 - weight) * pair->code;
}

static bool run_batches(Search *search, SmJob job, size_t count, const char *task,
                        const SmProgress *progress, GError **error)
{
    for (search->offset = 0; search->offset < count; search->offset += BATCH) {
        if (!sm_progress(progress, task, sm_share(search->offset, count), error))
            return false;
        sm_parallel_for(search->alike->options.threads, MIN(count - search->offset, BATCH), job,
                        search);
    }
    return true;
}

static bool has_pair(const GArray *pairs, const SmPair *pair)
{
    for (size_t i = 0; i < pairs->len; i++)
        if (g_array_index(pairs, SmPair, i).right == pair->right)
            return true;
    return false;
}

/* Comparing operations is slow, so it is done only for classes whose traits are alike. */
static bool list_pairs(Search *search, const SmProgress *progress, GError **error)
{
    const size_t count = search->alike->members->len;
    g_autoptr(GPtrArray) choices = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t member = 0; member < count; member++)
        g_ptr_array_add(choices, g_array_new(false, false, sizeof(SmPair)));
    search->choices = (GArray **)choices->pdata;
    if (!run_batches(search, choose, count, "comparing classes", progress, error))
        return false;
    for (size_t member = 0; member < count; member++)
        for (size_t i = 0; i < search->choices[member]->len; i++) {
            const SmPair *pair = &g_array_index(search->choices[member], SmPair, i);
            if (pair->left == member || !has_pair(search->choices[pair->left], pair))
                g_array_append_vals(search->alike->pairs, pair, 1);
        }
    return true;
}

static int best_first(const void *a, const void *b)
{
    return SM_COMPARE(((const SmPair *)b)->score, ((const SmPair *)a)->score);
}

/* Lowers a pair's score as far as either class has a better partner in the other's system. */
static void discount_rivals(SmAlike *alike)
{
    const size_t systems = alike->systems->len;
    g_autofree double *best = g_new0(double, alike->members->len *systems);
    g_array_sort(alike->pairs, best_first);
    for (size_t i = 0; i < alike->pairs->len; i++) {
        SmPair *pair = sm_alike_pair(alike, i);
        double *left = &best[pair->left * systems + sm_alike_member(alike, pair->right)->system];
        double *right = &best[pair->right * systems + sm_alike_member(alike, pair->left)->system];
        *left = MAX(*left, pair->score);
        *right = MAX(*right, pair->score);
        pair->score *= pair->score / sqrt(*left * *right);
    }
}

static void rank_pairs(SmAlike *alike)
{
    const size_t systems = alike->systems->len;
    g_autofree size_t *met = g_new0(size_t, alike->members->len * systems);
    g_array_sort(alike->pairs, best_first);
    for (size_t i = 0; i < alike->pairs->len; i++) {
        SmPair *pair = sm_alike_pair(alike, i);
        const SmMember *left = sm_alike_member(alike, pair->left);
        const SmMember *right = sm_alike_member(alike, pair->right);
        const size_t for_left = met[pair->left * systems + right->system]++;
        const size_t for_right = met[pair->right * systems + left->system]++;
        pair->rank = MIN(for_left, for_right);
        g_array_append_val(left->pairs, i);
        g_array_append_val(right->pairs, i);
    }
}

static void clear_member(void *member)
{
    g_array_unref(((SmMember *)member)->operations);
    g_array_unref(((SmMember *)member)->pairs);
}

SmAlike *sm_alike(GPtrArray *systems, const SmAlikeOptions *options, const SmProgress *progress,
                  GError **error)
{
    g_autoptr(SmAlike) alike = g_new(SmAlike, 1);
    *alike =
        (SmAlike){*options, g_ptr_array_ref(systems), g_array_new(false, false, sizeof(SmMember)),
                  g_array_new(false, false, sizeof(SmPair)), sm_lexicon_new()};
    g_array_set_clear_func(alike->members, clear_member);
    g_autofree size_t *starts = g_new0(size_t, systems->len + 1);
    g_autoptr(SmLikeness) likeness = sm_likeness_new();
    Search search = {.alike = alike, .likeness = likeness, .starts = starts};
    if (!describe_systems(&search, progress, error) || !list_pairs(&search, progress, error) ||
        !run_batches(&search, score, alike->pairs->len, "comparing operations", progress, error))
        return NULL;
    discount_rivals(alike);
    rank_pairs(alike);
    return g_steal_pointer(&alike);
}

void sm_alike_free(SmAlike *alike)
{
    if (!alike)
        return;
    g_array_unref(alike->members);
    g_array_unref(alike->pairs);
    sm_lexicon_free(alike->lexicon);
    g_ptr_array_unref(alike->systems);
    g_free(alike);
}

static const SmPair *best_pair_in(const SmAlike *alike, const SmMember *member, size_t system)
{
    for (size_t i = 0; i < member->pairs->len; i++) {
        const SmPair *pair = sm_alike_pair(alike, g_array_index(member->pairs, size_t, i));
        if (sm_alike_member(alike, pair->left)->system == system ||
            sm_alike_member(alike, pair->right)->system == system)
            return pair;
    }
    return NULL;
}

void sm_alike_system_shares(const SmAlike *alike, size_t left, size_t right,
                            double shares[SM_MECHANISM_COUNT])
{
    double sums[SM_MECHANISM_COUNT] = {0}, operations = 0;
    for (size_t i = 0; i < alike->members->len; i++) {
        const SmMember *member = sm_alike_member(alike, i);
        if (member->system != left && member->system != right)
            continue;
        const SmPair *pair = best_pair_in(alike, member, member->system == left ? right : left);
        operations += member->operations->len;
        for (size_t m = 0; pair && m < SM_MECHANISM_COUNT; m++)
            sums[m] += pair->shares[m] * member->operations->len;
    }
    for (size_t m = 0; m < SM_MECHANISM_COUNT; m++)
        shares[m] = operations > 0 ? sums[m] / operations : 0;
}
