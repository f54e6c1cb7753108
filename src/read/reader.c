#include "read/reader.h"
#include "base/limits.h"
#include "base/text.h"

size_t sm_head_count(const SmInput *input, bool (*test)(SmSpan line))
{
    size_t count, passed = 0;
    const SmSpan *head = sm_input_head(input, &count);
    for (size_t i = 0; i < count; i++)
        passed += test(head[i]);
    return passed;
}

bool sm_head_mostly(const SmInput *input, bool (*test)(SmSpan line))
{
    size_t count;
    sm_input_head(input, &count);
    return 2 * sm_head_count(input, test) > count;
}

static size_t counted(SmReader *reader, size_t trace)
{
    if (trace != SM_NO_TRACE)
        reader->opened_traces = MAX(reader->opened_traces, trace + 1);
    reader->continues_cases |= trace < reader->earlier_traces;
    return trace;
}

size_t sm_reader_open(SmReader *reader, size_t line, bool negative, GError **error)
{
    return counted(reader, sm_trace_builder_open(reader->builder, line, negative, error));
}

size_t sm_reader_case(SmReader *reader, SmSpan name, size_t line, GError **error)
{
    if (name.length > SM_MAX_WORD_BYTES) {
        sm_input_refuse(reader->input, error, SM_MAX_WORD_BYTES >> 20,
                        "MiB in the name of a trace");
        return SM_NO_TRACE;
    }
    return counted(
        reader, sm_trace_builder_case(reader->builder, name.text, name.length, line, false, error));
}

SmEvent sm_reader_intern(const SmReader *reader, SmEvents *events, SmSpan name, size_t line,
                         GError **error)
{
    g_autoptr(GError) cause = NULL;
    const SmEvent event = sm_events_intern(events, name.text, name.length, &cause);
    if (cause)
        sm_fail(error, (SmErrorCode)cause->code, "%s:%zu: %s", sm_input_name(reader->input), line,
                cause->message);
    return event;
}

void sm_reader_skip(SmReader *reader, size_t line)
{
    if (reader->preview && line - 1 < reader->preview->lines->len)
        g_array_index(reader->preview->lines, SmPreviewLine, line - 1).skipped = true;
    if (!reader->skipped_lines++)
        reader->first_skipped_line = line;
}

void sm_reader_note(SmReader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *note = g_strconcat(sm_input_name(reader->input), ": ", message, NULL);
    g_ptr_array_add(reader->reading->notes, sm_text_escape(note, strlen(note)));
}
