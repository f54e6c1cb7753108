#include "read/expect.h"
#include <zlib.h>

const char *read_as_text(const char *const *paths, SmReadOptions options)
{
    static GString *text;
    text = text ? g_string_truncate(text, 0) : g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(SmReading) reading = sm_read(paths, &options, NULL, &error);
    if (!reading) {
        g_string_printf(text, "error: %s", error->message);
        return text->str;
    }
    const SmTraces *traces = reading->traces;
    for (size_t trace = 0; trace < sm_traces_count(traces); trace++) {
        g_string_append(text, trace ? "; " : "");
        g_string_append(text, sm_traces_is_negative(traces, trace) ? "!" : "");
        const SmWord word = sm_traces_word(traces, trace);
        for (size_t i = 0; i < word.length; i++)
            g_string_append_printf(text, "%s%s", i ? "," : "",
                                   sm_events_name(sm_traces_events(traces), word.events[i]));
    }
    return text->str;
}

const char *packed_file(const char *name, const char *start, const char *piece, size_t times)
{
    const char *path = test_path(name, NULL);
    gzFile file = gzopen(path, "wb1");
    gzputs(file, start);
    for (size_t i = 0; i < times; i++)
        gzputs(file, piece);
    cr_assert_eq(gzclose(file), Z_OK);
    return path;
}
