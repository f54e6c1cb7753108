#include <glib.h>
#define KNOB(name, fallback)                                                                       \
    ({                                                                                             \
        static double v = -12345;                                                                  \
        if (v == -12345)                                                                           \
            v = g_getenv(name) ? g_ascii_strtod(g_getenv(name), NULL) : (fallback);                \
        v;                                                                                         \
    })
#pragma GCC diagnostic ignored "-Wpedantic"
