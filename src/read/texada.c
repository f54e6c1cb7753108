/* One event a line; "--" ends a trace, and ".." a group of lines that hold at one moment. */
#include "base/limits.h"
#include "base/text.h"
#include "read/regex.h"

typedef struct {
    SmReader *reader;
    size_t trace;
    GPtrArray *group; /* the open group's lines; NULL in a file without groups */
    size_t group_line, group_bytes;
} Texada;

static bool ends_trace(SmSpan line)
{
    return sm_span_is(line, "--");
}

static bool ends_group(SmSpan line)
{
    return sm_span_is(line, "..");
}

static bool recognises(const SmInput *input)
{
    return sm_head_count(input, ends_trace) || sm_head_count(input, ends_group);
}

static bool add_event(Texada *texada, SmSpan name, size_t line, GError **error)
{
    if (texada->trace == SM_NO_TRACE)
        texada->trace = sm_reader_open(texada->reader, line, false, error);
    return texada->trace != SM_NO_TRACE &&
           sm_reader_add(texada->reader, texada->trace, name, line, error);
}

/* A group is a set, so its name has the lines in order, each once. */
static bool close_group(Texada *texada, GError **error)
{
    GPtrArray *group = texada->group;
    if (!group || !group->len)
        return true;
    g_ptr_array_sort(group, sm_text_compare_entries);
    g_autoptr(GString) name = g_string_new(group->pdata[0]);
    for (size_t i = 1; i < group->len; i++)
        if (strcmp(group->pdata[i], group->pdata[i - 1]) != 0)
            g_string_append(g_string_append(name, " & "), group->pdata[i]);
    g_ptr_array_set_size(group, 0);
    texada->group_bytes = 0;
    return add_event(texada, sm_span_of(name), texada->group_line, error);
}

static bool read_line(Texada *texada, SmSpan line, GError **error)
{
    const SmInput *input = texada->reader->input;
    if (ends_group(line))
        return texada->group ? close_group(texada, error)
                             : sm_input_fail(input, error,
                                             "\"..\" ends a group, but the file's first 64 KiB "
                                             "have none; end their events with \"..\" too");
    if (!texada->group)
        return add_event(texada, line, sm_input_line_number(input), error);
    if (!texada->group->len)
        texada->group_line = sm_input_line_number(input);
    texada->group_bytes += line.length;
    if (texada->group_bytes > SM_MAX_WORD_BYTES)
        return sm_input_refuse(input, error, SM_MAX_WORD_BYTES >> 20, "MiB in one group of lines");
    g_ptr_array_add(texada->group, sm_text_escape(line.text, line.length));
    return true;
}

static bool read_texada(SmReader *reader, GError **error)
{
    const char *expression = reader->options->separator;
    g_autoptr(GRegex) separator =
        expression ? sm_regex_new("--separator", expression, error) : NULL;
    if (expression && !separator)
        return false;
    g_autoptr(GPtrArray) group =
        sm_head_count(reader->input, ends_group) ? g_ptr_array_new_with_free_func(g_free) : NULL;
    g_autoptr(GString) scratch = g_string_new(NULL);
    Texada texada = {.reader = reader, .trace = SM_NO_TRACE, .group = group};
    bool separated = false;
    for (SmSpan line; (separator ? sm_input_line : sm_input_filled_line)(reader->input, &line);) {
        SmMatch separates = ends_trace(line) ? SM_MATCH_FOUND : SM_MATCH_NONE;
        if (separator)
            separates = sm_regex_match(separator, sm_regex_subject(line, scratch), reader->input,
                                       NULL, error);
        line = sm_span_trim(line);
        if (separates == SM_MATCH_FOUND && close_group(&texada, error)) {
            texada.trace = SM_NO_TRACE;
            separated = true;
        } else if (separates != SM_MATCH_NONE ||
                   (line.length && !read_line(&texada, line, error))) {
            return false;
        }
    }
    if (!separated)
        sm_reader_note(reader, "read as one trace with an event a line; --separator cuts it, and "
                               "--format plain makes each line a trace");
    return close_group(&texada, error);
}

const SmFormat sm_texada_format = {.name = "texada", .recognises = recognises, .read = read_texada};
