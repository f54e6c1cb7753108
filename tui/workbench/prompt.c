#include "prompt.h"
#include "base/text.h"
#include "commands.h"
#include "help.h"
#include "recovery.h"
#include <stdio.h>

#include <readline/history.h>
#include <readline/readline.h>

enum { HISTORY_LINES = 1000, LISTED_MATCHES = 200 };

/* readline's hooks take no data. */
static struct {
    Workbench *workbench;
    const char *unread;
    GPtrArray *words;
    char *answer;
    bool answered;
} editor;

static int next_byte(G_GNUC_UNUSED FILE *stream)
{
    /* A command that reads on by itself, such as a character search, is aborted. */
    return *editor.unread ? (unsigned char)*editor.unread++ : CTRL('g');
}

static int has_bytes(void)
{
    return *editor.unread != '\0';
}

static void draw_nothing(void)
{
}

static void take_line(char *line)
{
    editor.answer = g_strdup(line);
    editor.answered = true;
    free(line);
    rl_callback_handler_remove();
}

static char *next_match(const char *text, int nth)
{
    static unsigned next;
    for (next = nth ? next : 0; next < editor.words->len;) {
        const char *word = editor.words->pdata[next++];
        if (!g_str_has_prefix(word, text))
            continue;
        /* Within quotes, readline has taken the first one off text and will add the last. */
        g_autoptr(GString) typed = g_string_new(NULL);
        sm_text_append_word(typed, word, rl_completion_quote_character);
        return rl_completion_quote_character ? strndup(typed->str + 1, typed->len - 2)
                                             : strdup(typed->str);
    }
    return NULL;
}

static char **complete(const char *text, int start, G_GNUC_UNUSED int end)
{
    g_autofree char *before = g_strndup(rl_line_buffer, (size_t)start);
    bool paths = false;
    g_autoptr(GPtrArray) words = prompt_completions(editor.workbench, before, &paths);
    editor.words = words;
    rl_attempted_completion_over = !paths;
    return paths ? NULL : rl_completion_matches(text, next_match);
}

static void list_matches(char **matches, int count, G_GNUC_UNUSED int widest)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 1; i <= MIN(count, LISTED_MATCHES); i++) {
        const char *slash = rl_filename_completion_desired ? strrchr(matches[i], '/') : NULL;
        g_string_append_printf(text, "%s  ", slash ? slash + 1 : matches[i]);
    }
    workbench_say(editor.workbench, "%s", text->str);
}

static char *history_path(void)
{
    return recovery_state_path("history");
}

static void prepare_readline(void)
{
    static FILE *nowhere;
    if (nowhere)
        return;
    rl_instream = rl_outstream = nowhere = fopen("/dev/null", "r+e");
    rl_readline_name = PACKAGE_NAME;
    rl_catch_signals = rl_catch_sigwinch = rl_change_environment = 0;
    rl_prep_term_function = NULL;
    rl_deprep_term_function = NULL;
    rl_getc_function = next_byte;
    rl_input_available_hook = has_bytes;
    rl_redisplay_function = draw_nothing;
    rl_attempted_completion_function = complete;
    rl_completion_display_matches_hook = list_matches;
    rl_completer_word_break_characters = " ";
    rl_completer_quote_characters = "\"";
    rl_filename_quote_characters = " ";
    rl_initialize();
    rl_variable_bind("show-all-if-ambiguous", "on");
    g_autofree char *path = history_path();
    stifle_history(HISTORY_LINES);
    read_history(path);
}

static void remember(const char *line)
{
    const HIST_ENTRY *last = history_get(history_base + history_length - 1);
    if (!*line || (last && strcmp(last->line, line) == 0))
        return;
    add_history(line);
    g_autofree char *path = history_path();
    if (append_history(1, path) != 0 && recovery_make_folder(path))
        write_history(path);
    else if (history_length == HISTORY_LINES)
        history_truncate_file(path, HISTORY_LINES);
}

void prompt_close(Workbench *workbench)
{
    if (!workbench->question)
        return;
    workbench->question = NULL;
    rl_callback_sigcleanup();
    rl_free_line_state();
    rl_callback_handler_remove();
}

void workbench_ask(Workbench *workbench, const Question *question, const char *initial)
{
    prepare_readline();
    prompt_close(workbench);
    editor.workbench = workbench;
    workbench->question = question;
    using_history();
    rl_callback_handler_install("", take_line);
    rl_insert_text(initial);
}

static void answer_command(Workbench *workbench, const char *line)
{
    if (line) {
        remember(line);
        commands_submit(workbench, line);
    }
}

void workbench_prompt(Workbench *workbench, const char *initial)
{
    static const Question question = {":", COMPLETE_COMMANDS, .answered = answer_command};
    workbench_ask(workbench, &question, initial);
}

/* The bytes that readline knows a key by; none for one that it should not see. */
static const char *bytes_of(const Key *key, char spare[3])
{
    static const char *const known[][2] = {
        {"Enter", "\r"},    {"Tab", "\t"},      {"Space", " "},      {"BSpace", "\177"},
        {"Up", "\033[A"},   {"Down", "\033[B"}, {"Right", "\033[C"}, {"Left", "\033[D"},
        {"Home", "\033[H"}, {"End", "\033[F"},  {"Delete", "\004"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (strcmp(key->name, known[i][0]) == 0)
            return known[i][1];
    if (g_str_has_prefix(key->name, "C-"))
        g_snprintf(spare, 3, "%c", CTRL(key->name[2]));
    else if (g_str_has_prefix(key->name, "M-"))
        g_snprintf(spare, 3, "\033%c", key->name[2]);
    return g_utf8_strlen(key->name, -1) == 1 ? key->name : spare;
}

void prompt_press(Workbench *workbench, const Key *key)
{
    const Question *question = workbench->question;
    if (strcmp(key->name, "Esc") == 0 || strcmp(key->name, "C-c") == 0) {
        prompt_close(workbench);
        question->answered(workbench, NULL);
        return;
    }
    char spare[3] = "";
    editor.answered = false;
    for (editor.unread = bytes_of(key, spare); *editor.unread && !editor.answered;)
        rl_callback_read_char();
    editor.unread = "";
    if (editor.answered) {
        g_autofree char *answer = g_steal_pointer(&editor.answer);
        workbench->question = NULL;
        question->answered(workbench, answer);
    } else if (question->changed) {
        question->changed(workbench, rl_line_buffer);
    }
}

char *prompt_guide(const Workbench *workbench)
{
    return workbench->question->completion == COMPLETE_COMMANDS
               ? help_on_line(workbench, rl_line_buffer)
               : g_strdup(workbench->question->guide);
}

int prompt_draw(const Workbench *workbench, Area row)
{
    const char *label =
        RL_ISSTATE(RL_STATE_ISEARCH) ? rl_display_prompt : workbench->question->label;
    const int start = area_put(row, 0, 0, STYLE_TITLE, label);
    area_take_left(&row, start);
    g_autofree char *before = g_strndup(rl_line_buffer, (size_t)MAX(rl_point, 0));
    const int cursor = text_width(before), shift = MAX(cursor - row.width + 1, 0);
    area_put(row, -shift, 0, STYLE_PLAIN, rl_line_buffer);
    return start + cursor - shift;
}
