#include "base/text.h"

static bool is_printable(gunichar c)
{
    const bool redirects = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    const bool illegal_in_xml = c == 0xfffe || c == 0xffff;
    return g_unichar_validate(c) && !g_unichar_iscntrl(c) && !redirects && !illegal_in_xml;
}

char *sm_text_escape(const char *bytes, size_t length)
{
    GString *text = g_string_sized_new(length);
    for (const char *at = bytes, *end = bytes + length; at < end;) {
        if (g_ascii_isprint(*at)) {
            g_string_append_c(text, *at++);
        } else if (is_printable(g_utf8_get_char_validated(at, end - at))) {
            const char *next = g_utf8_next_char(at);
            g_string_append_len(text, at, next - at);
            at = next;
        } else {
            g_string_append_printf(text, "\\x%02x", (unsigned char)*at++);
        }
    }
    return g_string_free(text, false);
}

char *sm_text_count(size_t count, const char *noun)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%zu", count);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    if (*noun)
        g_string_append_printf(text, " %s%s", noun, count == 1 ? "" : "s");
    return g_string_free(text, false);
}

int sm_text_compare_entries(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void clear_token(void *token)
{
    g_free(((SmToken *)token)->text);
}

/* The text of the quoted word at *at, which is moved past it; NULL if it never closes. */
static char *take_quoted(const char **at)
{
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *c = *at + 1; *c; c++) {
        if (*c == '"' && *++c != '"') {
            *at = c;
            return g_string_free(g_steal_pointer(&word), false);
        }
        g_string_append_c(word, *c);
    }
    return NULL;
}

GArray *sm_text_tokens(const char *text, GError **error)
{
    static const char spaces[] = " \t\r\n";
    g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(SmToken));
    g_array_set_clear_func(tokens, clear_token);
    for (const char *at = text + strspn(text, spaces); *at; at += strspn(at, spaces)) {
        SmToken token = {.quoted = *at == '"'};
        if (token.quoted) {
            token.text = take_quoted(&at);
        } else {
            token.text = g_strndup(at, strcspn(at, spaces));
            at += strlen(token.text);
        }
        if (!token.text) {
            sm_fail(error, SM_ERROR_USAGE, "a double quote is never closed in: %s", text);
            return NULL;
        }
        g_array_append_val(tokens, token);
    }
    return g_steal_pointer(&tokens);
}

void sm_text_append_word(GString *text, const char *word, bool force_quotes)
{
    if (!force_quotes && *word && *word != '"' && !strpbrk(word, " \t\r\n")) {
        g_string_append(text, word);
        return;
    }
    g_string_append_c(text, '"');
    for (const char *c = word; *c; c++) {
        if (*c == '"')
            g_string_append_c(text, '"');
        g_string_append_c(text, *c);
    }
    g_string_append_c(text, '"');
}
