#ifndef SM_ALIKE_OPERATION_H
#define SM_ALIKE_OPERATION_H
#include "alike/lexicon.h"
#include "bytecode/descriptor.h"
#include "bytecode/system.h"

typedef enum {
    SM_SORT_VOID,
    SM_SORT_BOOLEAN,
    SM_SORT_NUMBER,
    SM_SORT_ANY,    /* Object, which is also what a type variable becomes */
    SM_SORT_OWN,    /* a class of the system itself; its name is not looked at */
    SM_SORT_FOREIGN /* one of the JDK or of another library */
} SmSort;

/* A type, without the names of its own system's classes. */
typedef struct {
    uint32_t hash; /* equal for equal types, and for all own classes */
    uint8_t sort;  /* SmSort */
    uint8_t dimensions;
} SmAnonymousType;

SmAnonymousType sm_anonymous_type(const SmSystem *system, SmType type);

/* A result, a parameter or a field. */
typedef struct {
    const SmName *name; /* NULL for a parameter whose name the compiler dropped */
    SmAnonymousType type;
} SmComponent;

typedef struct {
    SmComponent *items;
    size_t count;
} SmComponents;

/* A method with the two descriptors of Reinhartz-Berger and Abbas (2020). */
typedef struct {
    const SmMethod *method;
    SmComponent result;         /* shallow: the method's name with its result type, */
    SmComponents parameters;    /* and these */
    SmComponents reads, writes; /* deep */
    size_t callers, callees;    /* different methods; the callers are within its system */
    bool is_clone;              /* an earlier class of its system has the same method */
} SmAlikeOperation;

/* For each class of the system in turn, an array of SmAlikeOperation: its methods, less
 * constructors, getters, setters and what the compiler made. Adds their names to the lexicon. */
GPtrArray *sm_alike_describe(const SmSystem *system, SmLexicon *lexicon);

/* "java.util.Map.put(Object, Object)". Free with g_free(). */
char *sm_alike_operation_title(const SmAlikeOperation *operation);

/* Folds one more number into a hash. */
static inline uint64_t sm_mix(uint64_t hash, uint64_t value)
{
    hash = (hash + value + 1) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}
#endif
