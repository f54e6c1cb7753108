#include "pipeline/decisions.h"
#include "base/error.h"
#include "base/text.h"

static const char *const kind_names[] = {"hide",      "rename", "observer", "set-aside", "example",
                                         "candidate", "rule",   "step",     "state-name"};

SmDecision *sm_decision_add(const SmDecision *log, SmDecisionKind kind, const char *subject,
                            const char *value, bool on)
{
    SmDecision *entry = g_new(SmDecision, 1);
    *entry = (SmDecision){sm_decision_ref(log),
                          kind,
                          sm_text_escape(subject, strlen(subject)),
                          value ? sm_text_escape(value, strlen(value)) : NULL,
                          on,
                          0};
    g_atomic_ref_count_init(&entry->references);
    return entry;
}

SmDecision *sm_decision_ref(const SmDecision *log)
{
    if (log)
        g_atomic_ref_count_inc(&((SmDecision *)log)->references);
    return (SmDecision *)log;
}

/* A loop, because a long log would overflow the stack by recursion. */
void sm_decision_unref(SmDecision *log)
{
    while (log && g_atomic_ref_count_dec(&log->references)) {
        SmDecision *previous = log->previous;
        g_free(log->subject);
        g_free(log->value);
        g_free(log);
        log = previous;
    }
}

const SmDecision *sm_decision_find(const SmDecision *log, SmDecisionKind kind, const char *subject)
{
    while (log && (log->kind != kind || strcmp(log->subject, subject) != 0))
        log = log->previous;
    return log;
}

static GPtrArray *oldest_first(GPtrArray *entries)
{
    for (size_t i = 0; i < entries->len / 2; i++) {
        void *newer = entries->pdata[i];
        entries->pdata[i] = entries->pdata[entries->len - 1 - i];
        entries->pdata[entries->len - 1 - i] = newer;
    }
    return entries;
}

GPtrArray *sm_decisions_in_force(const SmDecision *log, SmDecisionKind kind)
{
    GPtrArray *entries = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (; log; log = log->previous)
        if (log->kind == kind && g_hash_table_add(seen, log->subject))
            g_ptr_array_add(entries, (void *)log);
    return oldest_first(entries);
}

json_t *sm_decisions_to_json(const SmDecision *log)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    for (; log; log = log->previous)
        g_ptr_array_add(entries, (void *)log);
    oldest_first(entries);
    json_t *list = json_array();
    for (size_t i = 0; i < entries->len; i++) {
        const SmDecision *entry = entries->pdata[i];
        json_array_append_new(list, json_pack("{ss ss ss* sb}", "kind", kind_names[entry->kind],
                                              "subject", entry->subject, "value", entry->value,
                                              "on", entry->on));
    }
    return list;
}

bool sm_decisions_from_json(const json_t *json, SmDecision **log, GError **error)
{
    if (!json_is_array(json))
        return sm_fail(error, SM_ERROR_INPUT, "the decisions are not a list");
    g_autoptr(SmDecision) read = NULL;
    for (size_t i = 0; i < json_array_size(json); i++) {
        const char *name, *subject, *value = NULL;
        int on;
        json_error_t fault;
        if (json_unpack_ex(json_array_get(json, i), &fault, 0, "{ss ss s?s sb}", "kind", &name,
                           "subject", &subject, "value", &value, "on", &on) != 0)
            return sm_fail(error, SM_ERROR_INPUT, "decision %zu: %s", i + 1, fault.text);
        size_t kind = 0;
        while (kind < G_N_ELEMENTS(kind_names) && strcmp(kind_names[kind], name) != 0)
            kind++;
        if (kind == G_N_ELEMENTS(kind_names))
            return sm_fail(error, SM_ERROR_INPUT, "decision %zu: unknown kind '%s'", i + 1, name);
        g_autoptr(SmDecision) before = read;
        read = sm_decision_add(before, (SmDecisionKind)kind, subject, value, on);
    }
    *log = g_steal_pointer(&read);
    return true;
}
