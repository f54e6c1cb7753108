#include "triage/metrics.h"
#include "base/numeric.h"
#include "bytecode/descriptor.h"
#include <math.h>

static const char *const metric_names[SM_METRIC_COUNT] = {
    "wmc",   "dit", "noc", "cbo", "rfc", "lcom", "ca",  "ce",     "npm",
    "lcom3", "loc", "dam", "moa", "mfa", "cam",  "amc", "max_cc", "avg_cc"};

static GHashTable *new_text_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static size_t cyclomatic_complexity(const SmMethod *method)
{
    if (method->name[0] == '<')
        return 0;
    size_t paths = 1;
    for (size_t i = 0; i < method->instruction_count; i++) {
        const SmInstruction *instruction = &method->instructions[i];
        if (instruction->kind == SM_OP_BRANCH)
            paths++;
        /* A switch's first target is its default, to which the gaps in its table lead too. */
        for (size_t k = 1; k < instruction->target_count; k++)
            paths += instruction->targets[k] != instruction->targets[0];
    }
    return paths;
}

static void measure_size(const SmClass *class, double *row)
{
    size_t instructions = 0, paths = 0;
    for (size_t i = 0; i < class->method_count; i++) {
        const SmMethod *method = &class->methods[i];
        const size_t complexity = cyclomatic_complexity(method);
        instructions += method->instruction_count;
        paths += complexity;
        row[SM_METRIC_MAX_CC] = fmax(row[SM_METRIC_MAX_CC], (double)complexity);
        row[SM_METRIC_NPM] += (method->access & SM_ACCESS_PUBLIC) != 0;
    }
    row[SM_METRIC_WMC] = (double)class->method_count;
    row[SM_METRIC_LOC] = (double)(class->field_count + class->method_count + instructions);
    row[SM_METRIC_AMC] = sm_share(instructions, class->method_count);
    row[SM_METRIC_AVG_CC] = sm_share(paths, class->method_count);
}

static void measure_fields(const SmSystem *system, const SmClass *class, double *row)
{
    size_t hidden = 0;
    for (size_t i = 0; i < class->field_count; i++) {
        g_autofree char *type = sm_type_class(sm_descriptor_type(class->fields[i].descriptor));
        hidden += (class->fields[i].access & (SM_ACCESS_PRIVATE | SM_ACCESS_PROTECTED)) != 0;
        row[SM_METRIC_MOA] += sm_system_index(system, type) != SM_FOREIGN_CLASS;
    }
    row[SM_METRIC_DAM] = sm_share(hidden, class->field_count);
}

static void measure_inheritance(const SmSystem *system, const SmClass *class, double *row)
{
    const GPtrArray *lineage = sm_class_path_lineage(system->path, class);
    size_t own = 0, all = 0;
    for (size_t i = 0; i < lineage->len; i++) {
        const SmClass *ancestor = lineage->pdata[i];
        row[SM_METRIC_DIT] += ancestor->super != NULL;
        for (size_t m = 0; ancestor->super && m < ancestor->method_count; m++)
            all += ancestor->methods[m].name[0] != '<';
        own = i == 0 ? all : own;
    }
    row[SM_METRIC_MFA] = sm_share(all - own, all);
}

static void measure_response(const SmClass *class, double *row)
{
    /* Compilers write each constant once, so its address stands for the method. */
    g_autoptr(GHashTable) called = g_hash_table_new(NULL, NULL);
    for (size_t m = 0; m < class->method_count; m++)
        for (size_t i = 0; i < class->methods[m].instruction_count; i++) {
            const SmReference *callee = sm_instruction_callee(&class->methods[m].instructions[i]);
            if (callee && !g_str_equal(callee->owner, class->name))
                g_hash_table_add(called, (void *)callee);
        }
    row[SM_METRIC_RFC] = (double)(class->method_count + g_hash_table_size(called));
}

static void measure_parameters(const SmClass *class, double *row)
{
    g_autoptr(GHashTable) last_user = new_text_set();
    size_t uses = class->method_count; /* each method has the class itself as one type */
    for (size_t m = 0; m < class->method_count; m++)
        for (SmType type = {0};
             sm_descriptor_next_parameter(class->methods[m].descriptor, &type);) {
            char *text = g_strndup(type.text, type.length);
            uses += g_hash_table_lookup(last_user, text) != &class->methods[m];
            g_hash_table_insert(last_user, text, &class->methods[m]);
        }
    row[SM_METRIC_CAM] = sm_share(uses, class->method_count * (g_hash_table_size(last_user) + 1));
}

/* Marks in a bit set the fields of its own class that a method touches, and counts them. */
static size_t mark_fields(const SmMethod *method, uint64_t *set)
{
    const SmClass *class = method->owner;
    size_t count = 0;
    for (size_t i = 0; i < method->instruction_count; i++) {
        const SmInstruction *use = &method->instructions[i];
        if (!sm_instruction_uses_field(use) || !g_str_equal(use->reference->owner, class->name))
            continue;
        const SmField *field = sm_class_field(class, use->reference->name);
        if (!field)
            continue;
        const size_t index = (size_t)(field - class->fields);
        const uint64_t bit = (uint64_t)1 << index % 64;
        count += !(set[index / 64] & bit);
        set[index / 64] |= bit;
    }
    return count;
}

static bool sets_meet(const uint64_t *a, const uint64_t *b, size_t words)
{
    for (size_t i = 0; i < words; i++)
        if (a[i] & b[i])
            return true;
    return false;
}

static void measure_cohesion(const SmClass *class, double *row)
{
    const size_t methods = class->method_count, words = class->field_count / 64 + 1;
    g_autofree uint64_t *sets = g_new0(uint64_t, methods * words);
    size_t uses = 0;
    double apart = 0;
    for (size_t m = 0; m < methods; m++) {
        uses += mark_fields(&class->methods[m], &sets[m * words]);
        for (size_t earlier = 0; earlier < m; earlier++)
            apart += sets_meet(&sets[m * words], &sets[earlier * words], words) ? -1 : 1;
    }
    row[SM_METRIC_LCOM] = fmax(apart, 0);
    row[SM_METRIC_LCOM3] =
        methods < 2 || class->field_count == 0
            ? 2
            : ((double)methods - sm_share(uses, class->field_count)) / (double)(methods - 1);
}

static void add_used(GHashTable *used, const char *name)
{
    if (name && *name != '[' && !g_str_has_prefix(name, "java.") &&
        !g_str_has_prefix(name, "javax.") && !g_hash_table_contains(used, name))
        g_hash_table_add(used, g_strdup(name));
}

static void add_used_type(GHashTable *used, SmType type)
{
    g_autofree char *name = sm_type_class(type);
    add_used(used, name);
}

static GHashTable *classes_used(const SmClass *class)
{
    GHashTable *used = new_text_set();
    add_used(used, class->super);
    for (size_t i = 0; i < class->interface_count; i++)
        add_used(used, class->interfaces[i]);
    for (size_t i = 0; i < class->field_count; i++)
        add_used_type(used, sm_descriptor_type(class->fields[i].descriptor));
    for (size_t m = 0; m < class->method_count; m++) {
        const SmMethod *method = &class->methods[m];
        add_used_type(used, sm_descriptor_type(method->descriptor));
        for (SmType type = {0}; sm_descriptor_next_parameter(method->descriptor, &type);)
            add_used_type(used, type);
        for (size_t i = 0; i < method->instruction_count; i++)
            if (method->instructions[i].reference)
                add_used(used, method->instructions[i].reference->owner);
    }
    g_hash_table_remove(used, class->name);
    return used;
}

typedef double Row[SM_METRIC_COUNT];

static void measure_coupling(const SmSystem *system, Row *rows)
{
    g_autoptr(GPtrArray) used = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    for (size_t i = 0; i < system->classes->len; i++)
        g_ptr_array_add(used, classes_used(system->classes->pdata[i]));
    for (size_t i = 0; i < system->classes->len; i++) {
        const SmClass *class = system->classes->pdata[i];
        const size_t parent = sm_system_index(system, class->super);
        if (parent != SM_FOREIGN_CLASS)
            rows[parent][SM_METRIC_NOC]++;
        rows[i][SM_METRIC_CE] = g_hash_table_size(used->pdata[i]);
        rows[i][SM_METRIC_CBO] += rows[i][SM_METRIC_CE];
        GHashTableIter names;
        g_hash_table_iter_init(&names, used->pdata[i]);
        for (void *name; g_hash_table_iter_next(&names, &name, NULL);) {
            const size_t other = sm_system_index(system, name);
            if (other == SM_FOREIGN_CLASS)
                continue;
            rows[other][SM_METRIC_CA]++;
            rows[other][SM_METRIC_CBO] += !g_hash_table_contains(used->pdata[other], class->name);
        }
    }
}

static void add_system(SmMetricTable *table, const SmSystem *system)
{
    g_autofree Row *rows = g_new0(Row, system->classes->len);
    measure_coupling(system, rows);
    for (size_t i = 0; i < system->classes->len; i++) {
        const SmClass *class = system->classes->pdata[i];
        measure_size(class, rows[i]);
        measure_fields(system, class, rows[i]);
        measure_inheritance(system, class, rows[i]);
        measure_response(class, rows[i]);
        measure_parameters(class, rows[i]);
        measure_cohesion(class, rows[i]);
        g_ptr_array_add(table->names, g_strdup(class->name));
        g_array_append_vals(table->values, rows[i], SM_METRIC_COUNT);
        g_array_append_vals(table->faults, &(double){NAN}, 1);
    }
}

SmMetricTable *sm_metrics_measure(SmSystem *const *systems, size_t count)
{
    SmMetricTable *table = sm_metric_table_new(systems[0]->place);
    for (size_t i = 0; i < SM_METRIC_COUNT; i++)
        g_ptr_array_add(table->metrics, g_strdup(metric_names[i]));
    for (size_t i = 0; i < count; i++)
        add_system(table, systems[i]);
    return table;
}
