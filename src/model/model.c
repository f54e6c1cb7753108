#include "model/model.h"
#include "automaton/transform.h"
#include "rules/monitor.h"

enum { MAX_FLAT_STATES = 50000 };

static GPtrArray *copy_rules(const GPtrArray *rules)
{
    GPtrArray *copy = sm_rule_list_new();
    for (size_t i = 0; rules && i < rules->len; i++)
        g_ptr_array_add(copy, sm_rule_ref(rules->pdata[i]));
    return copy;
}

SmModel *sm_model_new(const SmAutomaton *automaton, const GPtrArray *side_rules,
                      const GPtrArray *rules)
{
    SmModel *model = g_atomic_rc_box_new(SmModel);
    *model = (SmModel){sm_automaton_ref(automaton), copy_rules(side_rules), copy_rules(rules)};
    return model;
}

SmModel *sm_model_ref(const SmModel *model)
{
    return g_atomic_rc_box_acquire((SmModel *)model);
}

static void clear_model(void *data)
{
    SmModel *model = data;
    sm_automaton_unref(model->automaton);
    g_ptr_array_unref(model->side_rules);
    g_ptr_array_unref(model->rules);
}

void sm_model_unref(SmModel *model)
{
    if (model)
        g_atomic_rc_box_release_full(model, clear_model);
}

SmAutomaton *sm_model_flatten(const SmModel *model, GError **error)
{
    SmAutomaton *flat = sm_automaton_ref(model->automaton);
    for (size_t i = 0; flat && i < model->side_rules->len; i++) {
        g_autoptr(SmAutomaton) product =
            sm_rule_enforce(model->side_rules->pdata[i], flat, SM_PARTIAL_NONE);
        sm_automaton_unref(flat);
        flat = sm_automaton_size(product) <= MAX_FLAT_STATES
                   ? sm_automaton_minimise(product, MAX_FLAT_STATES)
                   : NULL;
    }
    if (!flat)
        sm_fail(error, SM_ERROR_LIMIT,
                "the model's %u side rules multiply to more than %d states; keep it as .json, "
                "which holds them apart",
                model->side_rules->len, MAX_FLAT_STATES);
    return flat;
}
