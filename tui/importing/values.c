#include "importing/values.h"

enum { MOST_COLUMNS = 64, MOST_BYTES = 200 };

static void values_free(void *values)
{
    g_free(((ColumnValues *)values)->examples);
    g_free(values);
}

/* Reading the column as the event has the format's own reader find its cells. */
static ColumnValues *values_of(const char *path, const SmReadOptions *options, const char *column)
{
    const SmReadOptions alone = {options->format, .event_column = column, .trace_column = "none",
                                 .time_column = "none", .pattern = options->pattern};
    g_autoptr(SmPreview) preview = sm_preview_new(path, &alone);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GString *examples = g_string_new(NULL);
    for (size_t i = 0; i < preview->lines->len; i++) {
        const char *value = g_array_index(preview->lines, SmPreviewLine, i).event;
        if (value && g_hash_table_add(seen, (void *)value) && examples->len < MOST_BYTES)
            g_string_append_printf(examples, "%s%s", examples->len ? ", " : "", value);
    }
    const ColumnValues values = {g_hash_table_size(seen), g_string_free(examples, false)};
    return g_memdup2(&values, sizeof values);
}

GPtrArray *column_values(const char *path, const SmReadOptions *options, const SmPreview *preview,
                         const SmProgress *progress)
{
    GPtrArray *all = g_ptr_array_new_with_free_func(values_free);
    const size_t count = MIN(preview->columns->len, MOST_COLUMNS);
    while (all->len < count && sm_progress(progress, "previewing", 0, NULL))
        g_ptr_array_add(all, values_of(path, options, preview->columns->pdata[all->len]));
    return all;
}
