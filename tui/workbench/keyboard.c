/* Names the keys that curses reads. */
#include "terminal.h"
#include <curses.h>

static bool name_key(Key *key, const char *name)
{
    g_strlcpy(key->name, name, sizeof key->name);
    return true;
}

static bool name_mouse(Key *key, long button, long x, long y, bool released)
{
    enum { BUTTON = 3, MOVED = 32, WHEEL = 64 };
    if (button & WHEEL)
        return (button & BUTTON) < 2 && name_key(key, button & 1 ? "WheelDown" : "WheelUp");
    released |= (button & BUTTON) == BUTTON;
    const MouseKind kind = released ? MOUSE_RELEASE : button & MOVED ? MOUSE_DRAG : MOUSE_PRESS;
    key->mouse = (Mouse){kind, (int)CLAMP(x - 1, 0, COLS), (int)CLAMP(y - 1, 0, LINES)};
    return (released || (button & BUTTON) == 0) && name_key(key, "Mouse");
}

/* What follows "Esc [" in a sequence that the terminal's description lacks. We read the mouse
 * here, as those of tmux and screen give curses neither drags nor wide windows. */
static bool read_sequence(Key *key)
{
    char text[32] = "";
    int last = getch();
    for (size_t length = 0; last >= ' ' && last < '@' && length + 1 < sizeof text; last = getch())
        text[length++] = (char)last;
    if (!*text && last == 'M') {
        const int button = getch() - ' ', x = getch() - ' ', y = getch() - ' ';
        return button >= 0 && name_mouse(key, button, x, y, false);
    }
    if (*text == '<') {
        long numbers[3] = {0};
        char *end = text;
        for (size_t i = 0; i < G_N_ELEMENTS(numbers) && *end; i++)
            numbers[i] = strtol(end + 1, &end, 10);
        return name_mouse(key, numbers[0], numbers[1], numbers[2], last == 'm');
    }
    static const char *const arrows[] = {"Up", "Down", "Right", "Left"};
    return last >= 'A' && last <= 'D' && name_key(key, arrows[last - 'A']);
}

static bool read_after_escape(Key *key)
{
    const int next = getch();
    if (next == '[') {
        timeout(get_escdelay());
        const bool named = read_sequence(key);
        timeout(0);
        return named;
    }
    /* readline's commands on words; any other key just follows a lone Esc. */
    if (next == 'b' || next == 'f' || next == 'd')
        return name_key(key, (char[]){'M', '-', (char)next, 0});
    if (next != ERR)
        ungetch(next);
    return name_key(key, "Esc");
}

static bool name_function_key(Key *key, wint_t code)
{
    static const struct {
        wint_t code;
        const char *name;
    } names[] = {
        {KEY_UP, "Up"},        {KEY_DOWN, "Down"},      {KEY_LEFT, "Left"},
        {KEY_RIGHT, "Right"},  {KEY_HOME, "Home"},      {KEY_END, "End"},
        {KEY_PPAGE, "PageUp"}, {KEY_NPAGE, "PageDown"}, {KEY_BACKSPACE, "BSpace"},
        {KEY_DC, "Delete"},    {KEY_ENTER, "Enter"},    {KEY_BTAB, "BTab"},
        {KEY_SLEFT, "S-Left"}, {KEY_SRIGHT, "S-Right"}, {KEY_SR, "S-Up"},
        {KEY_SF, "S-Down"},    {KEY_F(1), "?"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i].code == code)
            return name_key(key, names[i].name);
    return false;
}

static bool name_character(Key *key, wint_t character)
{
    switch (character) {
    case '\033':
        return read_after_escape(key);
    case '\r':
    case '\n':
        return name_key(key, "Enter");
    case '\t':
        return name_key(key, "Tab");
    case ' ':
        return name_key(key, "Space");
    case '\b':
    case '\177':
        return name_key(key, "BSpace");
    default:
        if (character < ' ')
            return name_key(key, (char[]){'C', '-', g_ascii_tolower((char)(character + '@')), 0});
        return g_unichar_to_utf8(character, key->name) > 0;
    }
}

bool terminal_key(Key *key)
{
    wint_t code;
    for (int kind; (kind = get_wch(&code)) != ERR;) {
        *key = (Key){0};
        if (kind == KEY_CODE_YES ? name_function_key(key, code) : name_character(key, code))
            return true;
    }
    return false;
}
