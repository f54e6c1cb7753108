/* Seeded storms of keys, mouse events and resizes, from the first moment on. */
#include "fixtures.h"

/* Without the keys that quit, suspend, or write or open a file. */
static const char *const inputs[] = {
    "1",
    "2",
    "3",
    "4",
    "5",
    "6",
    "7",
    "8",
    "2",
    "3",
    "4",
    "5",
    "6",
    "7",
    "a",
    "A",
    "b",
    "c",
    "d",
    "e",
    "f",
    "g",
    "G",
    "h",
    "j",
    "k",
    "l",
    "H",
    "J",
    "K",
    "L",
    "m",
    "M",
    "n",
    "N",
    "p",
    "s",
    "u",
    "U",
    "v",
    "y",
    "z",
    "+",
    "-",
    "?",
    " ",
    "\t",
    "\r",
    "\r",
    "\177",
    "\003",
    "\033[A",
    "\033[B",
    "\033[C",
    "\033[D",
    "\033[5~",
    "\033[6~",
    "开",
    "t\003",
    "t\t\t\r\003",
    "r\003",
    "/e\r",
    "o\003",
    ":\t\t\003",
    ":set method paper\r",
    ":set method k-tails\r",
    ":unset method\r",
    ":set ascii on\r",
    ":set partial both\r",
    ":eps 0 1 0.5\r",
    ":rule after open never close\r",
    ":walk open read\r",
    ":name x\r",
    ":check\r",
    ":compare\r",
    ":mine\r",
};

static void add_input(GString *burst, gsl_rng *random, int width, int height)
{
    static const int buttons[] = {0, 0, 32, 32, 64, 65, 2};
    if (gsl_rng_uniform(random) < 0.8) {
        g_string_append(burst, inputs[gsl_rng_uniform_int(random, G_N_ELEMENTS(inputs))]);
        return;
    }
    const int button = buttons[gsl_rng_uniform_int(random, G_N_ELEMENTS(buttons))];
    const unsigned long x = 1 + gsl_rng_uniform_int(random, (unsigned long)width + 2);
    const unsigned long y = 1 + gsl_rng_uniform_int(random, (unsigned long)height + 2);
    g_string_append_printf(burst, "\033[<%d;%lu;%lu%c", button, x, y,
                           gsl_rng_uniform(random) < 0.7 ? 'M' : 'm');
}

static void storm(size_t seed, int bursts)
{
    static const int sizes[][2] = {{1, 1},   {2, 40},  {90, 2},  {9, 7},
                                   {30, 12}, {80, 24}, {80, 24}, {200, 60}};
    g_autoptr(gsl_rng) random = sm_random_new(seed);
    const int *size = sizes[5];
    screen_wait("specmine");
    for (int i = 0; i < bursts; i++) {
        g_autoptr(GString) burst = g_string_new(NULL);
        for (int count = 0; count < 5; count++)
            add_input(burst, random, size[0], size[1]);
        screen_type(burst->str);
        if (i % 4 == 3) {
            size = sizes[gsl_rng_uniform_int(random, G_N_ELEMENTS(sizes))];
            screen_resize(size[0], size[1]);
        }
    }
    screen_resize(80, 24);
    screen_keys("C-c C-c");
    screen_command("echo alive");
    screen_wait("\nalive");
    fixture_quit();
}

/* STORM_SEED gives a developer other storms. */
static size_t first_seed(void)
{
    const char *text = g_getenv("STORM_SEED");
    return text ? strtoul(text, NULL, 10) : 1;
}

Test(screen_random, on_traces_while_they_are_mined)
{
    screen_start(80, 24, "--steps", "100", "--reference", fixture_model(),
                 fixture_traces("close\n"));
    storm(first_seed(), 250);
}

Test(screen_random, on_one_event)
{
    screen_start(80, 24, "--steps", "10", test_path("one.traces", "open\n"));
    storm(first_seed() + 1, 100);
}

Test(screen_random, on_a_model)
{
    screen_start(80, 24, fixture_model());
    storm(first_seed() + 2, 100);
}
