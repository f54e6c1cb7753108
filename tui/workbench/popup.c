#include "popup.h"

enum { WIDEST = 96, WIDEST_TERM = 30, FRAME_WIDTH = 4, FRAME_HEIGHT = 2 };

struct Popup {
    char *title;
    GStrv paragraphs;
    int top, page;
    bool drawn;
};

Popup *popup_new(const char *title, const char *text)
{
    Popup *popup = g_new(Popup, 1);
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    *popup = (Popup){g_strdup(title), g_strsplit(trimmed, "\n", 0), .page = 1};
    return popup;
}

void popup_free(Popup *popup)
{
    g_free(popup->title);
    g_strfreev(popup->paragraphs);
    g_free(popup);
}

static int term_width(const Popup *popup)
{
    int widest = 0;
    for (char **paragraph = popup->paragraphs; *paragraph; paragraph++) {
        g_autofree char *term = g_strndup(*paragraph, strcspn(*paragraph, "\t"));
        if (strchr(*paragraph, '\t') && text_width(term) < WIDEST_TERM)
            widest = MAX(widest, text_width(term));
    }
    return widest + 2;
}

/* Draws from row y on, and returns the row after the text; with no height it only measures.
 * *marked gets the row of a paragraph with a mark. */
static int lay_out(const Popup *popup, Area area, int y, int *marked)
{
    const int hang = term_width(popup);
    for (char **paragraph = popup->paragraphs; *paragraph; paragraph++) {
        const char *tab = strchr(*paragraph, '\t');
        if (g_str_has_prefix(*paragraph, "▶"))
            *marked = y;
        if (tab) {
            g_autofree char *term = g_strndup(*paragraph, (size_t)(tab - *paragraph));
            area_put(area, 0, y, STYLE_TITLE, term);
            y += text_width(term) >= hang;
        }
        const int x = tab ? hang : 0;
        g_autoptr(GPtrArray) lines = text_wrap(tab ? tab + 1 : *paragraph, area.width - x);
        for (size_t i = 0; i < lines->len; i++)
            area_put(area, x, y++, STYLE_PLAIN, lines->pdata[i]);
        y += lines->len == 0;
    }
    return y;
}

void popup_draw(Popup *popup, Area area)
{
    area_take_left(&area, (area.width - WIDEST) / 2);
    area = area_take_left(&area, WIDEST);
    int marked = 0;
    const int rows = lay_out(popup, (Area){.width = area.width - FRAME_WIDTH}, 0, &marked);
    area = area_take_bottom(&area, rows + FRAME_HEIGHT);
    const Area inside = area_box(area, popup->title);
    const int hidden = MAX(rows - inside.height, 0);
    popup->page = MAX(inside.height - 1, 1);
    if (!popup->drawn)
        popup->top += MAX(marked - inside.height / 2, 0);
    popup->drawn = true;
    popup->top = CLAMP(popup->top, 0, hidden);
    lay_out(popup, inside, -popup->top, &marked);
    const char *hint = popup->top < hidden ? " ↓ more  Esc closes " : " Esc closes ";
    area_put(area, area.width - text_width(hint) - 2, area.height - 1, STYLE_ACCENT, hint);
}

void popup_move(Popup *popup, Motion motion)
{
    enum { FAR = 100000 };
    const int rows[] = {[MOVE_UP] = -1,
                        [MOVE_DOWN] = 1,
                        [MOVE_PAGE_UP] = -popup->page,
                        [MOVE_PAGE_DOWN] = popup->page,
                        [MOVE_FIRST] = -FAR,
                        [MOVE_LAST] = FAR};
    popup->top = CLAMP(popup->top + rows[motion], 0, FAR);
}
