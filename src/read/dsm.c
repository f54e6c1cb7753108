/* One trace a line, between DSM's markers or without them. */
#include "read/dsm.h"
#include "read/reader.h"

#define START "<START>"
#define END "<END>"

static bool is_comment(SmSpan line)
{
    return sm_span_is(sm_span_word(&line), "#");
}

static bool is_marked(SmSpan line)
{
    return sm_span_is(sm_span_word(&line), START);
}

static bool read_words(SmReader *reader, SmSpan words, GError **error)
{
    const size_t line = sm_input_line_number(reader->input);
    const size_t trace = sm_reader_open(reader, line, false, error);
    if (trace == SM_NO_TRACE)
        return false;
    for (SmSpan word; (word = sm_span_word(&words)).length;) {
        if (word.text[0] == '<' && (sm_span_is(word, START) || sm_span_is(word, END)))
            return sm_input_fail(reader->input, error,
                                 "%.*s is out of place; write one trace a line, as " START
                                 " a b " END,
                                 SM_SPAN_SHOWN(word));
        if (!sm_reader_add(reader, trace, word, line, error))
            return false;
    }
    return true;
}

static bool read_marked(SmReader *reader, SmSpan line, GError **error)
{
    if (!is_marked(line))
        return sm_input_fail(
            reader->input, error, "the line does not begin with " START " and a space%s",
            sm_span_find(line, SM_NO_BREAK_SPACE) ? "; it has no-break spaces" : "");
    if (!sm_span_ends(line, " " END) && !sm_span_ends(line, "\t" END))
        return sm_input_fail(reader->input, error,
                             "the line does not end with " END "; is the file truncated?");
    line.length -= strlen(END);
    return read_words(reader, sm_span_from(line, strlen(START)), error);
}

static bool read_dsm(SmReader *reader, GError **error)
{
    for (SmSpan line; sm_input_filled_line(reader->input, &line);) {
        if (line.text[0] == '#')
            continue;
        const bool is_title = reader->opened_traces == reader->earlier_traces && !is_marked(line) &&
                              !sm_span_ends(line, END);
        if (is_title)
            sm_reader_skip(reader, sm_input_line_number(reader->input));
        else if (!read_marked(reader, line, error))
            return false;
    }
    return true;
}

static bool read_plain(SmReader *reader, GError **error)
{
    for (SmSpan line; sm_input_filled_line(reader->input, &line);)
        if (!reader->options->format && (sm_span_is(line, "--") || sm_span_is(line, "..")))
            return sm_input_fail(
                reader->input, error,
                "this line is a separator of Texada's; add --format texada or --format plain");
        else if (!is_comment(line) && !(is_marked(line) ? read_marked(reader, line, error)
                                                        : read_words(reader, line, error)))
            return false;
    return true;
}

static bool recognises_dsm(const SmInput *input)
{
    return sm_head_count(input, is_marked) > 0;
}

const SmFormat sm_dsm_format = {.name = "dsm", .recognises = recognises_dsm, .read = read_dsm};
const SmFormat sm_plain_format = {.name = "plain", .extensions = "traces", .read = read_plain};

GString *sm_traces_to_dsm(const SmTraces *traces, GError **error)
{
    const SmEvents *events = sm_traces_events(traces);
    for (SmEvent event = 0; event < sm_events_count(events); event++) {
        const char *name = sm_events_name(events, event);
        if (strchr(name, ' ') || strcmp(name, START) == 0 || strcmp(name, END) == 0) {
            sm_fail(error, SM_ERROR_OUTPUT, "a file of traces cannot hold the event \"%s\"", name);
            return NULL;
        }
    }
    GString *text = g_string_new(NULL);
    for (size_t trace = 0; trace < sm_traces_count(traces); trace++) {
        if (sm_traces_is_negative(traces, trace))
            continue;
        const SmWord word = sm_traces_word(traces, trace);
        g_string_append(text, START " ");
        for (size_t i = 0; i < word.length; i++) {
            g_string_append(text, sm_events_name(events, word.events[i]));
            g_string_append_c(text, ' ');
        }
        g_string_append(text, END "\n");
    }
    return text;
}
