#include "cluster/table.h"
#include "read/csv.h"
#include <math.h>

enum { MAX_POINTS = 1000000 };
static const double largest = 1e150; /* its square is still finite */

/* Adds the row's leading numbers, and returns how many there are. */
static size_t take_numbers(SmRow row, GArray *values)
{
    size_t taken = 0;
    for (; taken < row.count; taken++) {
        const SmSpan cell = row.cells[taken];
        char *end;
        const double value = g_ascii_strtod(cell.text, &end);
        if (cell.length == 0 || end != cell.text + cell.length || !(fabs(value) < largest))
            break;
        g_array_append_val(values, value);
    }
    return taken;
}

GArray *sm_read_points(const char *path, size_t *dimensions, GError **error)
{
    g_autoptr(SmInput) input = sm_input_open(path, NULL, error);
    if (!input)
        return NULL;
    const char *file = sm_input_name(input);
    g_autoptr(SmCsv) csv = sm_csv_new(input);
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(double));
    size_t rows = 0;
    for (SmRow row; sm_csv_row(csv, &row);) {
        const size_t taken = take_numbers(row, values);
        if (rows == 0 && taken == 0 && !g_ascii_isdigit(*row.cells[0].text))
            continue;
        if (rows++ == 0)
            *dimensions = row.count;
        if (taken < row.count)
            sm_fail_at(error, file, row.line, "'%.*s' is not a finite number with a decimal point",
                       SM_SPAN_SHOWN(row.cells[taken]));
        else if (row.count != *dimensions)
            sm_fail_at(error, file, row.line, "%zu numbers, but the rows above have %zu", row.count,
                       *dimensions);
        else if (rows > MAX_POINTS)
            sm_input_refuse(input, error, MAX_POINTS, "points");
        else
            continue;
        return NULL;
    }
    if (!sm_csv_finish(csv, error) ||
        !(rows > 0 || sm_fail_at(error, file, 0, "no row of numbers")))
        return NULL;
    return g_steal_pointer(&values);
}
