#ifndef SM_SPAN_H
#define SM_SPAN_H
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Bytes that someone else owns. They may hold NULs, and need not end in one. */
typedef struct {
    const char *text;
    size_t length;
} SmSpan;

#define SM_NO_BREAK_SPACE "\xc2\xa0"
#define SM_BYTE_ORDER_MARK "\xef\xbb\xbf"

/* The arguments for "%.*s" in a message, cut to a readable length. */
#define SM_SPAN_SHOWN(span) (int)MIN((span).length, 60), (span).text

static inline SmSpan sm_span(const char *text)
{
    return (SmSpan){text, strlen(text)};
}

static inline SmSpan sm_span_of(const GString *text)
{
    return (SmSpan){text->str, text->len};
}

/* Without the first count bytes. */
static inline SmSpan sm_span_from(SmSpan span, size_t count)
{
    return (SmSpan){span.text + count, span.length - count};
}

static inline bool sm_span_equal(SmSpan a, SmSpan b)
{
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

static inline bool sm_span_is(SmSpan span, const char *text)
{
    return sm_span_equal(span, sm_span(text));
}

static inline bool sm_span_starts(SmSpan span, const char *prefix)
{
    return span.length >= strlen(prefix) && memcmp(span.text, prefix, strlen(prefix)) == 0;
}

static inline bool sm_span_ends(SmSpan span, const char *suffix)
{
    return span.length >= strlen(suffix) &&
           sm_span_is(sm_span_from(span, span.length - strlen(suffix)), suffix);
}

/* Where part first occurs, or NULL. */
static inline const char *sm_span_find(SmSpan span, const char *part)
{
    return memmem(span.text, span.length, part, strlen(part));
}

static inline SmSpan sm_span_trim(SmSpan span)
{
    while (span.length && g_ascii_isspace(span.text[0]))
        span = sm_span_from(span, 1);
    while (span.length && g_ascii_isspace(span.text[span.length - 1]))
        span.length--;
    return span;
}

/* Without the NULs at its end. */
static inline SmSpan sm_span_unpadded(SmSpan span)
{
    while (span.length && span.text[span.length - 1] == '\0')
        span.length--;
    return span;
}

/* Takes the next word between spaces off *rest. It is empty if there is none. */
static inline SmSpan sm_span_word(SmSpan *rest)
{
    const char *start = rest->text, *end = start + rest->length;
    while (start < end && g_ascii_isspace(*start))
        start++;
    const char *stop = start;
    while (stop < end && !g_ascii_isspace(*stop))
        stop++;
    *rest = (SmSpan){stop, (size_t)(end - stop)};
    return (SmSpan){start, (size_t)(stop - start)};
}

/* Takes what stands before the next delimiter off *rest, and the delimiter too. */
static inline SmSpan sm_span_until(SmSpan *rest, char delimiter)
{
    const char *stop = memchr(rest->text, delimiter, rest->length);
    const SmSpan taken = {rest->text, stop ? (size_t)(stop - rest->text) : rest->length};
    *rest = sm_span_from(*rest, taken.length + (stop != NULL));
    return taken;
}

/* How many decimal digits it starts with. */
static inline size_t sm_span_digits(SmSpan span)
{
    size_t count = 0;
    while (count < span.length && g_ascii_isdigit(span.text[count]))
        count++;
    return count;
}

/* Whether it is just a decimal number of at most 19 digits, and which. */
static inline bool sm_span_number(SmSpan span, uint64_t *number)
{
    *number = 0;
    if (span.length == 0 || span.length > 19 || sm_span_digits(span) != span.length)
        return false;
    for (size_t i = 0; i < span.length; i++)
        *number = *number * 10 + (uint64_t)(span.text[i] - '0');
    return true;
}

/* A NUL-terminated copy. Free with g_free(). */
static inline char *sm_span_copy(SmSpan span)
{
    return g_strndup(span.text, span.length);
}

/* Makes buffer a copy, and returns its text. */
static inline const char *sm_span_assign(GString *buffer, SmSpan span)
{
    return g_string_append_len(g_string_truncate(buffer, 0), span.text, (gssize)span.length)->str;
}
#endif
