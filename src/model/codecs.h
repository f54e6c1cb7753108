#ifndef SM_MODEL_CODECS_H
#define SM_MODEL_CODECS_H
#include "model/formats.h"

/* The readers and writers behind the table in formats.c. Private to this folder. */

/* The graph attribute by which we know our own DOT. */
#define SM_DOT_SIGNATURE "specmine"

SmModel *sm_fsm_load(const char *path, GError **error);
SmModel *sm_json_load(const char *path, GError **error);
SmModel *sm_dot_load(const char *path, GError **error);

GString *sm_model_to_json_text(const SmModel *model, GError **error);
GString *sm_model_to_dot(const SmModel *model, GError **error);
GString *sm_model_to_svg(const SmModel *model, GError **error);
GString *sm_model_to_png(const SmModel *model, GError **error);
GString *sm_model_to_mermaid(const SmModel *model, GError **error);
GString *sm_model_to_promela(const SmModel *model, GError **error);
GString *sm_model_to_ltl(const SmModel *model, GError **error);
#endif
