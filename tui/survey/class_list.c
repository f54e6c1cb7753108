#include "survey/class_list.h"
#include "base/numeric.h"

const SmAlike *classes_alike(const Classes *classes)
{
    return classes->findings.inventory->alike;
}

double classes_metric(const Classes *classes, size_t member, size_t metric)
{
    return sm_metric_value(classes->findings.inventory->metrics, member, metric);
}

const SmPair *classes_pair(const Classes *classes, size_t member, size_t rank)
{
    const GArray *pairs = sm_alike_member(classes_alike(classes), member)->pairs;
    return rank < pairs->len
               ? sm_alike_pair(classes_alike(classes), g_array_index(pairs, size_t, rank))
               : NULL;
}

const char *classes_name(const Classes *classes, size_t member)
{
    return sm_alike_member(classes_alike(classes), member)->class->name;
}

const char *classes_key_name(const Classes *classes, size_t sort)
{
    static const char *const own[] = {"risk", "alike", "name"};
    return sort < SORT_METRIC
               ? own[sort]
               : classes->findings.inventory->metrics->metrics->pdata[sort - SORT_METRIC];
}

static double sort_value(const Classes *classes, size_t member)
{
    if (classes->sort == SORT_RISK)
        return findings_risk(&classes->findings, member);
    if (classes->sort == SORT_ALIKE)
        return classes_pair(classes, member, 0) ? classes_pair(classes, member, 0)->score : 0;
    return classes_metric(classes, member, classes->sort - SORT_METRIC);
}

static int compare_members(const void *first, const void *second, void *state)
{
    const Classes *classes = state;
    const size_t a = *(const size_t *)first, b = *(const size_t *)second;
    const int order = classes->sort == SORT_NAME
                          ? strcmp(sm_class_simple_name(classes_name(classes, a)),
                                   sm_class_simple_name(classes_name(classes, b)))
                          : SM_COMPARE(sort_value(classes, b), sort_value(classes, a));
    return classes->reversed ? -order : order;
}

static void put_in_order(Classes *classes)
{
    g_clear_pointer(&classes->order, g_array_unref);
    classes->order = g_array_new(false, false, sizeof(size_t));
    for (size_t i = 0; classes->findings.inventory && i < classes_alike(classes)->members->len; i++)
        g_array_append_val(classes->order, i);
    g_array_sort_with_data(classes->order, compare_members, classes);
    classes->edition = classes->findings.edition;
    classes->cursor = classes->relative_cursor = (Cursor){0};
    classes->on_relatives = false;
}

size_t classes_count(Classes *classes)
{
    if (!classes->order || classes->edition != classes->findings.edition)
        put_in_order(classes);
    return classes->order->len;
}

size_t classes_selected(const Classes *classes)
{
    return g_array_index(classes->order, size_t, classes->cursor.row);
}

/* The key after this one among those that the view shows. */
static size_t next_key(size_t key)
{
    static const size_t cycle[] = {SORT_RISK,
                                   SORT_METRIC + SM_METRIC_LOC,
                                   SORT_METRIC + SM_METRIC_WMC,
                                   SORT_METRIC + SM_METRIC_CBO,
                                   SORT_METRIC + SM_METRIC_MAX_CC,
                                   SORT_ALIKE,
                                   SORT_NAME};
    for (size_t i = 1; i < G_N_ELEMENTS(cycle); i++)
        if (cycle[i - 1] == key)
            return cycle[i];
    return SORT_RISK;
}

bool classes_sort(Classes *classes, const char *word, GError **error)
{
    size_t key = 0;
    while (key < SORT_KEYS && !g_str_equal(classes_key_name(classes, key), word))
        key++;
    const bool reverses = g_str_equal(word, "reverse");
    if (key == SORT_KEYS && *word && !reverses)
        return sm_fail(error, SM_ERROR_USAGE, "sort by risk, alike, name or a metric, not by %s",
                       word);
    if (!reverses)
        classes->sort = *word ? key : next_key(classes->sort);
    classes->reversed = reverses && !classes->reversed;
    put_in_order(classes);
    return true;
}
