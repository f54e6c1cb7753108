#include "read/input.h"
#include "base/limits.h"
#include "base/text.h"
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define BLANKS " \t\n\v\f\r"

enum {
    BLOCK_BYTES = 1 << 16,
    BLOCKS_A_REPORT = 16,
    MAX_HEAD_BYTES = 4 << 20, /* when the first line is longer than a block */
    BOMB_SAMPLE_BYTES = 32 << 20,
    BOMB_RATIO = 100 /* real logs pack some 10 to 50 times */
};

struct SmInput {
    char *name;
    gzFile file;
    const SmProgress *progress;
    uint64_t file_bytes; /* 0 if unknown */
    uint64_t unpacked_bytes, blank_bytes;
    GString *buffer;
    size_t taken; /* bytes of the buffer that were handed out */
    char line_end;
    size_t line;
    bool line_is_cut, drained, stopped;
    char *head_text;
    GArray *head; /* of SmSpan */
    GError *failure;
};

static bool refuse_size(SmInput *input)
{
    return sm_fail(&input->failure, SM_ERROR_LIMIT,
                   "%s: more than %d GiB unpacked; split the file or filter it first", input->name,
                   (int)(SM_MAX_UNPACKED_BYTES >> 30));
}

/* Just to unpack 4 GiB takes many seconds, so a file that is clearly heading there is stopped. */
static bool check_packing(SmInput *input, double packed_bytes)
{
    const double ratio = (double)input->unpacked_bytes / packed_bytes;
    if (input->unpacked_bytes < BOMB_SAMPLE_BYTES || ratio < BOMB_RATIO ||
        ratio * (double)input->file_bytes <= (double)SM_MAX_UNPACKED_BYTES)
        return true;
    return sm_fail(&input->failure, SM_ERROR_LIMIT,
                   "%s: it is packed %.0f to 1, which makes more than %d GiB unpacked; split the "
                   "file, or filter it with zcat",
                   input->name, ratio, (int)(SM_MAX_UNPACKED_BYTES >> 30));
}

/* A pipe does not tell its size, and blanks reach no limit on events however many they are. */
static bool check_blanks(SmInput *input, const char *block)
{
    if (strspn(block, BLANKS) == BLOCK_BYTES)
        input->blank_bytes += BLOCK_BYTES;
    return input->blank_bytes <= SM_MAX_BLANK_BYTES ||
           sm_input_refuse(input, &input->failure, SM_MAX_BLANK_BYTES >> 20,
                           "MiB of spaces and blank lines; filter them out first");
}

static bool check_stream(SmInput *input)
{
    int code;
    gzerror(input->file, &code);
    if (code != Z_OK)
        return sm_fail_at(&input->failure, input->name, 0, "%s",
                          code == Z_ERRNO       ? g_strerror(errno)
                          : code == Z_BUF_ERROR ? "the gzip data is truncated"
                                                : "the gzip data is damaged");
    if (input->unpacked_bytes > SM_MAX_UNPACKED_BYTES)
        return refuse_size(input);
    if (input->unpacked_bytes / BLOCK_BYTES % BLOCKS_A_REPORT != BLOCKS_A_REPORT - 1)
        return true;
    if (!input->file_bytes)
        return sm_progress(input->progress, "reading", NAN, &input->failure);
    const double packed_bytes = (double)gzoffset(input->file);
    const double done = packed_bytes / (double)input->file_bytes;
    return check_packing(input, packed_bytes) &&
           sm_progress(input->progress, "reading", done > 1 ? 1 : done, &input->failure);
}

/* Drops what was handed out and appends a block. False if there is nothing more to append. */
static bool fill(SmInput *input)
{
    if (input->drained || input->failure)
        return false;
    GString *buffer = g_string_erase(input->buffer, 0, (gssize)input->taken);
    input->taken = 0;
    const size_t kept = buffer->len;
    g_string_set_size(buffer, kept + BLOCK_BYTES);
    const int got = gzread(input->file, buffer->str + kept, BLOCK_BYTES);
    const size_t added = got > 0 ? (size_t)got : 0;
    g_string_truncate(buffer, kept + added);
    input->unpacked_bytes += added;
    input->drained = added < BLOCK_BYTES;
    return check_stream(input) && check_blanks(input, buffer->str + kept) && added;
}

static SmSpan unread(const SmInput *input)
{
    return sm_span_from(sm_span_of(input->buffer), input->taken);
}

static void keep_head(SmInput *input)
{
    SmSpan rest = sm_span_unpadded(unread(input));
    rest.text = input->head_text = g_memdup2(rest.text, rest.length + 1);
    input->line_end = sm_span_find(rest, "\r") && !sm_span_find(rest, "\n") ? '\r' : '\n';
    while (rest.length) {
        const SmSpan line = sm_span_trim(sm_span_until(&rest, input->line_end));
        const bool may_be_cut = !rest.length && !input->drained;
        if (line.length && (!may_be_cut || !input->head->len))
            g_array_append_val(input->head, line);
    }
}

static bool start(SmInput *input, const char *path)
{
    const int descriptor = strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
    struct stat status;
    if (descriptor < 0 || !(input->file = gzdopen(descriptor, "rb")) || fstat(descriptor, &status))
        return sm_fail_at(&input->failure, input->name, 0, "%s", g_strerror(errno));
    input->file_bytes = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    if (input->file_bytes > SM_MAX_UNPACKED_BYTES)
        return refuse_size(input);
    while (fill(input) && input->buffer->len < MAX_HEAD_BYTES &&
           !strpbrk(input->buffer->str, "\r\n"))
        continue;
    if (input->failure)
        return false;
    while (sm_span_starts(unread(input), SM_BYTE_ORDER_MARK))
        input->taken += strlen(SM_BYTE_ORDER_MARK);
    const char *reason = sm_why_not_text(unread(input), input->drained);
    if (reason)
        return sm_fail_at(&input->failure, input->name, 0, "%s", reason);
    keep_head(input);
    return true;
}

SmInput *sm_input_open(const char *path, const SmProgress *progress, GError **error)
{
    g_autoptr(SmInput) input = g_new0(SmInput, 1);
    input->name = g_strdup(strcmp(path, "-") ? path : "standard input");
    input->progress = progress;
    input->buffer = g_string_new(NULL);
    input->head = g_array_new(false, false, sizeof(SmSpan));
    if (start(input, path))
        return g_steal_pointer(&input);
    sm_input_finish(input, error);
    return NULL;
}

void sm_input_free(SmInput *input)
{
    if (!input)
        return;
    if (input->file)
        gzclose(input->file);
    g_clear_error(&input->failure);
    g_array_unref(input->head);
    g_string_free(input->buffer, true);
    g_free(input->head_text);
    g_free(input->name);
    g_free(input);
}

const char *sm_input_name(const SmInput *input)
{
    return input->name;
}

const SmSpan *sm_input_head(const SmInput *input, size_t *count)
{
    *count = input->head->len;
    return (const SmSpan *)(const void *)input->head->data;
}

/* The length of the next line, which is in the buffer afterwards. */
static size_t measure_line(SmInput *input)
{
    size_t searched = 0;
    do {
        const SmSpan rest = unread(input);
        const char *end = memchr(rest.text + searched, input->line_end, rest.length - searched);
        if (end)
            return (size_t)(end - rest.text);
        searched = rest.length;
    } while (searched <= SM_MAX_LINE_BYTES && fill(input));
    return searched;
}

bool sm_input_line(SmInput *input, SmSpan *line)
{
    const size_t length = measure_line(input);
    if (input->failure)
        return false;
    if (length > SM_MAX_LINE_BYTES) {
        input->line++;
        return sm_input_refuse(input, &input->failure, SM_MAX_LINE_BYTES >> 20,
                               "MiB in one line; break it into shorter ones");
    }
    char *text = input->buffer->str + input->taken;
    const bool is_cut = length == unread(input).length;
    input->taken += length + !is_cut;
    *line = sm_span_unpadded((SmSpan){text, length});
    if (is_cut && !line->length)
        return false;
    while (line->length && text[line->length - 1] == '\r')
        line->length--;
    text[line->length] = '\0';
    /* Files that were joined end to end have byte-order marks inside. */
    if (sm_span_starts(*line, SM_BYTE_ORDER_MARK))
        *line = sm_span_from(*line, strlen(SM_BYTE_ORDER_MARK));
    input->line_is_cut = is_cut;
    input->line++;
    return true;
}

void sm_input_skip_blank_lines(SmInput *input)
{
    const char *rest = unread(input).text;
    size_t length = g_ascii_isspace(*rest) ? strspn(rest, BLANKS) : 0, lines = 0;
    while (length && rest[length - 1] != input->line_end)
        length--;
    for (size_t i = 0; i < length; i++)
        lines += rest[i] == input->line_end;
    input->taken += length;
    input->line += lines;
}

bool sm_input_filled_line(SmInput *input, SmSpan *line)
{
    do {
        sm_input_skip_blank_lines(input);
        if (!sm_input_line(input, line))
            return false;
        *line = sm_span_trim(*line);
    } while (!line->length);
    return true;
}

size_t sm_input_line_number(const SmInput *input)
{
    return input->line;
}

bool sm_input_line_is_cut(const SmInput *input)
{
    return input->line_is_cut;
}

bool sm_input_bytes(SmInput *input, SmSpan *bytes)
{
    if (!unread(input).length && !fill(input))
        return false;
    *bytes = input->drained ? sm_span_unpadded(unread(input)) : unread(input);
    input->taken = input->buffer->len;
    return true;
}

void sm_input_stop_early(SmInput *input)
{
    if (input->drained)
        return;
    GString *buffer = input->buffer;
    size_t length = buffer->len;
    while (length > input->taken && buffer->str[length - 1] != input->line_end)
        length--;
    if (length > input->taken)
        g_string_truncate(buffer, length);
    input->drained = input->stopped = true;
}

bool sm_input_was_stopped(const SmInput *input)
{
    return input->stopped;
}

bool sm_input_finish(const SmInput *input, GError **error)
{
    if (input->failure)
        g_propagate_error(error, g_error_copy(input->failure));
    return !input->failure;
}

bool sm_input_fail(const SmInput *input, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return sm_input_finish(input, error) &&
           sm_fail_at(error, input->name, input->line, "%s", message);
}

bool sm_input_refuse(const SmInput *input, GError **error, size_t limit, const char *what)
{
    g_autofree char *count = sm_text_count(limit, "");
    if (!input->line)
        return sm_fail(error, SM_ERROR_LIMIT, "%s: more than %s %s", input->name, count, what);
    return sm_fail(error, SM_ERROR_LIMIT, "%s:%zu: more than %s %s", input->name, input->line,
                   count, what);
}

GString *sm_input_load(const char *path, GError **error)
{
    g_autoptr(SmInput) input = sm_input_open(path, NULL, error);
    if (!input)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (SmSpan bytes; sm_input_bytes(input, &bytes);) {
        if (text->len + bytes.length > SM_MAX_LINE_BYTES) {
            sm_input_refuse(input, error, SM_MAX_LINE_BYTES >> 20, "MiB in a file of this kind");
            return NULL;
        }
        g_string_append_len(text, bytes.text, (gssize)bytes.length);
    }
    return sm_input_finish(input, error) ? g_steal_pointer(&text) : NULL;
}
