#ifndef TEST_SCREEN_H
#define TEST_SCREEN_H
#include "support/support.h"

/* Drives the real program in a tmux server of the test's own, which ends with the test. The
 * program runs in the folder of test_path(), which is its home too. */

void screen_start_argv(int width, int height, const char *const *arguments);
#define screen_start(width, height, ...)                                                           \
    screen_start_argv(width, height, (const char *const[]){PROGRAM, __VA_ARGS__, NULL})

/* Keys by tmux's names, between spaces: "3 Down Enter C-c". */
void screen_keys(const char *keys);
void screen_type(const char *text);    /* as it is */
void screen_command(const char *line); /* a colon, the line and Enter */
void screen_resize(int width, int height);
void screen_signal(int number);

/* What is on the screen now, valid until the next call of any of these three. */
const char *screen_text(void);
/* These fail the test, showing the screen, unless the text appears or goes in the end. */
const char *screen_wait(const char *text);
const char *screen_wait_gone(const char *text);

char *screen_styled_text(void); /* with escape sequences; free with g_free() */

/* Waits for the program to end, and gives its exit status, or 128 + the signal. */
int screen_wait_exit(void);

/* The value of a tmux format, such as "#{alternate_on}". Free with g_free(). */
char *screen_property(const char *format);
#endif
