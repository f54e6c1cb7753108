#include "base/error.h"
#include "base/text.h"

/* Not G_DEFINE_QUARK, whose cache threads would write and read without a lock. */
GQuark sm_error_quark(void)
{
    return g_quark_from_static_string("specmine");
}

bool sm_fail(GError **error, SmErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = sm_text_escape(message, strlen(message));
    g_set_error_literal(error, SM_ERROR, (int)code, safe);
    return false;
}

bool sm_fail_at(GError **error, const char *file, size_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (line == 0)
        return sm_fail(error, SM_ERROR_INPUT, "%s: %s", file, message);
    return sm_fail(error, SM_ERROR_INPUT, "%s:%zu: %s", file, line, message);
}
