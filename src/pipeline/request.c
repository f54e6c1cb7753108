#include "pipeline/request.h"

const SmMineOptions sm_mine_defaults = {
    .min_points = 5, .seed = 1, .rounds = 1000, .max_states = 25};

SmRequest *sm_request_new(const SmTraces *traces, const SmMineOptions *options)
{
    return sm_request_copy(&(SmRequest){.traces = (SmTraces *)traces, .options = *options});
}

SmRequest *sm_request_copy(const SmRequest *request)
{
    if (request->traces)
        sm_traces_ref(request->traces);
    sm_decision_ref(request->decisions);
    if (request->reference)
        sm_automaton_ref(request->reference);
    if (request->documented)
        g_ptr_array_ref(request->documented);
    if (request->known_observers)
        g_hash_table_ref(request->known_observers);
    if (request->notes)
        g_ptr_array_ref(request->notes);
    return g_memdup2(request, sizeof *request);
}

void sm_request_free(SmRequest *request)
{
    g_clear_pointer(&request->traces, sm_traces_unref);
    sm_decision_unref(request->decisions);
    g_clear_pointer(&request->reference, sm_automaton_unref);
    g_clear_pointer(&request->documented, g_ptr_array_unref);
    g_clear_pointer(&request->known_observers, g_hash_table_unref);
    g_clear_pointer(&request->notes, g_ptr_array_unref);
    g_free(request);
}

void sm_request_decide(SmRequest *request, SmDecisionKind kind, const char *subject,
                       const char *value, bool on)
{
    g_autoptr(SmDecision) before = request->decisions;
    request->decisions = sm_decision_add(before, kind, subject, value, on);
}
