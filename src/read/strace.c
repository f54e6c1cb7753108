/* The output of strace and ltrace: a trace for each process, an event for each call. */
#include "base/limits.h"
#include "read/processes.h"
#include "read/table.h"

enum { PID, CALL, TIME, OUTCOME, EVENT, COLUMN_COUNT };
#define HEADER "pid call time outcome event"

static const SmConventions conventions = {
    .usual = {[SM_ROLE_EVENT] = "event", [SM_ROLE_TRACE] = "pid", [SM_ROLE_TIME] = "time"},
    .keeps_order = true};

/* A call counts where it begins, so those that follow it wait until its outcome is known. */
typedef struct {
    size_t line;
    bool is_open;
    char outcome[32], time[32];
    char name[];
} Call;

typedef struct {
    SmReader *reader;
    SmTable *table;
    SmProcesses *processes;
    bool needs_outcomes;
    size_t waiting;
    SmProcess *interrupted; /* whose last line broke off before its result, or NULL */
    GString *broken;        /* the start of a line that the tracer's own message cut in two */
    size_t broken_line;
    GString *event; /* scratch */
} Tracer;

static bool is_call(SmSpan line)
{
    const SmCallLine call = sm_call_line_parse(line);
    return call.kind != SM_LINE_OTHER &&
           (call.kind != SM_LINE_CALL || call.is_unfinished || call.result.length);
}

static bool is_from_ltrace(SmSpan line)
{
    const SmSpan result = sm_call_line_parse(line).result;
    return sm_span_starts(result, "<void>") || sm_span_starts(result, "nil") ||
           sm_span_starts(result, "\"") || sm_span_ends(line, "<no return ...>") ||
           sm_span_find(line, "+++ exited (status") || sm_span_find(line, "__libc_start_main(");
}

/* The traced program's own output may stand between the calls. */
static bool is_from_tracer(const SmInput *input)
{
    size_t count;
    sm_input_head(input, &count);
    return 3 * sm_head_count(input, is_call) > count;
}

static bool recognises_ltrace(const SmInput *input)
{
    const char *name = sm_input_name(input);
    return is_from_tracer(input) && !sm_path_has_extension(name, "strace") &&
           (sm_path_has_extension(name, "ltrace") || sm_head_count(input, is_from_ltrace));
}

static bool add_call(Tracer *tracer, const SmProcess *process, const SmCallLine *call,
                     SmSpan outcome, size_t line, GError **error)
{
    SmSpan cells[COLUMN_COUNT] = {sm_span(process->id), call->name, call->time, outcome,
                                  call->name};
    if (tracer->reader->options->outcomes && outcome.length) {
        sm_span_assign(tracer->event, call->name);
        g_string_append_len(g_string_append_c(tracer->event, ':'), outcome.text,
                            (gssize)outcome.length);
        cells[EVENT] = sm_span_of(tracer->event);
    }
    for (size_t used = 0; used < sm_table_used_count(tracer->table); used++)
        sm_table_set(tracer->table, used, cells[sm_table_used_column(tracer->table, used)]);
    return sm_table_add_row(tracer->table, line, error);
}

/* Adds the calls before the first open one; or all, at the end. */
static bool release(Tracer *tracer, SmProcess *process, bool all, GError **error)
{
    while (process->calls.head && (all || !((Call *)process->calls.head->data)->is_open)) {
        g_autofree Call *call = g_queue_pop_head(&process->calls);
        const SmCallLine parts = {.name = sm_span(call->name), .time = sm_span(call->time)};
        tracer->waiting--;
        if (!add_call(tracer, process, &parts, sm_span(call->outcome), call->line, error))
            return false;
    }
    return true;
}

static void copy_into(char *target, size_t size, SmSpan text)
{
    g_snprintf(target, size, "%.*s", (int)MIN(text.length, size), text.text);
}

static bool begin(Tracer *tracer, SmProcess *process, const SmCallLine *line, size_t number,
                  GError **error)
{
    const SmSpan outcome = tracer->needs_outcomes ? sm_call_outcome(line->result) : sm_span("");
    if (!process->calls.head && !(tracer->needs_outcomes && line->is_unfinished))
        return add_call(tracer, process, line, outcome, number, error);
    if (++tracer->waiting > SM_MAX_EVENTS)
        return sm_input_refuse(tracer->reader->input, error, SM_MAX_EVENTS,
                               "events; use a part of the input");
    Call *call = g_malloc(sizeof *call + line->name.length + 1);
    *call = (Call){.line = number, .is_open = line->is_unfinished};
    copy_into(call->name, line->name.length + 1, line->name);
    copy_into(call->time, sizeof call->time, line->time);
    copy_into(call->outcome, sizeof call->outcome, outcome);
    g_queue_push_tail(&process->calls, call);
    if (call->is_open)
        g_queue_push_head(&process->open_calls, call);
    return true;
}

/* Library calls nest, and those inside the one that resumes will never return. */
static bool resume(Tracer *tracer, SmProcess *process, const SmCallLine *line, GError **error)
{
    size_t depth = 0;
    GList *link = process->open_calls.head;
    for (; link && depth < SM_MAX_NESTING; link = link->next, depth++)
        if (sm_span_is(line->name, ((Call *)link->data)->name))
            break;
    if (!link || depth == SM_MAX_NESTING || line->is_unfinished)
        return true;
    Call *call = link->data;
    copy_into(call->outcome, sizeof call->outcome, sm_call_outcome(line->result));
    while (call->is_open)
        ((Call *)g_queue_pop_head(&process->open_calls))->is_open = false;
    return release(tracer, process, false, error);
}

/* Handles "strace: Process 12 attached", which may interrupt a line. */
static bool take_announcement(Tracer *tracer, SmSpan line)
{
    if (!sm_span_ends(line, "tached") && !sm_span_ends(line, " threads"))
        return false;
    const char *start = sm_span_find(line, "strace: Process ");
    if (!start && !sm_span_starts(line, "Process "))
        return false;
    const size_t before = start ? (size_t)(start - line.text) : 0;
    SmSpan rest = sm_span_from(line, before + (start ? strlen("strace: ") : 0));
    sm_span_word(&rest);
    const SmSpan pid = sm_span_word(&rest);
    if (sm_span_is(sm_span_word(&rest), "attached"))
        sm_processes_attach(tracer->processes, pid);
    /* The tracer may call itself by its path. */
    if (memchr(line.text, '(', before) && !tracer->broken->len) {
        sm_span_assign(tracer->broken, (SmSpan){line.text, before});
        tracer->broken_line = sm_input_line_number(tracer->reader->input);
    }
    return true;
}

/* The traced program's own output can put a line end between a call and its result. */
static bool read_stray_line(Tracer *tracer, SmCallLine *line, size_t number, GError **error)
{
    SmProcess *process = tracer->interrupted;
    if (!process || !line->result.length) {
        sm_reader_skip(tracer->reader, number);
        return true;
    }
    tracer->interrupted = NULL;
    if (!process->open_calls.head)
        return true;
    line->name = sm_span(((Call *)process->open_calls.head->data)->name);
    return resume(tracer, process, line, error);
}

static bool read_line(Tracer *tracer, SmSpan text, size_t number, GError **error)
{
    SmCallLine line = sm_call_line_parse(text);
    const bool is_whole = line.kind == SM_LINE_SIGNAL || line.kind == SM_LINE_EXIT ||
                          line.is_unfinished || line.result.length;
    if (!is_whole && sm_input_line_is_cut(tracer->reader->input))
        return sm_input_fail(tracer->reader->input, error,
                             "the last line is incomplete; is the file truncated?");
    if (line.kind == SM_LINE_OTHER)
        return read_stray_line(tracer, &line, number, error);
    SmProcess *process = sm_processes_find(tracer->processes, &line);
    tracer->interrupted = is_whole ? NULL : process;
    line.is_unfinished |= !is_whole;
    if (line.kind == SM_LINE_CALL)
        return begin(tracer, process, &line, number, error);
    return line.kind != SM_LINE_RESUMED || resume(tracer, process, &line, error);
}

/* Reads the broken line, with its rest. */
static bool mend(Tracer *tracer, SmSpan rest, GError **error)
{
    g_string_append_len(g_string_append_c(tracer->broken, ' '), rest.text, (gssize)rest.length);
    const bool read = read_line(tracer, sm_span_of(tracer->broken), tracer->broken_line, error);
    g_string_truncate(tracer->broken, 0);
    return read;
}

static bool read_lines(Tracer *tracer, GError **error)
{
    SmInput *input = tracer->reader->input;
    for (SmSpan line; sm_input_filled_line(input, &line);)
        if (!take_announcement(tracer, line) &&
            !(tracer->broken->len ? mend(tracer, line, error)
                                  : read_line(tracer, line, sm_input_line_number(input), error)))
            return false;
    if (tracer->broken->len && !mend(tracer, sm_span("<detached ...>"), error))
        return false;
    const GPtrArray *processes = sm_processes_all(tracer->processes);
    for (size_t i = 0; i < processes->len; i++)
        if (!release(tracer, processes->pdata[i], true, error))
            return false;
    return true;
}

static bool read_calls(SmReader *reader, GError **error)
{
    g_autoptr(SmTable) table = sm_table_new(reader, sm_header_new(HEADER), &conventions, error);
    if (!table)
        return false;
    g_autoptr(SmProcesses) processes = sm_processes_new();
    g_autoptr(GString) broken = g_string_new(NULL), event = g_string_new(NULL);
    Tracer tracer = {.reader = reader,
                     .table = table,
                     .processes = processes,
                     .needs_outcomes = reader->options->outcomes,
                     .broken = broken,
                     .event = event};
    for (size_t used = 0; used < sm_table_used_count(table); used++)
        tracer.needs_outcomes |= sm_table_used_column(table, used) == OUTCOME;
    return read_lines(&tracer, error) && sm_table_finish(table, error);
}

const SmFormat sm_ltrace_format = {.name = "ltrace",
                                   .extensions = "ltrace",
                                   .recognises = recognises_ltrace,
                                   .read = read_calls,
                                   .has_columns = true};
const SmFormat sm_strace_format = {.name = "strace",
                                   .extensions = "strace",
                                   .recognises = is_from_tracer,
                                   .read = read_calls,
                                   .has_columns = true};
