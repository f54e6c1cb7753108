#ifndef SM_VALUES_H
#define SM_VALUES_H
#include "base/numeric.h"
#include "bytecode/classpath.h"
#include "record/reflect.h"

/* Draws arguments: from the pools of recipes.h, and for other types from their own constants,
 * constructors and factories, or else as a stub. It must not outlive what it is given. */
typedef struct SmValues SmValues;

SmValues *sm_values_new(SmJavaTypes *types, SmClassPath *bytecode, gsl_rng *random);
void sm_values_free(SmValues *values);

/* An object that an earlier step of the trace was given, or gave back. */
typedef struct {
    const char *type;
    size_t step, place; /* place 0 is the result, 1 the first argument */
} SmEarlierValue;

typedef struct {
    const GArray *earlier;    /* of SmEarlierValue, or NULL */
    const GPtrArray *strings; /* that the method's own code holds, as expressions; or NULL */
    bool boldly;              /* the usual values have not worked, so favour the rare ones */
    bool with_nulls;          /* nor have those, so try null for objects too */
} SmDraw;

/* Appends a template (see recipes.h) with a value in each of its gaps. */
void sm_values_fill(SmValues *values, const char *template, SmDraw draw, GString *expression);

/* Appends a space and the gap for a parameter. making says that the member makes the object. */
void sm_values_append_gap(GString *template, const SmJavaMember *member, size_t parameter,
                          bool making);

/* The template that calls a member; receiver is NULL unless it needs one. Free with g_free(). */
char *sm_values_template(const SmJavaMember *member, const char *receiver, bool making);

/* The expression for a string. Free with g_free(). */
char *sm_values_string(const char *text);

bool sm_values_has_pool(const SmValues *values, const char *type);
#endif
