#include "read/regex.h"
#include "base/text.h"

GRegex *sm_regex_new(const char *flag, const char *expression, GError **error)
{
    g_autofree char *valid = g_utf8_validate(expression, -1, NULL)
                                 ? g_strdup(expression)
                                 : g_utf8_make_valid(expression, -1);
    g_autoptr(GError) cause = NULL;
    GRegex *regex = g_regex_new(valid, G_REGEX_OPTIMIZE | G_REGEX_DUPNAMES, 0, &cause);
    if (!regex) {
        /* GLib's message repeats the expression before it gives the cause. */
        const char *place = g_strrstr(cause->message, " at char ");
        sm_fail(error, SM_ERROR_USAGE, "%s is not a valid expression%s%s", flag, place ? "" : ": ",
                place ? place : cause->message);
    }
    return regex;
}

SmSpan sm_regex_subject(SmSpan line, GString *scratch)
{
    unsigned char bits = 0;
    for (size_t i = 0; i < line.length; i++)
        bits |= (unsigned char)line.text[i];
    if (bits < 0x80 || g_utf8_validate_len(line.text, line.length, NULL))
        return line;
    /* Only the bad bytes are escaped, so that a pattern still finds its tabs. */
    g_string_truncate(scratch, 0);
    for (const char *bad; !g_utf8_validate_len(line.text, line.length, &bad);) {
        g_autofree char *escape = sm_text_escape(bad, 1);
        g_string_append(g_string_append_len(scratch, line.text, bad - line.text), escape);
        line = sm_span_from(line, (size_t)(bad - line.text) + 1);
    }
    return sm_span_of(g_string_append_len(scratch, line.text, (gssize)line.length));
}

SmMatch sm_regex_match(const GRegex *regex, SmSpan subject, const SmInput *input,
                       GMatchInfo **match, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (regex &&
        g_regex_match_full(regex, subject.text, (gssize)subject.length, 0, 0, match, &cause))
        return SM_MATCH_FOUND;
    if (!cause)
        return SM_MATCH_NONE;
    sm_input_fail(input, error, "%s; make the expression simpler", cause->message);
    return SM_MATCH_FAILED;
}
