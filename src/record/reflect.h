#ifndef SM_REFLECT_H
#define SM_REFLECT_H
#include "record/jvm.h"

/* Types are named as Java prints them: "int", "byte[]", "java.util.Map$Entry". */

typedef enum {
    SM_JAVA_CONSTRUCTOR,
    SM_JAVA_STATIC,
    SM_JAVA_METHOD,
    SM_JAVA_BRIDGE, /* a method that the compiler added */
    SM_JAVA_CONSTANT
} SmJavaKind;

typedef struct {
    SmJavaKind kind;
    const char *name; /* "new" for a constructor */
    const char *declarer, *result;
    const char *const *parameters; /* NULL-terminated */
    size_t arity;
    char *word;    /* that calls it, as in jvm.h */
    char **fields; /* holds the texts above */
} SmJavaMember;

typedef struct {
    const char *name, *simple_name;
    bool is_interface;
    const char *const *supertypes; /* itself first; NULL-terminated */
    GPtrArray *members; /* of SmJavaMember: the public ones, by name, then fewest parameters */
    char **fields;      /* holds the texts above */
} SmJavaType;

/* What the JVM has said about types. It must not outlive the JVM. */
typedef struct SmJavaTypes SmJavaTypes;

SmJavaTypes *sm_java_types_new(SmJvm *jvm);
void sm_java_types_free(SmJavaTypes *types);

/* A nested class may be named with a dot. The result lasts as long as types. An unknown name
 * gives SM_ERROR_USAGE, and a class that cannot be loaded SM_ERROR_INPUT. */
const SmJavaType *sm_java_type(SmJavaTypes *types, const char *name, GError **error);

/* Whether a value of the first type can be passed as the second. */
bool sm_java_is_a(SmJavaTypes *types, const char *name, const char *supertype);

/* Whether the member is a public constructor, static method or constant that gives a type. */
bool sm_java_makes(SmJavaTypes *types, const SmJavaMember *member, const SmJavaType *type);

/* Whether a user who wrote "String", "Map.Entry" or "int..." means this type. */
bool sm_java_type_matches(const char *name, const char *written);

/* "read(byte[],int,int)", with simple type names. Free with g_free(). */
char *sm_java_signature(const SmJavaMember *member);

/* Splits what a user wrote at each separator outside parentheses and quotes, and strips the
 * pieces. Blank text has no pieces. */
char **sm_java_split(const char *text, char separator);

/* Splits "name(a, b)". *arguments is NULL if there are no parentheses. Free the name with
 * g_free(). */
char *sm_java_split_call(const char *text, char ***arguments);
#endif
