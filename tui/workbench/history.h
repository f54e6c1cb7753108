#ifndef HISTORY_H
#define HISTORY_H
#include "read/read.h"
#include "settings.h"
#include "view.h"

/* What was opened. Immutable once a Version has it. */
typedef struct {
    char *name;         /* for the top line */
    GStrv paths;        /* of traces, or of a part's files */
    char *model_path;   /* of a model opened with them, or NULL */
    char *workspace;    /* the workspace that they came from, or NULL */
    char *warning;      /* that its inputs have changed since, or NULL */
    SmReading *reading; /* or NULL */
    char *stamp;        /* the inputs' sizes and times when read; NULL if reading them again
                         * would not give the traces below, as with a pipe or a recorded class */
    SmTraces *traces;
} Source;

Source *source_new(const char *const *paths);
Source *source_ref(const Source *source);
void source_unref(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_unref)

/* All that undo takes back. Immutable once in the history, so that jobs may read it. */
typedef struct {
    Source *source;
    Settings *settings;
    SmRequest *request; /* NULL without traces */
    SmModel *model;     /* shown in place of the mined one, or NULL */
    char *model_name;
    char *label;  /* what made this version */
    size_t edits; /* since the source was opened */
} Version;

/* Keeps a reference to source, and copies settings. */
Version *version_new(const Source *source, const Settings *settings, const char *label);
/* A copy to change, which counts as one more edit. */
Version *version_edit(const Version *version, const char *label);
Version *version_ref(const Version *version);
void version_unref(Version *version);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Version, version_unref)

/* Every file that it was read from, NULL-terminated. The array borrows them. */
GPtrArray *version_inputs(const Version *version);

/* The sizes and times of those files, or NULL unless all are regular ones. */
char *version_stamp(const Version *version);

typedef struct History History;

/* These two take the version over. */
History *history_new(Version *first);
/* Drops what could be redone. With merge, an unsaved version of the same label is replaced;
 * so is a first one with nothing open, as nobody wants to go back to that. */
void history_push(History *history, Version *version, bool merge);
void history_free(History *history);

const Version *history_current(const History *history);
/* Each returns the label of the change, or NULL if there is none. */
const char *history_undo(History *history);
const char *history_redo(History *history);

void history_mark_saved(History *history, const Version *version);
bool history_is_unsaved(const History *history);

/* Pushes a version, and has the mining and the screen follow. */
void workbench_commit(Workbench *workbench, Version *version, bool merge);
/* The latter alone. */
void workbench_follow(Workbench *workbench);
const Version *workbench_version(const Workbench *workbench);
#endif
