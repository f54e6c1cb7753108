/* Tells a table's metrics from its names and its faults. */
#include "triage/cells.h"
#include "triage/metrics.h"
#include <math.h>

#define NO_COLUMN ((size_t)-1)

static const char *const fault_headings[] = {
    "bug",          "bugs",        "buggy", "defect",  "defects", "defective",
    "isdefective",  "bug_count",   "fault", "faults",  "faulty",  "problems",
    "defect_count", "fault_count", "label", "changes", NULL};
static const char *const name_headings[] = {"name",   "module", "class",    "classname",
                                            "file",   "path",   "filename", "function",
                                            "method", "id",     NULL};
/* Numbers that say nothing about the code. */
static const char *const idle_headings[] = {"", "version", "release", "row", "index", "risk", NULL};
static const char *const yes_words[] = {"y",     "t",         "yes",    "true",
                                        "buggy", "defective", "faulty", NULL};
static const char *const no_words[] = {"n", "f", "no", "false", "clean", "sound", NULL};
static const char *const missing_words[] = {"", "?", "na", "n/a", "nan", "null", NULL};

static bool is_among(const char *text, const char *const *words)
{
    for (; *words; words++)
        if (g_ascii_strcasecmp(text, *words) == 0)
            return true;
    return false;
}

static bool parse_number(const SmCells *cells, const char *text, double *number)
{
    g_autofree char *pointed = cells->decimal_comma ? g_strdelimit(g_strdup(text), ",", '.') : NULL;
    char *end;
    *number = g_ascii_strtod(pointed ? pointed : text, &end);
    return *text && !*end && isfinite(*number);
}

typedef struct {
    size_t numbers, answers, others; /* answers are yes and no; missing cells do not count */
} Census;

static Census take_census(const SmCells *cells, size_t column)
{
    Census census = {0};
    for (size_t row = 1; row < cells->lines->len; row++) {
        const char *text = sm_cell(cells, row, column);
        double number;
        if (parse_number(cells, text, &number))
            census.numbers++;
        else if (is_among(text, yes_words) || is_among(text, no_words))
            census.answers++;
        else if (!is_among(text, missing_words))
            census.others++;
    }
    return census;
}

static size_t find_faults(const SmCells *cells, const char *label)
{
    for (size_t column = cells->width; label && column-- > 0;)
        if (g_ascii_strcasecmp(sm_cell(cells, 0, column), label) == 0)
            return column;
    const size_t last = cells->width - 1;
    const Census census = take_census(cells, last);
    const bool is_class = g_ascii_strcasecmp(sm_cell(cells, 0, last), "class") == 0;
    if (census.answers > census.numbers + census.others || (is_class && census.others == 0))
        return last;
    /* The headings are in order of trust: a table with both "bugs" and "changes" means the first.
     */
    for (const char *const *heading = fault_headings; !label && *heading; heading++)
        for (size_t column = 0; column < cells->width; column++)
            if (g_ascii_strcasecmp(sm_cell(cells, 0, column), *heading) == 0)
                return column;
    return NO_COLUMN;
}

static size_t distinct_cells(const SmCells *cells, size_t column)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 1; row < cells->lines->len; row++)
        g_hash_table_add(seen, (void *)sm_cell(cells, row, column));
    return g_hash_table_size(seen);
}

typedef struct {
    size_t faults, name;
    GArray *metrics; /* of size_t */
} Roles;

/* The name is the column of text that tells the most rows apart, a number only for want of one. */
static void assign_roles(const SmCells *cells, Roles *roles)
{
    size_t best = 0;
    for (size_t column = 0; column < cells->width; column++) {
        const char *heading = sm_cell(cells, 0, column);
        if (column == roles->faults)
            continue;
        const Census census = take_census(cells, column);
        const bool numeric = census.numbers > 0 && census.numbers >= census.answers + census.others;
        if (numeric && !is_among(heading, name_headings)) {
            if (!is_among(heading, idle_headings))
                g_array_append_val(roles->metrics, column);
            continue;
        }
        const size_t merit = numeric ? 1 : census.others ? 1 + distinct_cells(cells, column) : 0;
        if (merit > 0 && merit >= best) {
            best = merit;
            roles->name = column;
        }
    }
}

static bool add_value(const SmCells *cells, size_t row, size_t column, bool counts_faults,
                      GArray *values, GError **error)
{
    const char *text = sm_cell(cells, row, column);
    double value;
    if (!parse_number(cells, text, &value) || (counts_faults && value < 0)) {
        if (is_among(text, missing_words))
            value = NAN;
        else if (counts_faults && (is_among(text, yes_words) || is_among(text, no_words)))
            value = is_among(text, yes_words) ? INFINITY : 0;
        else
            return sm_fail_at(error, cells->source, g_array_index(cells->lines, size_t, row),
                              "column %s holds \"%.60s\", which is not %s",
                              sm_cell(cells, 0, column), text,
                              counts_faults ? "a count of faults, yes or no" : "a number");
    }
    g_array_append_val(values, value);
    return true;
}

static bool add_row(SmMetricTable *table, const SmCells *cells, const Roles *roles, size_t row,
                    GError **error)
{
    g_ptr_array_add(table->names, roles->name == NO_COLUMN
                                      ? g_strdup_printf("row %zu", row - 1)
                                      : g_strdup(sm_cell(cells, row, roles->name)));
    for (size_t i = 0; i < roles->metrics->len; i++)
        if (!add_value(cells, row, g_array_index(roles->metrics, size_t, i), false, table->values,
                       error))
            return false;
    if (roles->faults != NO_COLUMN)
        return add_value(cells, row, roles->faults, true, table->faults, error);
    g_array_append_vals(table->faults, &(double){NAN}, 1);
    return true;
}

static bool fill_table(SmMetricTable *table, const SmCells *cells, const char *label,
                       GError **error)
{
    g_autoptr(GArray) metrics = g_array_new(false, false, sizeof(size_t));
    Roles roles = {find_faults(cells, label), NO_COLUMN, metrics};
    assign_roles(cells, &roles);
    if (metrics->len == 0)
        return sm_fail_at(error, cells->source, 0, "no column holds numbers to use as metrics");
    const size_t header_line = g_array_index(cells->lines, size_t, 0);
    for (size_t i = 0; i < metrics->len; i++) {
        const char *heading = sm_cell(cells, 0, g_array_index(metrics, size_t, i));
        if (parse_number(cells, heading, &(double){0}))
            return sm_fail_at(error, cells->source, header_line,
                              "the first row must name the columns");
        if (sm_metric_named(table, heading) != SM_NO_METRIC)
            return sm_fail_at(error, cells->source, header_line, "two metrics are named %s",
                              heading);
        g_ptr_array_add(table->metrics, g_strdup(heading));
    }
    if (roles.faults != NO_COLUMN)
        table->label = g_strdup(sm_cell(cells, 0, roles.faults));
    for (size_t row = 1; row < cells->lines->len; row++)
        if (!add_row(table, cells, &roles, row, error))
            return false;
    return true;
}

SmMetricTable *sm_metric_table_read(const char *path, const char *label, const SmProgress *progress,
                                    GError **error)
{
    if (sm_archive_is_named(path)) {
        g_autoptr(SmSystem) system = sm_system_load(path, progress, error);
        return system ? sm_metrics_measure(&system, 1) : NULL;
    }
    g_autoptr(SmCells) cells = sm_cells_read(path, progress, error);
    g_autoptr(SmMetricTable) table = cells ? sm_metric_table_new(cells->source) : NULL;
    return table && fill_table(table, cells, label, error) ? g_steal_pointer(&table) : NULL;
}
