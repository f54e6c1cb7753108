#include "triage/table.h"
#include "read/csv.h"
#include <math.h>

SmMetricTable *sm_metric_table_new(const char *source)
{
    SmMetricTable *table = g_new0(SmMetricTable, 1);
    table->source = g_strdup(source);
    table->metrics = g_ptr_array_new_with_free_func(g_free);
    table->names = g_ptr_array_new_with_free_func(g_free);
    table->values = g_array_new(false, false, sizeof(double));
    table->faults = g_array_new(false, false, sizeof(double));
    return table;
}

void sm_metric_table_free(SmMetricTable *table)
{
    if (!table)
        return;
    g_free(table->source);
    g_free(table->label);
    g_ptr_array_unref(table->metrics);
    g_ptr_array_unref(table->names);
    g_array_unref(table->values);
    g_array_unref(table->faults);
    g_free(table);
}

size_t sm_metric_named(const SmMetricTable *table, const char *name)
{
    for (size_t i = 0; i < table->metrics->len; i++)
        if (g_ascii_strcasecmp(table->metrics->pdata[i], name) == 0)
            return i;
    return SM_NO_METRIC;
}

static size_t first_named(const SmMetricTable *table, const char *const *names)
{
    size_t metric = SM_NO_METRIC;
    for (; *names && metric == SM_NO_METRIC; names++)
        metric = sm_metric_named(table, *names);
    return metric;
}

size_t sm_metric_of_size(const SmMetricTable *table)
{
    static const char *const names[] = {
        "loc",   "loc_total",     "total_loc",       "sloc",          "nloc", "ncloc",
        "lines", "lines_of_code", "number_of_lines", "countlinecode", "size", NULL};
    return first_named(table, names);
}

size_t sm_metric_of_complexity(const SmMetricTable *table)
{
    static const char *const names[] = {"cyclomatic_complexity", "complexity", "v(g)", "cc", "ccn",
                                        "sumcyclomatic",         "max_cc",     "wmc",  NULL};
    return first_named(table, names);
}

static void append_number(GString *out, double number)
{
    g_string_append_c(out, ',');
    if (isinf(number))
        g_string_append(out, "yes");
    else if (!isnan(number))
        g_string_append_printf(out, "%.12g", number);
}

static void append_heading(GString *out, const char *name)
{
    sm_csv_append_text(g_string_append_c(out, ','), name);
}

GString *sm_metric_table_to_csv(const SmMetricTable *table, const double *risks)
{
    GString *out = g_string_new("name");
    for (size_t i = 0; i < table->metrics->len; i++)
        append_heading(out, table->metrics->pdata[i]);
    if (table->label)
        append_heading(out, table->label);
    g_string_append(out, ",risk\n");
    for (size_t row = 0; row < table->names->len; row++) {
        sm_csv_append_text(out, table->names->pdata[row]);
        for (size_t i = 0; i < table->metrics->len; i++)
            append_number(out, sm_metric_value(table, row, i));
        if (table->label)
            append_number(out, g_array_index(table->faults, double, row));
        append_number(out, 100 * risks[row]);
        g_string_append_c(out, '\n');
    }
    return out;
}
