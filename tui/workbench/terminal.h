#ifndef TERMINAL_H
#define TERMINAL_H
#include "core.h"

/* The one place that knows curses, with keyboard.c. There is one terminal in a process. */

/* Takes over the terminal, even if standard input is a pipe. From here on it is restored on any
 * exit, a crash included. */
bool terminal_open(GError **error);
void terminal_close(void);

Canvas *terminal_canvas(void); /* a new one of the terminal's size */
/* cursor is a column of the last row, or -1 to hide it. */
void terminal_show(const Canvas *canvas, int cursor);

/* Waits for a key, a signal or another descriptor, at most so many milliseconds (-1: for ever).
 * Resizing and suspending are seen to. Returns the signal that ends the program, or 0. */
int terminal_wait(int descriptor, int milliseconds);

/* Returns false if no key is waiting. */
bool terminal_key(Key *key);

void terminal_suspend(void);
void terminal_repaint(void);
#endif
