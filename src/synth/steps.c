#include "synth/steps.h"
#include "base/text.h"
#include "synth/guard.h"

#define SPACES " \t\v\f\r\n"

struct SmSteps {
    SmBooleans *guards;
    GStringChunk *texts; /* interned, so that equal events are equal pointers */
    GHashTable *inputs;  /* a set of SmGuardedEvent */
    GHashTable *spelled; /* a text as it was written, to its array of SmGuardedEvent */
    GHashTable *steps;   /* by name */
};

static guint input_hash(const void *key)
{
    const SmGuardedEvent *input = key;
    return 31 * g_direct_hash(input->event) + g_direct_hash(input->guard);
}

static gboolean input_equal(const void *left, const void *right)
{
    const SmGuardedEvent *a = left, *b = right;
    return a->event == b->event && a->guard == b->guard;
}

SmSteps *sm_steps_new(void)
{
    SmSteps *steps = g_new(SmSteps, 1);
    steps->guards = sm_booleans_new();
    steps->texts = g_string_chunk_new(4096);
    steps->inputs = g_hash_table_new_full(input_hash, input_equal, g_free, NULL);
    steps->spelled =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    steps->steps = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    return steps;
}

void sm_steps_free(SmSteps *steps)
{
    if (!steps)
        return;
    g_hash_table_unref(steps->steps);
    g_hash_table_unref(steps->spelled);
    g_hash_table_unref(steps->inputs);
    g_string_chunk_free(steps->texts);
    sm_booleans_free(steps->guards);
    g_free(steps);
}

/* Names are parsed again wherever a machine is read, which an escape in one would upset. */
static bool check_printable(const char *text, GError **error)
{
    g_autofree char *plain = g_strdelimit(g_strdup(text), SPACES, ' ');
    g_autofree char *shown = sm_text_escape(plain, strlen(plain));
    return strcmp(plain, shown) == 0 ||
           sm_fail(error, SM_ERROR_INPUT, "\"%.80s\" holds a control character or is not UTF-8",
                   shown);
}

/* The names between separators. A space inside one is refused: it is a forgotten separator. */
static char **split_names(const char *text, const char *separator, const char *kind, GError **error)
{
    g_auto(GStrv) names = g_strsplit(*text ? text : " ", separator, 0);
    for (char **name = names; *name; name++) {
        const char *stray = strpbrk(g_strstrip(*name), SPACES "[](),;|\"\\");
        if (!**name)
            sm_fail(error, SM_ERROR_INPUT, "the name of an %s is missing", kind);
        else if (stray)
            sm_fail(error, SM_ERROR_INPUT, "\"%.80s\" is not one %s: a name cannot hold '%c'",
                    *name, kind, *stray);
        if (!**name || stray)
            return NULL;
    }
    return g_steal_pointer(&names);
}

static bool is_blank(const char *text)
{
    return text[strspn(text, SPACES)] == '\0';
}

/* Cuts "A [guard]" in two, and returns the guard. */
static const char *cut_guard(char *text, GError **error)
{
    char *open = strchr(text, '[');
    if (!open)
        return "1";
    char *close = strchr(open, ']');
    if (!close || !is_blank(close + 1)) {
        sm_fail(error, SM_ERROR_INPUT, "\"%.80s\" needs %s", g_strstrip(text),
                close ? "a ; after its guard" : "a ] after its guard");
        return NULL;
    }
    *open = *close = '\0';
    return open + 1;
}

static SmGuardedEvent *input_of(SmSteps *steps, const char *event, const SmBoolean *guard,
                                const char *spelling)
{
    SmGuardedEvent wanted = {NULL, g_string_chunk_insert_const(steps->texts, event), guard};
    SmGuardedEvent *input = g_hash_table_lookup(steps->inputs, &wanted);
    if (input)
        return input;
    g_autoptr(GString) name = g_string_new(event);
    g_string_append(name, " [");
    for (const char *at = spelling; *at; at++)
        if (!g_ascii_isspace(*at))
            g_string_append_c(name, *at == '!' ? '~' : *at);
    wanted.name = g_string_chunk_insert(steps->texts, g_string_append_c(name, ']')->str);
    input = g_memdup2(&wanted, sizeof wanted);
    g_hash_table_add(steps->inputs, input);
    return input;
}

const GPtrArray *sm_steps_inputs(SmSteps *steps, const char *text, GError **error)
{
    GPtrArray *inputs = g_hash_table_lookup(steps->spelled, text);
    if (inputs)
        return inputs;
    g_autofree char *head = g_strdup(text);
    const char *spelling = check_printable(text, error) ? cut_guard(head, error) : NULL;
    g_auto(GStrv) events = spelling ? split_names(head, "|", "event", error) : NULL;
    const SmBoolean *guard = events ? sm_guard_parse(steps->guards, spelling, error) : NULL;
    if (!guard)
        return NULL;
    inputs = g_ptr_array_new();
    for (char **event = events; *event; event++)
        g_ptr_array_add(inputs, input_of(steps, *event, guard, spelling));
    g_hash_table_insert(steps->spelled, g_strdup(text), inputs);
    return inputs;
}

const SmStep *sm_steps_step(SmSteps *steps, const SmGuardedEvent *input, const char *actions,
                            GError **error)
{
    g_auto(GStrv) names =
        is_blank(actions) ? g_new0(char *, 1) : split_names(actions, ",", "action", error);
    if (!names)
        return NULL;
    g_autofree char *list = g_strjoinv(", ", names);
    g_autofree char *name = g_strconcat(input->name, " (", list, ")", NULL);
    SmStep *step = g_hash_table_lookup(steps->steps, name);
    if (!step && check_printable(list, error)) {
        char *kept = g_string_chunk_insert(steps->texts, name);
        step = g_new(SmStep, 1);
        *step = (SmStep){kept, input, kept + strlen(input->name) + 1};
        g_hash_table_insert(steps->steps, kept, step);
    }
    return step;
}

static const SmStep *step_named(SmSteps *steps, const char *name, GError **error)
{
    g_autofree char *text = g_strchomp(g_strdup(name));
    char *open = strrchr(text, '(');
    const GPtrArray *inputs = NULL;
    if (open && g_str_has_suffix(text, ")")) {
        text[strlen(text) - 1] = '\0';
        *open = '\0';
        if (!(inputs = sm_steps_inputs(steps, text, error)))
            return NULL;
    }
    if (inputs && inputs->len == 1)
        return sm_steps_step(steps, inputs->pdata[0], open + 1, error);
    sm_fail(error, SM_ERROR_INPUT, "\"%.80s\" is not of the form EVENT [GUARD] (ACTIONS)", name);
    return NULL;
}

GPtrArray *sm_steps_of_events(SmSteps *steps, const SmEvents *events, GError **error)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (size_t event = 0; event < sm_events_count(events); event++) {
        const SmStep *step = step_named(steps, sm_events_name(events, (SmEvent)event), error);
        if (!step)
            return NULL;
        g_ptr_array_add(list, (void *)step);
    }
    return g_steal_pointer(&list);
}

static bool clash(SmSteps *steps, const SmStep *a, const SmStep *b)
{
    if (a->input == b->input)
        return a != b;
    return a->input->event == b->input->event &&
           sm_boolean_overlap(steps->guards, a->input->guard, b->input->guard);
}

bool *sm_steps_clashes(SmSteps *steps, const GPtrArray *list, GError **error)
{
    const size_t count = list->len;
    g_autofree bool *matrix = g_new0(bool, count *count + 1);
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < a; b++)
            if (clash(steps, list->pdata[a], list->pdata[b]))
                matrix[a * count + b] = matrix[b * count + a] = true;
    return sm_booleans_check(steps->guards, error) ? g_steal_pointer(&matrix) : NULL;
}
