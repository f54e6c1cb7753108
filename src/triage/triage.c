#include "triage/triage.h"
#include "base/text.h"
#include <math.h>

/* Metrics have long tails to the right. The few that can be negative keep their sign. */
static double compress(double value)
{
    return copysign(log1p(fabs(value)), value);
}

static bool is_judged(double faults, const SmTriageOptions *options)
{
    return faults <= (double)options->sound_up_to || faults >= (double)options->faulty_from;
}

static int compare_metrics(const void *a, const void *b, void *table)
{
    void *const *names = ((const SmMetricTable *)table)->metrics->pdata;
    return g_ascii_strcasecmp(names[*(const size_t *)a], names[*(const size_t *)b]);
}

static GArray *shared_metrics(const SmMetricTable *table, const SmMetricTable *other)
{
    GArray *shared = g_array_new(false, false, sizeof(size_t));
    for (size_t i = 0; i < table->metrics->len; i++)
        if (sm_metric_named(other, table->metrics->pdata[i]) != SM_NO_METRIC)
            g_array_append_val(shared, i);
    g_array_sort_with_data(shared, compare_metrics, (void *)table);
    return shared;
}

static SmSample take_rows(const SmMetricTable *table, const SmMetricTable *other,
                          const SmTriageOptions *options, bool judged_only)
{
    g_autoptr(GArray) metrics = shared_metrics(table, other);
    SmSample sample = sm_sample_new(table->names->len, metrics->len, SM_NO_METRIC);
    for (size_t i = 0; i < metrics->len; i++)
        if (g_array_index(metrics, size_t, i) == sm_metric_of_size(table))
            sample.size_column = i;
    sample.rows = 0;
    for (size_t row = 0; row < table->names->len; row++) {
        const double faults = g_array_index(table->faults, double, row);
        if (judged_only && !is_judged(faults, options))
            continue;
        for (size_t i = 0; i < metrics->len; i++)
            sm_sample_row(&sample, sample.rows)[i] =
                compress(sm_metric_value(table, row, g_array_index(metrics, size_t, i)));
        sample.faulty[sample.rows++] = judged_only && faults >= (double)options->faulty_from;
    }
    return sample;
}

static bool check_cut_offs(const SmTriageOptions *options, GError **error)
{
    return options->sound_up_to < options->faulty_from ||
           sm_fail(error, SM_ERROR_USAGE, "--high must be above --low, which is %zu",
                   options->sound_up_to);
}

bool sm_triage_sample(const SmMetricTable *table, const SmMetricTable *other,
                      const SmTriageOptions *options, SmSample *sample, GError **error)
{
    if (!check_cut_offs(options, error))
        return false;
    if (!table->label)
        return sm_fail_at(
            error, table->source, 0,
            "no column of faults to learn from; call it bug, or name it with --fault-column");
    *sample = take_rows(table, other, options, true);
    if (sample->columns == 0)
        return sm_fail_at(error, table->source, 0, "it shares no metric with %s", other->source);
    const size_t sound = sm_sample_count(sample, false), faulty = sm_sample_count(sample, true);
    return (sound >= 2 && faulty >= 2) ||
           sm_fail_at(error, table->source, 0,
                      "by column %s, %zu modules are sound and %zu faulty; two of each are needed",
                      table->label, sound, faulty);
}

/* Risks from some metrics, each standardised within the table. With none, from all. */
static double *rank_untrained(const SmMetricTable *table, size_t first, size_t second)
{
    const bool takes_all = first == SM_NO_METRIC && second == SM_NO_METRIC;
    const size_t width = table->metrics->len;
    g_auto(SmSample) raw = sm_sample_new(table->names->len, width, SM_NO_METRIC);
    for (size_t i = 0; i < table->values->len; i++)
        raw.values[i] = compress(g_array_index(table->values, double, i));
    g_auto(SmSample) sample = sm_sample_standardise(&raw, &raw);
    double *risks = g_new(double, sample.rows);
    for (size_t row = 0; row < sample.rows; row++) {
        double sum = 0, count = 0;
        for (size_t i = 0; i < width; i++)
            if (takes_all || i == first || i == second) {
                sum += sm_sample_row(&sample, row)[i];
                count++;
            }
        risks[row] = sm_logistic(sum / count);
    }
    return risks;
}

static void rank_by_size(SmTriage *triage, const SmMetricTable *modules)
{
    const size_t size = sm_metric_of_size(modules), complexity = sm_metric_of_complexity(modules);
    triage->risks = rank_untrained(modules, size, complexity);
    void *const *names = modules->metrics->pdata;
    triage->method =
        g_strdup_printf("No training table: ranked by size and complexity (%s%s%s).",
                        size != SM_NO_METRIC         ? (const char *)names[size]
                        : complexity == SM_NO_METRIC ? "all metrics"
                                                     : "",
                        size != SM_NO_METRIC && complexity != SM_NO_METRIC ? " and " : "",
                        complexity != SM_NO_METRIC ? (const char *)names[complexity] : "");
}

static bool rank_by_training(SmTriage *triage, const SmMetricTable *training,
                             const SmMetricTable *modules, const SmTriageOptions *options,
                             GError **error)
{
    g_auto(SmSample) known = {0};
    if (!sm_triage_sample(training, modules, options, &known, error))
        return false;
    g_auto(SmSample) asked = take_rows(modules, training, options, false);
    triage->risks = sm_classify(options->classifier, &known, &asked, options->seed);
    g_autofree char *rows = sm_text_count(known.rows, "module");
    g_autofree char *faulty = sm_text_count(sm_sample_count(&known, true), "");
    triage->method = g_strdup_printf(
        "Classifier %s, trained on %s (%s faulty by column %s) and %zu of their %u metrics.",
        sm_classifier_names[options->classifier], rows, faulty, training->label, known.columns,
        training->metrics->len);
    return true;
}

static SmVerdicts *judge(const SmMetricTable *table, const double *risks,
                         const SmTriageOptions *options)
{
    g_autofree double *given = g_new(double, table->faults->len);
    g_autofree bool *faulty = g_new(bool, table->faults->len);
    size_t count = 0;
    for (size_t row = 0; row < table->faults->len; row++) {
        const double faults = g_array_index(table->faults, double, row);
        given[count] = risks[row];
        faulty[count] = faults >= (double)options->faulty_from;
        count += is_judged(faults, options);
    }
    SmVerdicts *verdicts = sm_verdicts_new();
    sm_verdicts_add(verdicts, given, faulty, count);
    return verdicts;
}

static int riskiest_first(const void *a, const void *b, void *data)
{
    const double *risks = data;
    return SM_COMPARE(risks[*(const size_t *)b], risks[*(const size_t *)a]);
}

SmTriage *sm_triage(const SmMetricTable *training, const SmMetricTable *modules,
                    const SmTriageOptions *options, GError **error)
{
    if (!check_cut_offs(options, error))
        return NULL;
    g_autoptr(SmTriage) triage = g_new0(SmTriage, 1);
    triage->ranking = g_array_new(false, false, sizeof(size_t));
    if (!training)
        rank_by_size(triage, modules);
    else if (!rank_by_training(triage, training, modules, options, error))
        return NULL;
    for (size_t row = 0; row < modules->names->len; row++)
        g_array_append_val(triage->ranking, row);
    g_array_sort_with_data(triage->ranking, riskiest_first, triage->risks);
    g_autofree double *sizes = rank_untrained(modules, sm_metric_of_size(modules), SM_NO_METRIC);
    triage->verdicts = judge(modules, triage->risks, options);
    triage->size_verdicts = judge(modules, sizes, options);
    return g_steal_pointer(&triage);
}

void sm_triage_free(SmTriage *triage)
{
    if (!triage)
        return;
    g_free(triage->risks);
    g_array_unref(triage->ranking);
    g_free(triage->method);
    sm_verdicts_free(triage->verdicts);
    sm_verdicts_free(triage->size_verdicts);
    g_free(triage);
}
