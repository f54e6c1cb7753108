#include "terminal.h"
#include <curses.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

/* Clicks and drags, in the encoding that has no limit on columns. */
#define MOUSE_ON "\033[?1000h\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1002l\033[?1000l"

enum { ESCAPE_MILLISECONDS = 25 };

static const int noted_signals[] = {SIGWINCH, SIGTSTP, SIGCONT, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};

static struct {
    SCREEN *screen;
    FILE *input;
    int signals[2]; /* a pipe that the handler writes their numbers to */
    pid_t owner;
    bool coloured, has_mouse;
    struct termios modes;
    char farewell[256]; /* what endwin() would write, which a crash cannot call */
    struct sigaction before[G_N_ELEMENTS(fatal_signals)];
} terminal;

static void send(const char *text)
{
    G_GNUC_UNUSED const ssize_t written = write(STDOUT_FILENO, text, strlen(text));
}

static void note_signal(int number)
{
    /* Between fork and exec a child has this handler and the pipe, and would repeat a Ctrl-Z. */
    if (getpid() != terminal.owner)
        return;
    const int saved = errno;
    G_GNUC_UNUSED const ssize_t written = write(terminal.signals[1], &(char){(char)number}, 1);
    errno = saved;
}

static void restore_fatal_handlers(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++)
        sigaction(fatal_signals[i], &terminal.before[i], NULL);
}

static void crash(int number)
{
    send(terminal.farewell);
    tcsetattr(STDOUT_FILENO, TCSANOW, &terminal.modes);
    restore_fatal_handlers();
    raise(number);
}

static void handle(int number, void (*handler)(int), struct sigaction *before)
{
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, before);
}

static void prepare_for_crashes(void)
{
    static const char *const capabilities[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
    g_strlcpy(terminal.farewell, terminal.has_mouse ? MOUSE_OFF : "", sizeof terminal.farewell);
    for (size_t i = 0; i < G_N_ELEMENTS(capabilities); i++)
        if (tigetstr(capabilities[i]))
            g_strlcat(terminal.farewell, tigetstr(capabilities[i]), sizeof terminal.farewell);
    for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++)
        handle(fatal_signals[i], crash, &terminal.before[i]);
}

/* Middle tones on the terminal's own background, so that light and dark ones both work. */
static void choose_colours(void)
{
    static const struct {
        short of_8, of_256;
    } colours[STYLE_SERIES + SERIES_COLOURS] = {
        [STYLE_ACCENT] = {COLOR_CYAN, 32},
        [STYLE_GOOD] = {COLOR_GREEN, 34},
        [STYLE_BAD] = {COLOR_RED, 167},
        [STYLE_WARNING] = {COLOR_MAGENTA, 172},
        [STYLE_FAINT] = {-1, 244},
        {COLOR_BLUE, 68},
        {COLOR_RED, 166},
        {COLOR_GREEN, 71},
        {COLOR_MAGENTA, 133},
        {COLOR_CYAN, 37},
        {COLOR_YELLOW, 136},
    };
    const char *unwanted = g_getenv("NO_COLOR");
    terminal.coloured = !(unwanted && *unwanted) && has_colors() && start_color() == OK &&
                        use_default_colors() == OK;
    for (short pair = 1; terminal.coloured && pair < (short)G_N_ELEMENTS(colours); pair++)
        init_pair(pair, (short)(COLORS >= 256 ? colours[pair].of_256 : colours[pair].of_8), -1);
}

static bool start_curses(GError **error)
{
    terminal.input = isatty(STDIN_FILENO) ? fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), "r")
                                          : fopen("/dev/tty", "re");
    if (!terminal.input || tcgetattr(STDOUT_FILENO, &terminal.modes) != 0)
        return sm_fail(error, SM_ERROR_USAGE,
                       "the workbench needs a terminal; without one, use `specmine mine FILE`");
    terminal.screen = newterm(NULL, stdout, terminal.input);
    if (terminal.screen && tigetstr("cup"))
        return true;
    if (terminal.screen)
        endwin();
    return sm_fail(error, SM_ERROR_USAGE,
                   "cannot draw on a terminal of type '%s'; set TERM, or use `specmine mine FILE`",
                   g_getenv("TERM") ? g_getenv("TERM") : "");
}

bool terminal_open(GError **error)
{
    if (!g_unix_open_pipe(terminal.signals, FD_CLOEXEC, error))
        return false;
    terminal.owner = getpid();
    g_unix_set_fd_nonblocking(terminal.signals[0], true, NULL);
    g_unix_set_fd_nonblocking(terminal.signals[1], true, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(noted_signals); i++)
        handle(noted_signals[i], note_signal, NULL);
    handle(SIGPIPE, SIG_IGN, NULL);
    if (!start_curses(error))
        return false;
    terminal.has_mouse = tigetstr("kmous") != NULL;
    prepare_for_crashes();
    raw();
    noecho();
    nonl();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    keyok(KEY_MOUSE, false);
    typeahead(-1);
    set_escdelay(ESCAPE_MILLISECONDS);
    choose_colours();
    send(terminal.has_mouse ? MOUSE_ON : "");
    return true;
}

static void leave_screen(void)
{
    send(terminal.has_mouse ? MOUSE_OFF : "");
    endwin();
}

void terminal_close(void)
{
    leave_screen();
    restore_fatal_handlers();
}

Canvas *terminal_canvas(void)
{
    return canvas_new(COLS, LINES);
}

static void use_style(Style style)
{
    const Style colour = style & STYLE_COLOUR_MASK;
    const bool dim = colour == STYLE_FAINT && (!terminal.coloured || COLORS < 256);
    const attr_t attributes = (style & STYLE_BOLD ? A_BOLD : 0) | (dim ? A_DIM : 0) |
                              (style & STYLE_REVERSE ? A_REVERSE : 0) |
                              (style & STYLE_UNDERLINE ? A_UNDERLINE : 0);
    wattr_set(stdscr, attributes, (short)(terminal.coloured ? colour : 0), NULL);
}

void terminal_show(const Canvas *canvas, int cursor)
{
    g_autoptr(GString) run = g_string_new(NULL);
    for (int y = 0; y < canvas->height; y++) {
        const Cell *row = &canvas->cells[y * canvas->width];
        for (int x = 0, end; x < canvas->width; x = end) {
            g_string_truncate(run, 0);
            for (end = x; end < canvas->width && row[end].style == row[x].style; end++)
                g_string_append(run, row[end].text);
            use_style(row[x].style);
            mvaddstr(y, x, run->str);
        }
    }
    curs_set(cursor >= 0);
    move(canvas->height - 1, CLAMP(cursor, 0, canvas->width - 1));
    refresh();
}

void terminal_repaint(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
    clearok(curscr, true);
    send(terminal.has_mouse ? MOUSE_ON : "");
}

void terminal_suspend(void)
{
    leave_screen();
    handle(SIGTSTP, SIG_DFL, NULL);
    kill(0, SIGTSTP);
    handle(SIGTSTP, note_signal, NULL);
    refresh();
    terminal_repaint();
}

int terminal_wait(int descriptor, int milliseconds)
{
    struct pollfd watched[] = {{fileno(terminal.input), POLLIN, 0},
                               {terminal.signals[0], POLLIN, 0},
                               {descriptor, POLLIN, 0}};
    poll(watched, G_N_ELEMENTS(watched), milliseconds);
    for (char number; read(terminal.signals[0], &number, 1) == 1;) {
        if (number == SIGTSTP)
            terminal_suspend();
        else if (number == SIGWINCH || number == SIGCONT)
            terminal_repaint();
        else
            return number;
    }
    return watched[0].revents & (POLLHUP | POLLERR | POLLNVAL) ? SIGHUP : 0;
}
