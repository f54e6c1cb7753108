/* A request as JSON, for what came from a pipe, a recording, a challenge or a document. */
#include "base/text.h"
#include "mining.h"
#include "model/formats.h"
#include "part.h"
#include "trace/builder.h"
#include "workspace.h"

static json_t *trace_to_json(const SmTraces *traces, size_t trace)
{
    const SmWord word = sm_traces_word(traces, trace);
    const SmPlace start = sm_traces_place(traces, trace, 0);
    g_autofree char *text = sm_word_text(sm_traces_events(traces), word);
    json_t *lines = json_array();
    const bool on_one_line = sm_traces_place(traces, trace, word.length).line == start.line;
    for (size_t i = 0; i < (on_one_line ? 1 : word.length); i++)
        json_array_append_new(lines, sm_json_size(sm_traces_place(traces, trace, i).line));
    return json_pack("{ss ss? so ss* sb}", "events", text, "file", start.file, "lines", lines,
                     "case", sm_traces_name(traces, trace), "negative",
                     sm_traces_is_negative(traces, trace));
}

static json_t *observers_to_json(GHashTable *known)
{
    json_t *json = json_object();
    g_autoptr(GList) calls = g_list_sort(g_hash_table_get_keys(known), (GCompareFunc)strcmp);
    for (const GList *call = calls; call; call = call->next)
        json_object_set_new(json, call->data, json_boolean(g_hash_table_lookup(known, call->data)));
    return json;
}

static json_t *documented_to_json(const GPtrArray *rules)
{
    json_t *json = json_array();
    for (size_t i = 0; i < rules->len; i++) {
        const SmRule *rule = rules->pdata[i];
        json_array_append_new(json, json_pack("{ss ss* ss*}", "rule", rule->text, "sentence",
                                              rule->sentence, "source", rule->source));
    }
    return json;
}

static json_t *notes_to_json(const GPtrArray *notes)
{
    json_t *json = json_array();
    for (size_t i = 0; notes && i < notes->len; i++)
        json_array_append_new(json, json_string(notes->pdata[i]));
    return json;
}

json_t *additions_to_json(const SmRequest *request)
{
    return json_pack("{so so* so*}", "notes", notes_to_json(request->notes), "observers",
                     request->known_observers ? observers_to_json(request->known_observers) : NULL,
                     "documented",
                     request->documented ? documented_to_json(request->documented) : NULL);
}

json_t *request_to_json(const SmRequest *request)
{
    json_t *traces = json_array();
    for (size_t trace = 0; trace < sm_traces_count(request->traces); trace++)
        json_array_append_new(traces, trace_to_json(request->traces, trace));
    g_autoptr(SmModel) reference =
        request->reference ? sm_model_new(request->reference, NULL, NULL) : NULL;
    json_t *json = additions_to_json(request);
    if (reference)
        json_object_set_new(json, "reference", sm_model_to_json(reference));
    json_object_set_new(json, "traces", traces);
    return json;
}

static size_t line_at(const json_t *lines, size_t position)
{
    const json_t *line = json_array_get(lines, position < json_array_size(lines) ? position : 0);
    return (size_t)CLAMP(json_integer_value(line), 0, INT32_MAX);
}

static bool add_trace(SmTraceBuilder *builder, json_t *json, GError **error)
{
    const char *text, *name = NULL;
    json_t *file, *lines;
    int negative;
    if (json_unpack(json, "{ss so so s?s sb}", "events", &text, "file", &file, "lines", &lines,
                    "case", &name, "negative", &negative) != 0)
        return sm_fail(error, SM_ERROR_INPUT, "a trace is damaged");
    g_autoptr(GArray) tokens = sm_text_tokens(text, error);
    if (!tokens)
        return false;
    sm_trace_builder_set_file(builder, json_is_string(file) ? json_string_value(file) : "");
    sm_trace_builder_close_cases(builder);
    const size_t line = line_at(lines, 0);
    const size_t trace =
        name ? sm_trace_builder_case(builder, name, strlen(name), line, negative, error)
             : sm_trace_builder_open(builder, line, negative, error);
    for (size_t i = 0; trace != SM_NO_TRACE && i < tokens->len; i++) {
        const char *event = g_array_index(tokens, SmToken, i).text;
        if (!sm_trace_builder_add(builder, trace, event, strlen(event), line_at(lines, i),
                                  SM_NO_TIME, error))
            return false;
    }
    return trace != SM_NO_TRACE;
}

static SmTraces *traces_from_json(const json_t *json, GError **error)
{
    g_autoptr(SmTraceBuilder) builder = sm_trace_builder_new();
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!add_trace(builder, json_array_get(json, i), error))
            return NULL;
    return sm_trace_builder_finish(builder, 0, NULL);
}

static GHashTable *observers_from_json(json_t *json)
{
    GHashTable *known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (void *each = json_object_iter(json); each; each = json_object_iter_next(json, each))
        g_hash_table_insert(known, g_strdup(json_object_iter_key(each)),
                            GINT_TO_POINTER(json_is_true(json_object_iter_value(each))));
    return known;
}

static GPtrArray *notes_from_json(const json_t *json)
{
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < json_array_size(json); i++)
        if (json_is_string(json_array_get(json, i)))
            g_ptr_array_add(notes, g_strdup(json_string_value(json_array_get(json, i))));
    return notes;
}

static bool add_documented(SmRequest *request, const json_t *json, GError **error)
{
    request->documented = sm_rule_list_new();
    for (size_t i = 0; i < json_array_size(json); i++) {
        const char *text = "", *sentence = NULL, *source = NULL;
        json_unpack(json_array_get(json, i), "{ss s?s s?s}", "rule", &text, "sentence", &sentence,
                    "source", &source);
        SmRule *rule = sm_rule_parse(text, NULL, error);
        if (!rule)
            return false;
        rule->origin = SM_RULE_DOCUMENTED;
        rule->sentence = g_strdup(sentence);
        rule->source = g_strdup(source);
        g_ptr_array_add(request->documented, rule);
    }
    return true;
}

bool additions_from_json(SmRequest *request, const json_t *json, GError **error)
{
    g_clear_pointer(&request->notes, g_ptr_array_unref);
    request->notes = notes_from_json(json_object_get(json, "notes"));
    json_t *observers = json_object_get(json, "observers");
    if (observers)
        request->known_observers = observers_from_json(observers);
    const json_t *documented = json_object_get(json, "documented");
    return !documented || add_documented(request, documented, error);
}

static bool add_rest(SmRequest *request, const json_t *json, const Settings *settings,
                     GError **error)
{
    /* With the parts' settings at their defaults, this adds a learner and starts nothing. */
    for (const Part *const *part = parts; *part; part++)
        if ((*part)->prepare && !(*part)->prepare(request, settings, NULL, error))
            return false;
    if (!additions_from_json(request, json, error))
        return false;
    const json_t *reference = json_object_get(json, "reference");
    g_autoptr(SmModel) model = reference ? sm_model_from_json(reference, "reference", error) : NULL;
    request->reference = model ? sm_automaton_ref(model->automaton) : NULL;
    return model || !reference;
}

SmRequest *request_from_json(const json_t *json, const Settings *settings, const char *file,
                             GError **error)
{
    g_autoptr(SmTraces) traces = traces_from_json(json_object_get(json, "traces"), error);
    g_autoptr(SmRequest) request =
        traces ? sm_request_new(traces, settings_values(settings, &mining_settings)) : NULL;
    if (request && add_rest(request, json, settings, error))
        return g_steal_pointer(&request);
    g_prefix_error(error, "%s: ", file);
    return NULL;
}
