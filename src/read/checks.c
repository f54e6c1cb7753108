/* What can be told of a file without parsing it. */
#include "base/limits.h"
#include "read/input.h"

/* A stray control character or Latin-1 letter does not make a file binary; both in bulk do. */
static bool is_binary(SmSpan text)
{
    size_t controls = 0;
    for (size_t i = 0; i < text.length; i++)
        controls += (unsigned char)text.text[i] < ' ' && !g_ascii_isspace(text.text[i]) &&
                    text.text[i] != '\033';
    return controls > text.length / 16 && !g_utf8_validate_len(text.text, text.length, NULL);
}

const char *sm_why_not_text(SmSpan start, bool is_all)
{
    const SmSpan text = sm_span_unpadded(start);
    if (sm_span_starts(text, "\xff\xfe") || sm_span_starts(text, "\xfe\xff"))
        return "the text is UTF-16; save it as UTF-8, or pipe it through iconv -f UTF-16 -t UTF-8";
    if (sm_span_starts(text, "PK\3\4"))
        return "this is a zip archive or a workbook, not text; unpack it, or save it as CSV";
    if (is_binary(text) || (start.length && !text.length))
        return "this is a binary file, not UTF-8 text";
    return is_all && !sm_span_trim(text).length ? "the file is empty" : NULL;
}

bool sm_path_has_extension(const char *path, const char *extensions)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(lower, ".gz"))
        *strrchr(lower, '.') = '\0';
    const char *dot = strrchr(lower, '.');
    for (SmSpan rest = sm_span(extensions); dot && rest.length;)
        if (sm_span_is(sm_span_word(&rest), dot + 1))
            return true;
    return false;
}

bool sm_check_nesting(SmSpan text, const char *file, size_t line, GError **error)
{
    size_t depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < text.length && depth <= SM_MAX_NESTING; i++) {
        const char c = text.text[i];
        line += c == '\n';
        if (c == '"')
            quoted = !quoted;
        else if (quoted)
            i += c == '\\';
        else if (c == '[' || c == '{')
            depth++;
        else if ((c == ']' || c == '}') && depth)
            depth--;
    }
    return depth <= SM_MAX_NESTING ||
           sm_fail(error, SM_ERROR_LIMIT, "%s:%zu: more than %zu levels of nesting; flatten it",
                   file, line, SM_MAX_NESTING);
}

bool sm_check_json_size(SmSpan text, const char *file, size_t line, GError **error)
{
    /* About what Jansson allocates for each. Marks inside strings only make this cautious. */
    enum { CONTAINER_BYTES = 256, MEMBER_BYTES = 48, BUDGET_MIB = 2048 };
    uint64_t bytes = 0;
    for (size_t i = 0; i < text.length; i++) {
        const char c = text.text[i];
        bytes += c == '{' || c == '[' ? CONTAINER_BYTES : c == ',' || c == ':' ? MEMBER_BYTES : 0;
    }
    return sm_check_nesting(text, file, line, error) &&
           (bytes >> 20 <= BUDGET_MIB ||
            sm_fail(error, SM_ERROR_LIMIT, "%s:%zu: this JSON has too many values; split it", file,
                    line));
}
