#include "alike/labels.h"
#include "base/output.h"
#include "read/csv.h"

static int compare_titles(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    return strcmp(a, b);
}

/* Operations' titles in order, each with the name of its label. */
static GTree *new_labels(void)
{
    return g_tree_new_full(compare_titles, NULL, g_free, NULL);
}

static const char *label_named(const char *name)
{
    const char *const *known = sm_relevance_names;
    while (*known && g_ascii_strcasecmp(*known, name) != 0)
        known++;
    return *known;
}

static bool read_labels(const char *path, GTree *labels, GError **error)
{
    g_autoptr(SmInput) input = sm_input_open(path, NULL, error);
    if (!input)
        return false;
    g_autoptr(SmCsv) csv = sm_csv_new(input);
    for (SmRow row; sm_csv_row(csv, &row);) {
        if (row.count == 2 && sm_span_is(row.cells[0], "label"))
            continue;
        const char *label = row.count == 2 ? label_named(row.cells[0].text) : NULL;
        if (!label)
            return sm_fail_at(error, path, row.line,
                              "expected specific, general or irrelevant, a comma and an operation");
        g_tree_insert(labels, sm_span_copy(row.cells[1]), (void *)label);
    }
    return sm_csv_finish(csv, error);
}

static SmRelevance label_of(const SmBehaviour *behaviour, GTree *labels)
{
    const char *name = NULL;
    for (size_t i = 0; !name && i < behaviour->operations->len; i++) {
        g_autofree char *title = sm_alike_operation_title(behaviour->operations->pdata[i]);
        name = g_tree_lookup(labels, title);
    }
    SmRelevance label = 0;
    while (sm_relevance_names[label] != name)
        label++;
    return label;
}

bool sm_labels_load(const char *path, GArray *behaviours, GError **error)
{
    g_autoptr(GTree) labels = new_labels();
    if (!read_labels(path, labels, error))
        return false;
    for (size_t i = 0; i < behaviours->len; i++) {
        SmBehaviour *behaviour = &g_array_index(behaviours, SmBehaviour, i);
        behaviour->label = label_of(behaviour, labels);
    }
    return true;
}

static gboolean append_row(void *title, void *label, void *text)
{
    g_string_append_printf(text, "%s,", (const char *)label);
    sm_csv_append_text(text, title);
    g_string_append_c((GString *)text, '\n');
    return false;
}

bool sm_labels_save(const char *path, const SmBehaviour *behaviour, GError **error)
{
    g_autoptr(GTree) labels = new_labels();
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !read_labels(path, labels, error))
        return false;
    for (size_t i = 0; i < behaviour->operations->len; i++) {
        g_autofree char *title = sm_alike_operation_title(behaviour->operations->pdata[i]);
        if (behaviour->label == SM_UNLABELLED)
            g_tree_remove(labels, title);
        else
            g_tree_insert(labels, g_steal_pointer(&title),
                          (void *)sm_relevance_names[behaviour->label]);
    }
    g_autoptr(GString) text = g_string_new("label,operation\n");
    g_tree_foreach(labels, append_row, text);
    return sm_output_write(path, text->str, text->len, error);
}
