#include "read/call_line.h"

static SmSpan from_next_word(SmSpan text)
{
    while (text.length && text.text[0] == ' ')
        text = sm_span_from(text, 1);
    return text;
}

/* "[pid 12] ", or "12 "; either may have "<command>" after the number. */
static SmSpan take_pid(SmSpan *line)
{
    const bool bracketed = sm_span_starts(*line, "[pid ");
    SmSpan rest = bracketed ? from_next_word(sm_span_from(*line, strlen("[pid "))) : *line;
    const SmSpan pid = {rest.text, sm_span_digits(rest)};
    rest = sm_span_from(rest, pid.length);
    if (!pid.length || !rest.length || !(bracketed || strchr(" \t<", rest.text[0])))
        return sm_span("");
    sm_span_until(&rest, bracketed ? ']' : rest.text[0] == '<' ? '>' : rest.text[0]);
    *line = from_next_word(rest);
    return pid;
}

/* Times, and bracketed extras such as the call's number or address. Returns the first time. */
static SmSpan take_columns(SmSpan *line)
{
    SmSpan time = sm_span("");
    while (line->length && (g_ascii_isdigit(*line->text) || strchr("[(", *line->text))) {
        const char first = *line->text;
        const SmSpan column = sm_span_until(line, first == '[' ? ']' : first == '(' ? ')' : ' ');
        if (!time.length && g_ascii_isdigit(first))
            time = column;
        *line = from_next_word(*line);
    }
    return time;
}

/* ltrace may write "caller->name" and "name@library". Empty if the word is no name. */
static SmSpan bare_name(SmSpan word)
{
    const char *arrow = sm_span_find(word, "->");
    if (arrow)
        word = sm_span_from(word, (size_t)(arrow - word.text) + 2);
    const SmSpan name = sm_span_until(&word, '@');
    for (size_t i = 0; i < name.length; i++)
        if (!g_ascii_isalnum(name.text[i]) && !strchr("_:~.$<>,", name.text[i]))
            return sm_span("");
    return name;
}

static SmSpan result_of(SmSpan line)
{
    for (size_t at = line.length; at-- > 2;)
        if (line.text[at - 1] == '=' && line.text[at] == ' ' && strchr(" )", line.text[at - 2]))
            return sm_span_from(line, at + 1);
    return sm_span("");
}

SmCallLine sm_call_line_parse(SmSpan line)
{
    SmCallLine call = {.pid = take_pid(&line), .name = sm_span(""), .result = sm_span("")};
    call.time = take_columns(&line);
    if (sm_span_starts(line, "--- ") || sm_span_starts(line, "+++ ")) {
        call.kind = line.text[0] == '-' ? SM_LINE_SIGNAL : SM_LINE_EXIT;
        return call;
    }
    if (sm_span_starts(line, "<... ")) {
        line = sm_span_from(line, strlen("<... "));
        call.name = bare_name(sm_span_word(&line));
        call.kind = SM_LINE_RESUMED;
    } else if (memchr(line.text, '(', line.length)) {
        call.name = bare_name(sm_span_until(&line, '('));
        call.kind = call.name.length ? SM_LINE_CALL : SM_LINE_OTHER;
    }
    call.is_unfinished = sm_span_ends(line, " ...>");
    if (!call.is_unfinished)
        call.result = result_of(line);
    return call;
}

SmSpan sm_call_outcome(SmSpan result)
{
    const SmSpan value = sm_span_word(&result), cause = sm_span_word(&result);
    const bool failed = sm_span_is(value, "-1"), unknown = !value.length || sm_span_is(value, "?");
    if ((failed || unknown) && sm_span_starts(cause, "E"))
        return cause;
    const bool is_null = sm_span_is(value, "nil") || sm_span_is(value, "NULL");
    return sm_span(unknown ? "" : failed ? "FAIL" : is_null ? "NULL" : "OK");
}
