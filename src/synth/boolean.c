#include "synth/boolean.h"
#include <stdint.h>

enum { MAX_VARIABLES = 1000, MAX_NODES = 1 << 19, MAX_WORK = 1 << 27, MEMO_SIZE = 1 << 14 };

struct SmBoolean {
    size_t level; /* of the variable it tests; children have lower ones, and the constants 0 */
    const SmBoolean *branch[2];
};

const SmBoolean sm_false = {0}, sm_true = {0};

/* A result that may be overwritten. Overlaps are filed under a NULL third operand. */
typedef struct {
    const SmBoolean *operands[3], *result;
} Memo;

struct SmBooleans {
    GHashTable *levels; /* of the variables, by name */
    GHashTable *nodes;
    size_t work;
    Memo memo[MEMO_SIZE];
};

static guint mix(uint64_t a, uint64_t b, uint64_t c)
{
    const uint64_t odd = 0x9E3779B97F4A7C15;
    return (guint)((((a * odd + b) * odd + c) * odd) >> 32);
}

static guint node_hash(const void *key)
{
    const SmBoolean *node = key;
    return mix(node->level, (uintptr_t)node->branch[0], (uintptr_t)node->branch[1]);
}

static gboolean node_equal(const void *left, const void *right)
{
    const SmBoolean *a = left, *b = right;
    return a->level == b->level && a->branch[0] == b->branch[0] && a->branch[1] == b->branch[1];
}

SmBooleans *sm_booleans_new(void)
{
    SmBooleans *store = g_new0(SmBooleans, 1);
    store->levels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    store->nodes = g_hash_table_new_full(node_hash, node_equal, g_free, NULL);
    return store;
}

void sm_booleans_free(SmBooleans *store)
{
    if (!store)
        return;
    g_hash_table_unref(store->levels);
    g_hash_table_unref(store->nodes);
    g_free(store);
}

bool sm_booleans_check(const SmBooleans *store, GError **error)
{
    if (g_hash_table_size(store->levels) > MAX_VARIABLES)
        return sm_fail(error, SM_ERROR_LIMIT, "the guards have more than %d variables",
                       MAX_VARIABLES);
    if (g_hash_table_size(store->nodes) > MAX_NODES || store->work > MAX_WORK)
        return sm_fail(error, SM_ERROR_LIMIT,
                       "the guards are too intricate to compare; give their parts names");
    return true;
}

static bool take_work(SmBooleans *store)
{
    store->work++;
    return sm_booleans_check(store, NULL);
}

static const SmBoolean *node_of(SmBooleans *store, size_t level, const SmBoolean *low,
                                const SmBoolean *high)
{
    if (low == high)
        return low;
    const SmBoolean wanted = {level, {low, high}};
    SmBoolean *node = g_hash_table_lookup(store->nodes, &wanted);
    if (!node) {
        node = g_memdup2(&wanted, sizeof wanted);
        g_hash_table_add(store->nodes, node);
    }
    return node;
}

const SmBoolean *sm_boolean_variable(SmBooleans *store, const char *name)
{
    if (!take_work(store))
        return &sm_false;
    size_t level = GPOINTER_TO_SIZE(g_hash_table_lookup(store->levels, name));
    if (!level) {
        level = g_hash_table_size(store->levels) + 1;
        g_hash_table_insert(store->levels, g_strdup(name), GSIZE_TO_POINTER(level));
    }
    return node_of(store, level, &sm_false, &sm_true);
}

static const SmBoolean *given(const SmBoolean *function, size_t level, bool value)
{
    return function->level == level ? function->branch[value] : function;
}

static Memo *memo_for(SmBooleans *store, const SmBoolean *a, const SmBoolean *b, const SmBoolean *c)
{
    return &store->memo[mix((uintptr_t)a, (uintptr_t)b, (uintptr_t)c) % MEMO_SIZE];
}

static bool memo_is(const Memo *memo, const SmBoolean *a, const SmBoolean *b, const SmBoolean *c)
{
    return memo->operands[0] == a && memo->operands[1] == b && memo->operands[2] == c;
}

const SmBoolean *sm_boolean_choose(SmBooleans *store, const SmBoolean *condition,
                                   const SmBoolean *yes, const SmBoolean *no)
{
    if (condition == &sm_true || yes == no)
        return yes;
    if (condition == &sm_false || !take_work(store))
        return no;
    Memo *memo = memo_for(store, condition, yes, no);
    if (memo_is(memo, condition, yes, no))
        return memo->result;
    const size_t level = MAX(condition->level, MAX(yes->level, no->level));
    const SmBoolean *branch[2];
    for (int value = 0; value < 2; value++)
        branch[value] = sm_boolean_choose(store, given(condition, level, value),
                                          given(yes, level, value), given(no, level, value));
    *memo = (Memo){{condition, yes, no}, node_of(store, level, branch[0], branch[1])};
    return memo->result;
}

bool sm_boolean_overlap(SmBooleans *store, const SmBoolean *a, const SmBoolean *b)
{
    if (a == &sm_false || b == &sm_false)
        return false;
    if (a == &sm_true || b == &sm_true || a == b || !take_work(store))
        return true;
    Memo *memo = memo_for(store, a, b, NULL);
    if (memo_is(memo, a, b, NULL))
        return false;
    const size_t level = MAX(a->level, b->level);
    for (int value = 0; value < 2; value++)
        if (sm_boolean_overlap(store, given(a, level, value), given(b, level, value)))
            return true;
    *memo = (Memo){{a, b, NULL}, &sm_false};
    return false;
}
