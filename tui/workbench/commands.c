#include "commands.h"
#include "base/text.h"
#include "catalog.h"
#include "core.h"
#include <errno.h>
#include <sys/stat.h>

enum { MAX_SCRIPT_DEPTH = 16, MAX_SCRIPT_BYTES = 1 << 20 };

typedef struct {
    char *line;
    char *place;    /* "FILE:LINE" in a script, or NULL */
    unsigned depth; /* of scripts */
} Queued;

static void queued_free(Queued *queued)
{
    g_free(queued->line);
    g_free(queued->place);
    g_free(queued);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Queued, queued_free)

static Queued *queued_new(const char *line, char *place, unsigned depth)
{
    Queued *queued = g_new(Queued, 1);
    *queued = (Queued){g_strstrip(g_strdup(line + strspn(line, " \t:"))), place, depth};
    return queued;
}

static bool call(Workbench *workbench, const Action *action, const char *line, GError **error)
{
    Arguments arguments = {.text = line + strlen(action->name)};
    arguments.text += strspn(arguments.text, " \t");
    g_autoptr(GArray) tokens = sm_text_tokens(arguments.text, error);
    if (!tokens)
        return false;
    if (tokens->len < action->min_words || tokens->len > action->max_words)
        return sm_fail(error, SM_ERROR_USAGE, "usage: :%s %s", action->name, action->usage);
    g_autofree const char **words = g_new0(const char *, tokens->len + 1);
    for (size_t i = 0; i < tokens->len; i++)
        words[i] = g_array_index(tokens, SmToken, i).text;
    arguments.words = words;
    arguments.count = tokens->len;
    return action->run(workbench, &arguments, error);
}

typedef enum { READY, WAITING, IMPOSSIBLE } Readiness;

static Readiness readiness(Workbench *workbench, Need need, GError **error)
{
    static const SmStage stages[] = {
        [NEEDS_TRACES] = SM_STAGE_TRACES,         [NEEDS_PLOT] = SM_STAGE_ORDERING,
        [NEEDS_CANDIDATES] = SM_STAGE_CANDIDATES, [NEEDS_RULES] = SM_STAGE_RULES,
        [NEEDS_MINED_MODEL] = SM_STAGE_MODEL,     [NEEDS_MODEL] = SM_STAGE_MODEL};
    if (need == NEEDS_NOTHING || (need == NEEDS_MODEL && workbench_version(workbench)->model) ||
        miner_has_reached(workbench, stages[need]))
        return READY;
    const GError *failure = miner_failure(workbench);
    if (!workbench_request(workbench)) {
        sm_fail(error, SM_ERROR_USAGE, "this needs traces; :open FILE reads some");
        return IMPOSSIBLE;
    }
    if (failure && !g_error_matches(failure, SM_ERROR, SM_ERROR_CANCELLED)) {
        g_propagate_error(error, g_error_copy(failure));
        return IMPOSSIBLE;
    }
    miner_resume(workbench);
    return WAITING;
}

/* Returns false if the command has to wait. */
static bool run_first(Workbench *workbench)
{
    const Queued *first = g_queue_peek_head(&workbench->commands);
    const Action *action = catalog_action(first->line);
    g_autoptr(GError) error = NULL;
    if (!action)
        sm_fail(&error, SM_ERROR_USAGE, "unknown command '%.*s'; :commands lists them",
                (int)MIN(strcspn(first->line, " \t"), 60), first->line);
    else if (readiness(workbench, action->needs, &error) == WAITING)
        return false;
    g_autoptr(Queued) queued = g_queue_pop_head(&workbench->commands);
    workbench->next_command = workbench->commands.head;
    workbench->depth = queued->depth;
    if (!error)
        call(workbench, action, queued->line, &error);
    workbench->next_command = NULL;
    workbench->depth = 0;
    if (error && queued->place)
        g_prefix_error(&error, "%s: ", queued->place);
    if (error)
        workbench_complain(workbench, error);
    return true;
}

void commands_run(Workbench *workbench)
{
    while (workbench->commands.head && !workbench->finished &&
           !jobs_hold_commands(workbench->jobs) && run_first(workbench))
        continue;
}

void commands_submit(Workbench *workbench, const char *line)
{
    Queued *queued = queued_new(line, NULL, 0);
    const Action *action = catalog_action(queued->line);
    if (!*queued->line) {
        queued_free(queued);
    } else if (action && action->passive) {
        g_queue_push_head(&workbench->commands, queued);
        run_first(workbench);
    } else {
        g_queue_push_tail(&workbench->commands, queued);
    }
    commands_run(workbench);
}

void workbench_run(Workbench *workbench, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_queue_insert_before(&workbench->commands, workbench->next_command,
                          queued_new(line, NULL, workbench->depth));
}

const char *commands_waiting(const Workbench *workbench)
{
    const GList *head = workbench->commands.head;
    return head ? ((const Queued *)head->data)->line : NULL;
}

void commands_drop(Workbench *workbench, bool scripts_only)
{
    for (GList *link = workbench->commands.head, *next; link; link = next) {
        next = link->next;
        if (scripts_only && ((Queued *)link->data)->depth == 0)
            continue;
        if (link == workbench->next_command)
            workbench->next_command = next;
        queued_free(link->data);
        g_queue_delete_link(&workbench->commands, link);
    }
}

char *commands_path(const char *word)
{
    return g_str_has_prefix(word, "~/") ? g_build_filename(g_get_home_dir(), word + 2, NULL)
                                        : g_strdup(word);
}

GStrv commands_paths(const Arguments *arguments)
{
    GStrv paths = g_new0(char *, arguments->count + 1);
    for (size_t i = 0; i < arguments->count; i++)
        paths[i] = commands_path(arguments->words[i]);
    return paths;
}

static char *read_script(const char *path, GError **error)
{
    struct stat status;
    char *text = NULL;
    if (stat(path, &status) != 0)
        sm_fail_at(error, path, 0, "%s", g_strerror(errno));
    else if (!S_ISREG(status.st_mode) || status.st_size > MAX_SCRIPT_BYTES)
        sm_fail_at(error, path, 0, "a script is a plain file of at most 1 MiB");
    else
        g_file_get_contents(path, &text, NULL, error);
    return text;
}

static bool run_source(Workbench *workbench, const Arguments *arguments, GError **error)
{
    if (workbench->depth == MAX_SCRIPT_DEPTH)
        return sm_fail(error, SM_ERROR_LIMIT, "scripts nest more than %d deep", MAX_SCRIPT_DEPTH);
    g_autofree char *path = commands_path(arguments->words[0]);
    g_autofree char *text = read_script(path, error);
    if (!text)
        return false;
    const char *byte_order_mark = "\xEF\xBB\xBF";
    g_auto(GStrv) lines = g_strsplit(text + 3 * g_str_has_prefix(text, byte_order_mark), "\n", 0);
    for (size_t i = 0; lines[i]; i++) {
        const char first = lines[i][strspn(lines[i], " \t\r:")];
        if (first && first != '#')
            g_queue_insert_before(
                &workbench->commands, workbench->next_command,
                queued_new(lines[i], g_strdup_printf("%s:%zu", path, i + 1), workbench->depth + 1));
    }
    return true;
}

static bool run_echo(Workbench *workbench, const Arguments *arguments, G_GNUC_UNUSED GError **error)
{
    workbench_say(workbench, "%s", arguments->text);
    return true;
}

static bool run_cancel(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                       G_GNUC_UNUSED GError **error)
{
    const bool any_waited = commands_waiting(workbench) != NULL;
    commands_drop(workbench, false);
    const bool any_ran = jobs_cancel(workbench->jobs);
    workbench_say(workbench, any_ran || any_waited ? "cancelled" : "nothing is running; q quits");
    return true;
}

static bool run_mine(Workbench *workbench, G_GNUC_UNUSED const Arguments *arguments,
                     G_GNUC_UNUSED GError **error)
{
    workbench_say(workbench, "the mining is up to date");
    return true;
}

const WorkbenchPart script_part = {
    .actions =
        (const Action[]){
            {"source", "FILE", "Run a file of commands, one a line; # starts a comment", run_source,
             .min_words = 1, .max_words = 1, .completion = COMPLETE_PATHS},
            {"echo", "TEXT", "Show a message", run_echo, .max_words = SIZE_MAX},
            {"cancel", "", "Stop what is running, and the commands that wait for it", run_cancel,
             .passive = true},
            {"mine", "", "Go on mining after Ctrl-C, and wait until it is done", run_mine,
             .needs = NEEDS_MINED_MODEL},
            {0},
        },
    .bindings = (const Binding[]){{"C-c", .command = "cancel"}, {0}},
};
