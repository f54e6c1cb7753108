/* The one format that holds all of a model: counts, rules and their evidence. */
#include "base/text.h"
#include "model/codecs.h"
#include "model/draft.h"
#include "read/input.h"
#include <math.h>

#define FORMAT "specmine-model"
enum { FORMAT_VERSION = 1 };

static json_t *rule_to_json(const SmRule *rule)
{
    const SmEvidence *evidence = &rule->evidence;
    g_autofree char *ltl = sm_rule_ltl(rule);
    return json_pack("{ss ss ss sI sI sf sb sb ss* ss*}", "text", rule->text, "ltl", ltl, "origin",
                     sm_rule_origin_name(rule->origin), "support", (json_int_t)evidence->support,
                     "exceptions", (json_int_t)evidence->exceptions, "strength",
                     isfinite(evidence->strength) ? evidence->strength : 0, "significant",
                     evidence->significant, "vacuous", evidence->vacuous, "sentence",
                     rule->sentence, "source", rule->source);
}

static json_t *rules_to_json(const GPtrArray *rules)
{
    json_t *list = json_array();
    for (size_t i = 0; i < rules->len; i++)
        json_array_append_new(list, rule_to_json(rules->pdata[i]));
    return list;
}

json_t *sm_model_to_json(const SmModel *model)
{
    const SmAutomaton *automaton = model->automaton;
    const SmEvents *alphabet = sm_automaton_events(automaton);
    json_t *events = json_array(), *states = json_array(), *transitions = json_array();
    for (SmEvent event = 0; event < sm_events_count(alphabet); event++)
        json_array_append_new(events, json_string(sm_events_name(alphabet, event)));
    for (SmState state = 0; state < sm_automaton_size(automaton); state++)
        json_array_append_new(
            states, json_pack("{ss sb sb}", "name", sm_automaton_state_name(automaton, state),
                              "start", sm_automaton_is_start(automaton, state), "accepting",
                              sm_automaton_is_accepting(automaton, state)));
    const SmEdges edges = sm_automaton_edges(automaton);
    for (size_t i = 0; i < edges.count; i++) {
        const SmEdge edge = edges.items[i];
        json_array_append_new(
            transitions,
            json_pack("{ss ss sO sI}", "from", sm_automaton_state_name(automaton, edge.source),
                      "to", sm_automaton_state_name(automaton, edge.target), "event",
                      json_array_get(events, edge.event), "count", (json_int_t)edge.count));
    }
    return json_pack("{ss si so so so so so}", "format", FORMAT, "version", FORMAT_VERSION,
                     "events", events, "states", states, "transitions", transitions, "side_rules",
                     rules_to_json(model->side_rules), "rules", rules_to_json(model->rules));
}

static int append_bytes(const char *bytes, size_t length, void *text)
{
    g_string_append_len(text, bytes, (gssize)length);
    return 0;
}

GString *sm_model_to_json_text(const SmModel *model, G_GNUC_UNUSED GError **error)
{
    g_autoptr(json_t) json = sm_model_to_json(model);
    GString *text = g_string_new(NULL);
    json_dump_callback(json, append_bytes, text, JSON_INDENT(1));
    return g_string_append_c(text, '\n');
}

static bool unpack(const json_t *json, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_error_t problem;
    const int status = json_vunpack_ex((json_t *)json, &problem, 0, format, arguments);
    va_end(arguments);
    return status == 0 || sm_fail(error, SM_ERROR_INPUT, "%s", problem.text);
}

/* Their errors lack the place, which read_list() adds. */
typedef bool (*ItemReader)(const json_t *item, void *target, GError **error);

static bool read_event(const json_t *item, void *target, GError **error)
{
    const SmDraft *draft = target;
    const char *name;
    return unpack(item, error, "s", &name) &&
           sm_events_intern(draft->events, name, strlen(name), error) != SM_NO_EVENT;
}

static bool read_state(const json_t *item, void *target, GError **error)
{
    SmDraft *draft = target;
    const char *name;
    int start = false, accepting = false;
    if (!unpack(item, error, "{ss s?b s?b}", "name", &name, "start", &start, "accepting",
                &accepting))
        return false;
    const size_t known = g_hash_table_size(draft->states);
    const SmState state = sm_draft_state(draft, sm_span(name), 0, error);
    if (state == SM_NO_STATE)
        return false;
    sm_automaton_builder_set_start(draft->builder, state, start);
    sm_automaton_builder_set_accepting(draft->builder, state, accepting);
    return state == known || sm_fail(error, SM_ERROR_INPUT, "\"%.60s\" is listed twice", name);
}

static bool find_state(SmDraft *draft, const char *name, SmState *state, GError **error)
{
    const size_t known = g_hash_table_size(draft->states);
    *state = sm_draft_state(draft, sm_span(name), 0, NULL);
    return *state < known || sm_fail(error, SM_ERROR_INPUT, "there is no state \"%.60s\"", name);
}

static bool read_transition(const json_t *item, void *target, GError **error)
{
    SmDraft *draft = target;
    const char *from, *to, *event;
    json_int_t count = 0;
    SmEdge edge;
    if (!unpack(item, error, "{ss ss ss s?I}", "from", &from, "to", &to, "event", &event, "count",
                &count) ||
        !find_state(draft, from, &edge.source, error) ||
        !find_state(draft, to, &edge.target, error) ||
        (edge.event = sm_events_intern(draft->events, event, strlen(event), error)) == SM_NO_EVENT)
        return false;
    if (count < 0 || count > UINT32_MAX)
        return sm_fail(error, SM_ERROR_INPUT, "the count is out of range");
    edge.count = (uint32_t)count;
    sm_automaton_builder_add_edge(draft->builder, edge);
    return true;
}

static char *escaped(const char *text)
{
    return text ? sm_text_escape(text, strlen(text)) : NULL;
}

static bool read_rule(const json_t *item, void *rules, GError **error)
{
    const char *text, *origin = "typed", *sentence = NULL, *source = NULL;
    json_int_t support = 0, exceptions = 0;
    double strength = 0;
    int significant = false, vacuous = false;
    if (!unpack(item, error, "{ss s?s s?I s?I s?F s?b s?b s?s s?s}", "text", &text, "origin",
                &origin, "support", &support, "exceptions", &exceptions, "strength", &strength,
                "significant", &significant, "vacuous", &vacuous, "sentence", &sentence, "source",
                &source))
        return false;
    g_autofree char *safe_text = escaped(text);
    SmRule *rule = sm_rule_parse(safe_text, NULL, error);
    if (!rule)
        return false;
    for (SmRuleOrigin known = SM_RULE_MINED; known <= SM_RULE_DOCUMENTED; known++)
        if (strcmp(origin, sm_rule_origin_name(known)) == 0)
            rule->origin = known;
    rule->evidence = (SmEvidence){(size_t)MAX(support, 0), (size_t)MAX(exceptions, 0), strength,
                                  significant, vacuous};
    rule->sentence = escaped(sentence);
    rule->source = escaped(source);
    g_ptr_array_add(rules, rule);
    return true;
}

static bool read_list(const json_t *json, const char *key, ItemReader read_item, void *target,
                      const char *file, GError **error)
{
    const json_t *list = json_object_get(json, key);
    if (list && !json_is_array(list))
        return sm_fail_at(error, file, 0, "\"%s\" must be a list", key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        g_autoptr(GError) cause = NULL;
        if (!read_item(json_array_get(list, i), target, &cause))
            return sm_fail_at(error, file, 0, "%s[%zu]: %s", key, i, cause->message);
    }
    return true;
}

static bool check_version(const json_t *json, const char *file, GError **error)
{
    if (g_strcmp0(json_string_value(json_object_get(json, "format")), FORMAT) != 0)
        return sm_fail_at(error, file, 0, "not a model: it lacks \"format\": \"" FORMAT "\"");
    if (json_integer_value(json_object_get(json, "version")) != FORMAT_VERSION)
        return sm_fail_at(error, file, 0, "this release reads only models of \"version\": %d",
                          FORMAT_VERSION);
    return (json_object_get(json, "states") && json_object_get(json, "transitions")) ||
           sm_fail_at(error, file, 0, "a model needs \"states\" and \"transitions\"");
}

SmModel *sm_model_from_json(const json_t *json, const char *file, GError **error)
{
    g_auto(SmDraft) draft = sm_draft(file);
    g_autoptr(GPtrArray) side_rules = sm_rule_list_new();
    g_autoptr(GPtrArray) rules = sm_rule_list_new();
    const bool read = check_version(json, file, error) &&
                      read_list(json, "events", read_event, &draft, file, error) &&
                      read_list(json, "states", read_state, &draft, file, error) &&
                      read_list(json, "transitions", read_transition, &draft, file, error) &&
                      read_list(json, "side_rules", read_rule, side_rules, file, error) &&
                      read_list(json, "rules", read_rule, rules, file, error);
    return read ? sm_draft_finish(&draft, side_rules, rules) : NULL;
}

json_t *sm_json_read(const char *path, GError **error)
{
    g_autoptr(GString) text = sm_input_load(path, error);
    if (!text || !sm_check_json_size(sm_span_of(text), path, 1, error))
        return NULL;
    json_error_t problem;
    json_t *json = json_loadb(text->str, text->len, JSON_REJECT_DUPLICATES, &problem);
    if (!json)
        sm_fail_at(error, path, (size_t)MAX(problem.line, 0), "%s",
                   *problem.text ? problem.text : "too large for the memory");
    return json;
}

SmModel *sm_json_load(const char *path, GError **error)
{
    g_autoptr(json_t) json = sm_json_read(path, error);
    return json ? sm_model_from_json(json, path, error) : NULL;
}
