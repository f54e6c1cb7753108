/* A header of two counts, then "label length symbol..." (Abbadingo) or "length symbol..."
 * (PAutomaC) on each line. */
#include "read/reader.h"

/* FlexFringe may follow a number with a colon and attributes. */
static bool take_count(SmSpan *line, uint64_t *count)
{
    SmSpan word = sm_span_word(line);
    return sm_span_number(sm_span_until(&word, ':'), count);
}

static bool is_header(SmSpan line, uint64_t *traces)
{
    uint64_t symbols;
    return take_count(&line, traces) && take_count(&line, &symbols) && !line.length;
}

static bool fits_pautomac(SmSpan line)
{
    uint64_t length, words = 0;
    if (!take_count(&line, &length))
        return false;
    while (sm_span_word(&line).length)
        words++;
    return words == length;
}

static bool fits_abbadingo(SmSpan line)
{
    sm_span_word(&line);
    return fits_pautomac(line);
}

/* How many of the first lines below the header fit; 0 unless at least half do. */
static size_t fit_of(const SmInput *input, bool (*fits)(SmSpan line))
{
    size_t count;
    uint64_t traces;
    const SmSpan *head = sm_input_head(input, &count);
    if (!count || !is_header(head[0], &traces))
        return 0;
    const size_t fitting = sm_head_count(input, fits) - fits(head[0]);
    return 2 * fitting >= count - 1 ? fitting : 0;
}

static bool recognises_abbadingo(const SmInput *input)
{
    const size_t fit = fit_of(input, fits_abbadingo);
    return fit && fit >= fit_of(input, fits_pautomac);
}

static bool recognises_pautomac(const SmInput *input)
{
    return fit_of(input, fits_pautomac);
}

static bool read_trace(SmReader *reader, SmSpan line, bool negative, GError **error)
{
    uint64_t length;
    if (!take_count(&line, &length))
        return sm_input_fail(reader->input, error, "expected the length of a trace");
    const size_t number = sm_input_line_number(reader->input);
    const size_t trace = sm_reader_open(reader, number, negative, error);
    if (trace == SM_NO_TRACE)
        return false;
    size_t found = 0;
    for (SmSpan symbol; (symbol = sm_span_word(&line)).length; found++)
        if (!sm_reader_add(reader, trace, symbol, number, error))
            return false;
    return found == length ||
           sm_input_fail(reader->input, error,
                         "the length is given as %" G_GUINT64_FORMAT " but is %zu%s", length, found,
                         sm_input_line_is_cut(reader->input) ? "; is the file truncated?" : "");
}

static bool read_traces(SmReader *reader, bool labelled, GError **error)
{
    SmSpan line;
    uint64_t announced;
    if (!sm_input_filled_line(reader->input, &line) || !is_header(line, &announced))
        return sm_input_fail(reader->input, error, "expected the numbers of traces and of symbols");
    size_t found = 0, unknown = 0;
    for (; sm_input_filled_line(reader->input, &line); found++) {
        const SmSpan label = labelled ? sm_span_word(&line) : sm_span("1");
        unknown += sm_span_is(label, "-1") || sm_span_is(label, "?");
        if (!read_trace(reader, line, sm_span_is(label, "0") || sm_span_is(label, "-"), error))
            return false;
    }
    if (unknown)
        sm_reader_note(reader, "traces whose label is unknown count as positive: %zu", unknown);
    return found == announced || sm_input_was_stopped(reader->input) ||
           sm_input_fail(reader->input, error,
                         "the header announces %" G_GUINT64_FORMAT " traces but there are %zu%s",
                         announced, found, found < announced ? "; is the file truncated?" : "");
}

static bool read_abbadingo(SmReader *reader, GError **error)
{
    if (!reader->options->format &&
        fit_of(reader->input, fits_abbadingo) == fit_of(reader->input, fits_pautomac))
        return sm_fail(error, SM_ERROR_USAGE,
                       "%s: its lines may start with a label or with a length; add "
                       "--format abbadingo or --format pautomac",
                       sm_input_name(reader->input));
    return read_traces(reader, true, error);
}

static bool read_pautomac(SmReader *reader, GError **error)
{
    return read_traces(reader, false, error);
}

const SmFormat sm_abbadingo_format = {
    .name = "abbadingo", .recognises = recognises_abbadingo, .read = read_abbadingo};
const SmFormat sm_pautomac_format = {
    .name = "pautomac", .recognises = recognises_pautomac, .read = read_pautomac};
