#include "rules/tree_steps.h"

enum { SAMPLE_STEPS = 3000 };

static void sort_steps(SmTreeSteps *self, const SmCoding *coding)
{
    const SmTree *tree = coding->tree;
    const uint16_t end = (uint16_t)(coding->symbols - 1);
    uint32_t *first = self->first = g_new0(uint32_t, coding->symbols + 2);
    for (SmNode node = 0; node < tree->size; node++) {
        first[(node ? tree->label[node] : 0) + 2] += node > 0;
        first[end + 2] += coding->end_weight[node] > 0;
    }
    for (size_t symbol = 0; symbol < coding->symbols; symbol++)
        first[symbol + 2] += first[symbol + 1];
    self->all = g_array_set_size(g_array_new(false, false, sizeof(SmTreeStep)), first[end + 2]);
    SmTreeStep *steps = &g_array_index(self->all, SmTreeStep, 0);
    for (SmNode node = 0; node < tree->size; node++) {
        if (node)
            steps[first[tree->label[node] + 1]++] =
                (SmTreeStep){tree->parent[node], coding->step_weight[node], tree->label[node]};
        if (coding->end_weight[node] > 0)
            steps[first[end + 1]++] = (SmTreeStep){node, coding->end_weight[node], end};
    }
}

/* Every so much weight, the step at hand stands for all since the last. */
static void sample_steps(SmTreeSteps *self, const SmCoding *coding)
{
    const double stride = coding->total / SAMPLE_STEPS;
    self->sample = g_array_new(false, false, sizeof(SmTreeStep));
    double owed = 0;
    for (size_t i = 0; i < self->all->len; i++) {
        SmTreeStep step = g_array_index(self->all, SmTreeStep, i);
        owed += step.weight;
        if (owed >= stride) {
            step.weight = (float)owed;
            g_array_append_val(self->sample, step);
            owed = 0;
        }
    }
}

SmTreeSteps sm_tree_steps_new(const SmCoding *coding)
{
    SmTreeSteps steps;
    sort_steps(&steps, coding);
    sample_steps(&steps, coding);
    return steps;
}

void sm_tree_steps_clear(SmTreeSteps *steps)
{
    g_array_unref(steps->all);
    g_array_unref(steps->sample);
    g_free(steps->first);
}
