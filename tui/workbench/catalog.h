#ifndef CATALOG_H
#define CATALOG_H
#include "view.h"

/* Every view, command and key, the core's and the parts'. Arrays borrow their items. */

GPtrArray *catalog_parts(void); /* of WorkbenchPart */
GPtrArray *catalog_views(void); /* the seven of the method come first */
GPtrArray *catalog_actions(void);

/* The keys of one view, or with NULL those of all views. */
GPtrArray *catalog_bindings(const View *view);

/* The command that a line starts with, or NULL. */
const Action *catalog_action(const char *line);

/* The view's own binding of a key, or else the common one, or NULL. */
const Binding *catalog_binding(const View *view, const char *key);

/* The core's own commands and keys, by the file that has them. */
extern const WorkbenchPart navigation_part, help_part, editing_part, script_part, opening_part,
    saving_part, recovery_part, tour_part;
#endif
