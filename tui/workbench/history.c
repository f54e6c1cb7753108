#include "history.h"
#include "base/shared.h"
#include <sys/stat.h>

static char *name_of(const char *const *paths)
{
    if (!*paths)
        return g_strdup("");
    g_autofree char *first =
        strcmp(*paths, "-") == 0 ? g_strdup("standard input") : g_path_get_basename(*paths);
    const unsigned others = g_strv_length((char **)paths) - 1;
    return others ? g_strdup_printf("%s and %u more", first, others) : g_steal_pointer(&first);
}

Source *source_new(const char *const *paths)
{
    Source *source = g_atomic_rc_box_new0(Source);
    source->name = name_of(paths);
    source->paths = g_strdupv((char **)paths);
    return source;
}

static void source_clear(void *data)
{
    Source *source = data;
    g_free(source->name);
    g_strfreev(source->paths);
    g_free(source->model_path);
    g_free(source->workspace);
    g_free(source->warning);
    g_clear_pointer(&source->reading, sm_reading_free);
    g_free(source->stamp);
    g_clear_pointer(&source->traces, sm_traces_unref);
}

SM_DEFINE_SHARED(Source, source, source_clear)

Version *version_new(const Source *source, const Settings *settings, const char *label)
{
    Version *version = g_atomic_rc_box_new0(Version);
    version->source = source_ref(source);
    version->settings = settings_copy(settings);
    version->label = g_strdup(label);
    return version;
}

Version *version_edit(const Version *version, const char *label)
{
    Version *copy = version_new(version->source, version->settings, label);
    copy->request = version->request ? sm_request_copy(version->request) : NULL;
    copy->model = version->model ? sm_model_ref(version->model) : NULL;
    copy->model_name = g_strdup(version->model_name);
    copy->edits = version->edits + 1;
    return copy;
}

static void version_clear(void *data)
{
    Version *version = data;
    source_unref(version->source);
    settings_free(version->settings);
    g_clear_pointer(&version->request, sm_request_free);
    g_clear_pointer(&version->model, sm_model_unref);
    g_free(version->model_name);
    g_free(version->label);
}

SM_DEFINE_SHARED(Version, version, version_clear)

GPtrArray *version_inputs(const Version *version)
{
    GPtrArray *inputs = g_ptr_array_new_null_terminated(4, NULL, true);
    for (char **path = version->source->paths; *path; path++)
        g_ptr_array_add(inputs, *path);
    if (version->source->model_path)
        g_ptr_array_add(inputs, version->source->model_path);
    settings_add_inputs(version->settings, inputs);
    return inputs;
}

char *version_stamp(const Version *version)
{
    g_autoptr(GPtrArray) inputs = version_inputs(version);
    g_autoptr(GString) stamp = g_string_new(NULL);
    for (size_t i = 0; i < inputs->len; i++) {
        struct stat status;
        if (strcmp(inputs->pdata[i], "-") == 0 || stat(inputs->pdata[i], &status) != 0 ||
            !S_ISREG(status.st_mode))
            return NULL;
        g_string_append_printf(stamp, "%jd %jd.%ld\n", (intmax_t)status.st_size,
                               (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    }
    return g_strdup(stamp->str);
}

struct History {
    GPtrArray *versions;
    unsigned current;
    Version *saved;
};

History *history_new(Version *first)
{
    History *history = g_new0(History, 1);
    history->versions = g_ptr_array_new_with_free_func((GDestroyNotify)version_unref);
    g_ptr_array_add(history->versions, first);
    return history;
}

void history_free(History *history)
{
    g_ptr_array_unref(history->versions);
    g_clear_pointer(&history->saved, version_unref);
    g_free(history);
}

const Version *history_current(const History *history)
{
    return history->versions->pdata[history->current];
}

void history_push(History *history, Version *version, bool merge)
{
    const Version *last = history_current(history);
    const bool is_empty = history->current == 0 && !*last->source->name;
    if (merge && last != history->saved && strcmp(last->label, version->label) == 0)
        version->edits = last->edits;
    else if (!is_empty)
        history->current++;
    g_ptr_array_set_size(history->versions, (int)history->current);
    g_ptr_array_add(history->versions, version);
}

const char *history_undo(History *history)
{
    if (history->current == 0)
        return NULL;
    const Version *undone = history->versions->pdata[history->current--];
    return undone->label;
}

const char *history_redo(History *history)
{
    if (history->current + 1 == history->versions->len)
        return NULL;
    history->current++;
    return history_current(history)->label;
}

void history_mark_saved(History *history, const Version *version)
{
    g_clear_pointer(&history->saved, version_unref);
    history->saved = version_ref(version);
}

bool history_is_unsaved(const History *history)
{
    const Version *current = history_current(history);
    return current->request && current->edits > 0 && current != history->saved;
}
