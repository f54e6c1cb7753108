#include "base/text.h"
#include "read/reader.h"

enum { SHOWN_BYTES = 2000 };

static void clear_line(void *line)
{
    g_free(((SmPreviewLine *)line)->text);
}

static GArray *first_lines(const char *path)
{
    GArray *lines = g_array_new(false, false, sizeof(SmPreviewLine));
    g_array_set_clear_func(lines, clear_line);
    g_autoptr(SmInput) input = sm_input_open(path, NULL, NULL);
    if (!input)
        return lines;
    sm_input_stop_early(input);
    for (SmSpan text; sm_input_line(input, &text);) {
        const SmPreviewLine line = {.text =
                                        sm_text_escape(text.text, MIN(text.length, SHOWN_BYTES))};
        g_array_append_val(lines, line);
    }
    return lines;
}

static void mark_events(SmPreview *preview, const SmTraces *traces)
{
    for (size_t trace = 0; trace < sm_traces_count(traces); trace++) {
        const SmWord word = sm_traces_word(traces, trace);
        for (size_t i = word.length; i-- > 0;) {
            const size_t index = sm_traces_place(traces, trace, i).line - 1;
            if (index >= preview->lines->len)
                continue;
            SmPreviewLine *line = &g_array_index(preview->lines, SmPreviewLine, index);
            line->event = sm_events_name(sm_traces_events(traces), word.events[i]);
            line->trace = trace;
        }
    }
}

SmPreview *sm_preview_new(const char *path, const SmReadOptions *options)
{
    SmPreview *preview = g_new(SmPreview, 1);
    *preview =
        (SmPreview){.lines = first_lines(path), .columns = g_ptr_array_new_with_free_func(g_free)};
    for (SmRole role = 0; role < SM_ROLE_COUNT; role++)
        preview->chosen[role] = SM_NO_COLUMN;
    preview->reading =
        sm_read_files((const char *const[]){path, NULL}, options, preview, NULL, &preview->error);
    if (preview->reading)
        mark_events(preview, preview->reading->traces);
    for (size_t i = 0; preview->error && i < preview->lines->len; i++)
        g_array_index(preview->lines, SmPreviewLine, i).skipped = false;
    return preview;
}

void sm_preview_free(SmPreview *preview)
{
    if (!preview)
        return;
    g_array_unref(preview->lines);
    g_ptr_array_unref(preview->columns);
    sm_reading_free(preview->reading);
    g_clear_error(&preview->error);
    g_free(preview);
}
