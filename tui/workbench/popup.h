#ifndef POPUP_H
#define POPUP_H
#include "draw/table.h"

/* A box of text over a view. In a line with a tab, what comes before it hangs in a column.
 * It opens with a line that starts with ▶ in sight. */
typedef struct Popup Popup;

Popup *popup_new(const char *title, const char *text);
void popup_free(Popup *popup);
void popup_draw(Popup *popup, Area area);
void popup_move(Popup *popup, Motion motion);
#endif
