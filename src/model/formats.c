#include "base/output.h"
#include "model/codecs.h"
#include "read/input.h"

typedef struct {
    const char *extensions;
    SmModel *(*load)(const char *path, GError **error); /* NULL if it is only written */
    GString *(*render)(const SmModel *model, GError **error);
} Format;

static const Format formats[] = {
    {"fsm", sm_fsm_load, sm_model_to_fsm},
    {"json", sm_json_load, sm_model_to_json_text},
    {"dot gv", sm_dot_load, sm_model_to_dot},
    {"svg", NULL, sm_model_to_svg},
    {"png", NULL, sm_model_to_png},
    {"mmd mermaid", NULL, sm_model_to_mermaid},
    {"pml promela", NULL, sm_model_to_promela},
    {"ltl", NULL, sm_model_to_ltl},
};

static const Format *format_of(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (sm_path_has_extension(path, formats[i].extensions))
            return &formats[i];
    return NULL;
}

static bool fail_extension(const char *path, bool reading, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (!reading || formats[i].load)
            g_string_append_printf(known, " %s", formats[i].extensions);
    g_string_replace(known, " ", " .", 0);
    return sm_fail(error, SM_ERROR_USAGE, "%s: to be %s as a model, the name must end in one of%s",
                   path, reading ? "read" : "written", known->str);
}

bool sm_model_is_readable(const char *path)
{
    const Format *format = format_of(path);
    return format && format->load;
}

SmModel *sm_model_load(const char *path, GError **error)
{
    if (sm_model_is_readable(path))
        return format_of(path)->load(path, error);
    /* `mine` prints .fsm text, so that is what a pipe carries. */
    if (strcmp(path, "-") == 0 || g_str_has_prefix(path, "/dev/fd/"))
        return sm_fsm_load(path, error);
    fail_extension(path, true, error);
    return NULL;
}

bool sm_model_check_extension(const char *path, GError **error)
{
    const char *dot = strrchr(path, '.');
    return (format_of(path) && g_ascii_strcasecmp(dot, ".gz") != 0) ||
           fail_extension(path, false, error);
}

bool sm_model_save(const SmModel *model, const char *path, GError **error)
{
    if (!sm_model_check_extension(path, error))
        return false;
    g_autoptr(GString) bytes = format_of(path)->render(model, error);
    return bytes && sm_output_write(path, bytes->str, bytes->len, error);
}
