/* The table of formats, and how a file is matched to one. */
#include "read/csv.h"
#include "read/reader.h"

/* Those whose marks are hardest to mistake come first. */
static const SmFormat *const formats[] = {
    &sm_xes_format,    &sm_jsonl_format,      &sm_dsm_format,       &sm_daikon_format,
    &sm_ltrace_format, &sm_strace_format,     &sm_abbadingo_format, &sm_pautomac_format,
    &sm_texada_format, &sm_flexfringe_format, &sm_csv_format,       &sm_plain_format,
    &sm_log_format};

static const SmFormat *format_named(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new("tsv");
    if (g_ascii_strcasecmp(name, names->str) == 0)
        return &sm_csv_format;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_ascii_strcasecmp(name, formats[i]->name) == 0)
            return formats[i];
        g_string_append_printf(names, ", %s", formats[i]->name);
    }
    sm_fail(error, SM_ERROR_USAGE, "there is no format \"%s\"; the formats are %s", name,
            names->str);
    return NULL;
}

static bool is_comment(SmSpan line)
{
    return line.text[0] == '#';
}

static bool has_several_words(SmSpan line)
{
    return !is_comment(line) && sm_span_word(&line).length && line.length;
}

/* A time of day or a date, which no list of events has on most of its lines. */
static bool has_time_stamp(SmSpan line)
{
    for (size_t i = 0; i + 8 <= line.length; i++) {
        const char *c = line.text + i;
        if (g_ascii_isdigit(c[0]) && g_ascii_isdigit(c[1]) && c[2] && strchr(":-/", c[2]) &&
            c[5] == c[2] && sm_span_digits((SmSpan){c + 3, 2}) == 2 && g_ascii_isdigit(c[6]))
            return true;
    }
    return false;
}

/* Text with no mark of any format, and no telling name. */
static const SmFormat *guess(const SmInput *input, const SmReadOptions *options)
{
    size_t lines;
    sm_input_head(input, &lines);
    const bool is_named_log = sm_path_has_extension(sm_input_name(input), "log");
    if (options->event_column || options->trace_column || (!is_named_log && sm_csv_is_even(input)))
        return &sm_csv_format;
    if (sm_head_mostly(input, has_time_stamp))
        return &sm_log_format;
    if (!sm_head_count(input, has_several_words) && lines > 1 && !sm_head_count(input, is_comment))
        return &sm_texada_format;
    return is_named_log ? &sm_log_format : &sm_plain_format;
}

const SmFormat *sm_format_choose(const SmInput *input, const SmReadOptions *options, GError **error)
{
    if (options->format)
        return format_named(options->format, error);
    if (options->pattern || options->separator)
        return options->pattern ? &sm_log_format : &sm_texada_format;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i]->recognises && formats[i]->recognises(input))
            return formats[i];
    const char *name = sm_input_name(input);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i]->extensions && sm_path_has_extension(name, formats[i]->extensions))
            return formats[i];
    if (!sm_path_has_extension(name, "fsm dot gv"))
        return guess(input, options);
    sm_fail_at(error, name, 0, "this is a model, where traces were expected");
    return NULL;
}
