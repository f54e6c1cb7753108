#include "glyphs.h"
#include <stdatomic.h>
#include <wchar.h>

static atomic_bool ascii_wanted;

void glyphs_use_ascii(bool ascii)
{
    ascii_wanted = ascii;
}

bool glyphs_are_ascii(void)
{
    return ascii_wanted || wcwidth(L'─') != 1;
}

static const char *look_alike(gunichar character)
{
    static const struct {
        const char *characters, *ascii;
    } table[] = {
        {"─", "-"},        {"│║", "|"}, {"┌┐└┘├┤┬┴┼╭╮╰╯╔╗╚╝╤╧╟╢", "+"},
        {"═", "="},        {"▲↑", "^"}, {"▼↓", "v"},
        {"▶", ">"},        {"◀←", "<"}, {"█▇▆▅", "#"},
        {"▄▃", ":"},       {"▂▁", "_"}, {"·░", "."},
        {"…", "~"},        {"↺", "@"},  {"→", "->"},
        {"●•┃━┏┓┗┛", "*"}, {"×", "x"},  {"╌", "-"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++)
        if (g_utf8_strchr(table[i].characters, -1, character))
            return table[i].ascii;
    return NULL;
}

Glyph glyph_next(const char **text)
{
    Glyph glyph = {{**text}, 1};
    if (g_ascii_isprint(**text)) {
        ++*text;
        return glyph;
    }
    const gunichar character = g_utf8_get_char_validated(*text, -1);
    if (character < 0x80 || !g_unichar_validate(character)) {
        glyph.width = g_snprintf(glyph.text, sizeof glyph.text, "\\x%02x", (guchar) * (*text)++);
        return glyph;
    }
    *text = g_utf8_next_char(*text);
    const bool ascii = glyphs_are_ascii();
    const char *stand_in = ascii ? look_alike(character) : NULL;
    glyph.width = wcwidth((wchar_t)character);
    if (stand_in)
        glyph.width = (int)g_strlcpy(glyph.text, stand_in, sizeof glyph.text);
    else if (ascii || glyph.width < 0)
        glyph.width = g_snprintf(glyph.text, sizeof glyph.text, "\\u%04X", character);
    else
        g_unichar_to_utf8(character, glyph.text);
    return glyph;
}

int text_width(const char *text)
{
    int width = 0;
    while (*text)
        width += glyph_next(&text).width;
    return width;
}

/* The end of the longest beginning that fits in width, within the first line. */
static const char *fitting_end(const char *text, int width)
{
    for (const char *next = text; *text && *text != '\n'; text = next)
        if ((width -= glyph_next(&next).width) < 0)
            break;
    return text;
}

char *text_shorten(const char *text, int width)
{
    if (!*fitting_end(text, width))
        return g_strdup(text);
    const int kept = (int)(fitting_end(text, width - 1) - text);
    return g_strdup_printf("%.*s%s", kept, text, width > 0 ? "…" : "");
}

char *text_squeeze(const char *text, int width)
{
    int rest = text_width(text);
    if (rest <= width || width < 2)
        return text_shorten(text, width);
    const int head = width / 3;
    const char *tail = text;
    while (rest > width - head - 1)
        rest -= glyph_next(&tail).width;
    return g_strdup_printf("%.*s…%s", (int)(fitting_end(text, head) - text), text, tail);
}

GPtrArray *text_wrap(const char *text, int width)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    while (*text) {
        const char *end = fitting_end(text, width);
        if (*end && *end != '\n') {
            const char *space = end;
            while (space > text && *space != ' ')
                space--;
            if (space > text)
                end = space;
            else if (end == text)
                glyph_next(&end);
        }
        g_ptr_array_add(lines, g_strndup(text, (size_t)(end - text)));
        text = end + (*end == ' ' || *end == '\n');
    }
    return lines;
}

const char *glyph_of_links(unsigned links)
{
    static const char *const lines[16] = {" ", "│", "─", "╰", "│", "│", "╭", "├",
                                          "─", "╯", "─", "┴", "╮", "┤", "┬", "┼"};
    return lines[links % 16];
}

const char *glyph_of_eighths(int eighths)
{
    static const char *const blocks[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    return blocks[CLAMP(eighths, 0, 8)];
}
