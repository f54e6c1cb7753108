#ifndef SM_INPUT_H
#define SM_INPUT_H
#include "base/progress.h"
#include "read/span.h"

/* A text file as a stream. It unpacks gzip, drops a byte-order mark and NULs that pad the end,
 * takes any line ends, counts lines, and enforces the limits on lines, blanks and size.
 *
 *     while (sm_input_line(input, &line))
 *         if (wrong(line))
 *             return sm_input_fail(input, error, "expected ...");
 *     return sm_input_finish(input, error);
 */
typedef struct SmInput SmInput;

/* "-" is standard input. Fails, naming the file, if it is missing, empty, binary or UTF-16. */
SmInput *sm_input_open(const char *path, const SmProgress *progress, GError **error);
void sm_input_free(SmInput *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmInput, sm_input_free)

const char *sm_input_name(const SmInput *input); /* the path, or "standard input" */

/* The first lines, some 64 KiB, to recognise a format by. They are not blank, are trimmed, and
 * last as long as the input. Looking at them reads nothing away. */
const SmSpan *sm_input_head(const SmInput *input, size_t *count);

/* The next line, without its line end but with a NUL after it; valid until the next call.
 * Returns false at the end, and on a failure, which sm_input_finish() then reports. */
bool sm_input_line(SmInput *input, SmSpan *line);

/* The same, passing over blank lines. The line is trimmed, so no NUL need follow it. */
bool sm_input_filled_line(SmInput *input, SmSpan *line);

/* Passes over the blank lines that are at hand; more may follow. Millions of them pack into a small
 * file, so a reader that ignores them should not take them one by one. */
void sm_input_skip_blank_lines(SmInput *input);

size_t sm_input_line_number(const SmInput *input); /* of the line last given, from 1 */
bool sm_input_line_is_cut(const SmInput *input);   /* whether it lacked a line end */

/* The next bytes as they are, for a parser that finds lines itself. Otherwise as above. */
bool sm_input_bytes(SmInput *input, SmSpan *bytes);

/* Makes a large file seem to end after the lines of its head, for a preview. */
void sm_input_stop_early(SmInput *input);
bool sm_input_was_stopped(const SmInput *input); /* then its end is no sign of truncation */

/* Fails if the stream stopped before its end: cut short, damaged, past a limit or cancelled. */
bool sm_input_finish(const SmInput *input, GError **error);

/* sm_fail_at() the line last given. If the stream itself failed, that is reported instead. */
bool sm_input_fail(const SmInput *input, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* An SM_ERROR_LIMIT at the line last given: "more than LIMIT WHAT". */
bool sm_input_refuse(const SmInput *input, GError **error, size_t limit, const char *what);

/* A whole file of at most SM_MAX_LINE_BYTES, or NULL. */
GString *sm_input_load(const char *path, GError **error);

/* Why a file that starts with these bytes, or is all of them, cannot be read; or NULL. */
const char *sm_why_not_text(SmSpan start, bool is_all);

/* Whether the name ends in one of the extensions, given as "csv tsv". Letter case and a further
 * ".gz" do not matter. */
bool sm_path_has_extension(const char *path, const char *extensions);

/* Fails if brackets and braces outside double quotes nest deeper than SM_MAX_NESTING.
 * The text starts on this line of this file. */
bool sm_check_nesting(SmSpan text, const char *file, size_t line, GError **error);

/* The same, and fails too if the text as JSON values would take gigabytes of memory. */
bool sm_check_json_size(SmSpan text, const char *file, size_t line, GError **error);
#endif
