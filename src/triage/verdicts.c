#include "triage/verdicts.h"
#include "base/numeric.h"
#include <math.h>

struct SmVerdicts {
    GArray *sound, *faulty; /* risks, ascending */
};

SmVerdicts *sm_verdicts_new(void)
{
    SmVerdicts *verdicts = g_new(SmVerdicts, 1);
    verdicts->sound = g_array_new(false, false, sizeof(double));
    verdicts->faulty = g_array_new(false, false, sizeof(double));
    return verdicts;
}

void sm_verdicts_free(SmVerdicts *verdicts)
{
    if (!verdicts)
        return;
    g_array_unref(verdicts->sound);
    g_array_unref(verdicts->faulty);
    g_free(verdicts);
}

static int compare_risks(const void *a, const void *b)
{
    return SM_COMPARE(*(const double *)a, *(const double *)b);
}

void sm_verdicts_add(SmVerdicts *verdicts, const double *risks, const bool *faulty, size_t count)
{
    for (size_t i = 0; i < count; i++)
        g_array_append_vals(faulty[i] ? verdicts->faulty : verdicts->sound, &risks[i], 1);
    g_array_sort(verdicts->sound, compare_risks);
    g_array_sort(verdicts->faulty, compare_risks);
}

static double share_below(const GArray *risks, double threshold)
{
    size_t low = 0, high = risks->len;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (g_array_index(risks, double, middle) < threshold)
            low = middle + 1;
        else
            high = middle;
    }
    return risks->len ? sm_share(low, risks->len) : NAN;
}

SmErrors sm_verdicts_errors(const SmVerdicts *verdicts, double threshold)
{
    return (SmErrors){1 - share_below(verdicts->sound, threshold),
                      share_below(verdicts->faulty, threshold)};
}

double sm_verdicts_auc(const SmVerdicts *verdicts)
{
    double sum = 0;
    for (size_t i = 0; i < verdicts->faulty->len; i++) {
        const double risk = g_array_index(verdicts->faulty, double, i);
        sum += share_below(verdicts->sound, risk) +
               share_below(verdicts->sound, nextafter(risk, INFINITY));
    }
    return verdicts->faulty->len ? sum / 2 / verdicts->faulty->len : NAN;
}
