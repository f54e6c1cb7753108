#include "refine/step.h"
#include "base/shared.h"

SmStep *sm_step_new(SmStep step)
{
    return g_atomic_rc_box_dup(sizeof step, &step);
}

static void clear_step(void *data)
{
    SmStep *step = data;
    g_free(step->key);
    g_free(step->summary);
    g_clear_pointer(&step->rule, sm_rule_unref);
    g_clear_pointer(&step->counterexample, sm_counterexample_free);
    sm_automaton_unref(step->after.automaton);
}

SM_DEFINE_SHARED(SmStep, sm_step, clear_step)

GPtrArray *sm_step_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)sm_step_unref);
}
