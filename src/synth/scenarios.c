#include "synth/scenarios.h"
#include "base/limits.h"
#include "read/input.h"
#include "synth/steps.h"
#include "trace/builder.h"

enum { MAX_WAYS = 4096 }; /* of choosing the events of one scenario */

typedef struct {
    SmInput *input;
    SmSteps *steps;
    SmTraceBuilder *builder;
    GString *inputs; /* the scenario's first line */
    size_t line;     /* its number */
    GString *field;
} Reader;

static size_t count_steps(SmSpan line)
{
    size_t count = 1;
    for (size_t i = 0; i < line.length; i++)
        count += line.text[i] == ';';
    return count;
}

/* Pasted text brings no-break and zero-width spaces, which must not make a name another. */
static const char *with_plain_spaces(GString *text)
{
    if (g_str_is_ascii(text->str) || !g_utf8_validate(text->str, -1, NULL))
        return text->str;
    for (char *at = text->str, *next; *at; at = next) {
        next = g_utf8_next_char(at);
        const gunichar character = g_utf8_get_char(at);
        if (g_unichar_isspace(character) || character == 0x200B || character == 0xFEFF)
            memset(at, ' ', (size_t)(next - at));
    }
    return text->str;
}

/* Takes the text of a step off a line. */
static const char *next_field(Reader *reader, SmSpan *line, GError **error)
{
    const SmSpan field = sm_span_trim(sm_span_until(line, ';'));
    if (field.length > SM_MAX_WORD_BYTES) {
        sm_fail(error, SM_ERROR_LIMIT, "it is longer than %zu bytes", SM_MAX_WORD_BYTES);
        return NULL;
    }
    if (strlen(sm_span_assign(reader->field, field)) < field.length) {
        sm_fail(error, SM_ERROR_INPUT, "it holds a NUL byte");
        return NULL;
    }
    return with_plain_spaces(reader->field);
}

static size_t fail_in_step(const Reader *reader, size_t line, size_t step, GError *cause,
                           GError **error)
{
    sm_fail_at(error, sm_input_name(reader->input), line, "step %zu: %s", step, cause->message);
    if (error)
        (*error)->code = cause->code;
    return 0;
}

/* Adds the scenario with its events chosen in one way, and returns how many ways there are;
 * 0 on failure. */
static size_t add_way(Reader *reader, SmSpan outputs, size_t way, GError **error)
{
    const size_t trace = sm_trace_builder_open(reader->builder, reader->line, false, error);
    if (trace == SM_NO_TRACE)
        return 0;
    g_autoptr(GError) cause = NULL;
    SmSpan inputs = sm_span_of(reader->inputs);
    size_t ways = 1;
    for (size_t number = 1, count = count_steps(inputs); number <= count; number++) {
        const char *text = next_field(reader, &inputs, &cause);
        const GPtrArray *choices = text ? sm_steps_inputs(reader->steps, text, &cause) : NULL;
        if (choices && ways * choices->len > MAX_WAYS)
            sm_fail(&cause, SM_ERROR_LIMIT,
                    "the events can be chosen in more than %d ways; "
                    "split the scenario",
                    MAX_WAYS);
        if (!choices || cause)
            return fail_in_step(reader, reader->line, number, cause, error);
        const SmGuardedEvent *input = choices->pdata[way / ways % choices->len];
        ways *= choices->len;
        text = next_field(reader, &outputs, &cause);
        const SmStep *step = text ? sm_steps_step(reader->steps, input, text, &cause) : NULL;
        if (!step)
            return fail_in_step(reader, reader->line + 1, number, cause, error);
        if (!sm_trace_builder_add(reader->builder, trace, step->name, strlen(step->name),
                                  reader->line, SM_NO_TIME, error))
            return 0;
    }
    return ways;
}

static bool read_scenario(Reader *reader, SmSpan inputs, GError **error)
{
    if (inputs.text[0] == '#' || sm_span_starts(inputs, "//"))
        return sm_input_fail(reader->input, error, "a scenario file cannot hold comments");
    sm_span_assign(reader->inputs, inputs);
    reader->line = sm_input_line_number(reader->input);
    const size_t steps = count_steps(inputs);
    SmSpan outputs;
    if (!sm_input_line(reader->input, &outputs))
        return sm_input_fail(reader->input, error,
                             "the file ends before this scenario's line of outputs");
    if (count_steps(outputs) != steps)
        return sm_input_fail(reader->input, error,
                             "the outputs must have as many steps as the inputs on line %zu, "
                             "which is %zu, but have %zu",
                             reader->line, steps, count_steps(outputs));
    size_t ways = 1;
    for (size_t way = 0; way < ways; way++)
        ways = add_way(reader, outputs, way, error);
    return ways > 0;
}

static bool read_file(Reader *reader, const char *path, const SmProgress *progress, GError **error)
{
    g_autoptr(SmInput) input = sm_input_open(path, progress, error);
    if (!input)
        return false;
    reader->input = input;
    reader->line = 0;
    sm_trace_builder_set_file(reader->builder, sm_input_name(input));
    for (SmSpan line; sm_input_filled_line(input, &line);)
        if (!read_scenario(reader, line, error))
            return false;
    return sm_input_finish(input, error) &&
           (reader->line || sm_fail_at(error, sm_input_name(input), 0, "there is no scenario"));
}

SmTraces *sm_scenarios_read(const char *const *paths, const SmProgress *progress, GError **error)
{
    g_autoptr(SmSteps) steps = sm_steps_new();
    g_autoptr(SmTraceBuilder) builder = sm_trace_builder_new();
    g_autoptr(GString) inputs = g_string_new(NULL);
    g_autoptr(GString) field = g_string_new(NULL);
    Reader reader = {.steps = steps, .builder = builder, .inputs = inputs, .field = field};
    for (; *paths; paths++)
        if (!read_file(&reader, *paths, progress, error))
            return NULL;
    return sm_trace_builder_finish(builder, 0, NULL);
}

bool sm_scenarios_recognise(const char *path)
{
    return sm_path_has_extension(path, "sc");
}
