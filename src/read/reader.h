#ifndef SM_READER_H
#define SM_READER_H
#include "read/input.h"
#include "read/preview.h"
#include "trace/builder.h"

/* What the reader of each format works with. Private to this folder. */
typedef struct {
    const SmReadOptions *options;
    int64_t gap; /* options->split_gap in nanoseconds, or 0 */
    SmTraceBuilder *builder;
    SmReading *reading;
    GHashTable *label_of_code, *labels; /* for options->label_column */
    size_t opened_traces;
    GError *barren;     /* about the first file without traces, in case no file has any */
    SmPreview *preview; /* if not NULL, only the head is read, and this is told the details */

    SmInput *input; /* this and the rest concern the present file */
    size_t earlier_traces;
    size_t skipped_lines, first_skipped_line;
    bool continues_cases; /* of an earlier file */
} SmReader;

typedef struct {
    const char *name;
    const char *extensions;                   /* that settle the matter if no content does */
    bool (*recognises)(const SmInput *input); /* by its head; NULL if it must be asked for */
    bool (*read)(SmReader *reader, GError **error);
    bool has_columns;
    bool shares_cases; /* a case may go on in the next file, as when logs are rotated */
} SmFormat;

extern const SmFormat sm_dsm_format, sm_plain_format, sm_texada_format, sm_abbadingo_format,
    sm_pautomac_format, sm_csv_format, sm_flexfringe_format, sm_xes_format, sm_jsonl_format,
    sm_log_format, sm_daikon_format, sm_strace_format, sm_ltrace_format;

/* sm_read(), perhaps for a preview. */
SmReading *sm_read_files(const char *const *paths, const SmReadOptions *options, SmPreview *preview,
                         const SmProgress *progress, GError **error);

/* The format that the options name, or else the one that the content and the name suggest. */
const SmFormat *sm_format_choose(const SmInput *input, const SmReadOptions *options,
                                 GError **error);

/* How many lines of the input's head pass the test, and whether most do. */
size_t sm_head_count(const SmInput *input, bool (*test)(SmSpan line));
bool sm_head_mostly(const SmInput *input, bool (*test)(SmSpan line));

/* As in builder.h. */
size_t sm_reader_open(SmReader *reader, size_t line, bool negative, GError **error);
size_t sm_reader_case(SmReader *reader, SmSpan name, size_t line, GError **error);

static inline bool sm_reader_add(SmReader *reader, size_t trace, SmSpan event, size_t line,
                                 GError **error)
{
    return sm_trace_builder_add(reader->builder, trace, event.text, event.length, line, SM_NO_TIME,
                                error);
}

/* For a reader that must keep events aside, within the limits on names. SM_NO_EVENT past them. */
SmEvent sm_reader_intern(const SmReader *reader, SmEvents *events, SmSpan name, size_t line,
                         GError **error);

/* Counts a line that gives no event although the format does not say to pass over it. */
void sm_reader_skip(SmReader *reader, size_t line);

/* Tells the user something about the present file. */
void sm_reader_note(SmReader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);
#endif
