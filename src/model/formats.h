#ifndef SM_MODEL_FORMATS_H
#define SM_MODEL_FORMATS_H
#include "base/json.h"
#include "model/model.h"

/* Whether the name has the extension of a format that sm_model_load() reads. */
bool sm_model_is_readable(const char *path);

SmModel *sm_model_load(const char *path, GError **error);

/* Fails unless the extension names a format that sm_model_save() writes. */
bool sm_model_check_extension(const char *path, GError **error);

/* The format follows the extension. The file is replaced whole or not at all. */
bool sm_model_save(const SmModel *model, const char *path, GError **error);

/* The model as .fsm text. */
GString *sm_model_to_fsm(const SmModel *model, GError **error);

/* The versioned JSON form, which workspaces embed too. file is for messages. */
json_t *sm_model_to_json(const SmModel *model);
SmModel *sm_model_from_json(const json_t *json, const char *file, GError **error);

/* Any JSON file, within the limits on size and nesting. */
json_t *sm_json_read(const char *path, GError **error);
#endif
