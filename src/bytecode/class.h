#ifndef SM_CLASS_H
#define SM_CLASS_H
#include "base/error.h"
#include <stdint.h>

/* A Java class file (The Java Virtual Machine Specification, chapter 4). Class names have dots,
 * as in "java.util.Map$Entry"; descriptors stand as in the file. Every text is escaped. */

#define SM_MAX_CLASS_BYTES ((size_t)64 << 20)

typedef enum {
    SM_ACCESS_PUBLIC = 0x1,
    SM_ACCESS_PRIVATE = 0x2,
    SM_ACCESS_PROTECTED = 0x4,
    SM_ACCESS_STATIC = 0x8,
    SM_ACCESS_FINAL = 0x10,
    SM_ACCESS_BRIDGE = 0x40, /* of a method */
    SM_ACCESS_NATIVE = 0x100,
    SM_ACCESS_INTERFACE = 0x200,
    SM_ACCESS_ABSTRACT = 0x400,
    SM_ACCESS_SYNTHETIC = 0x1000
} SmAccess;

/* What an instruction names: a member (all three), a class (owner alone) or a string (name alone).
 * A dynamic call has no owner. */
typedef struct SmReference {
    const char *owner, *name, *descriptor;
    const struct SmReference *lambda; /* the method behind a dynamic call that makes a lambda */
} SmReference;

typedef enum {
    SM_OP_PLAIN, /* arithmetic, comparisons, numbers, and moves of primitive values */
    SM_OP_STRING,
    SM_OP_LOAD, /* of an object, from a local variable */
    SM_OP_STORE,
    SM_OP_GET_ELEMENT, /* of an array of objects */
    SM_OP_PUT_ELEMENT, /* of any array */
    SM_OP_DUPLICATE,
    SM_OP_SWAP,
    SM_OP_BRANCH,
    SM_OP_JUMP,
    SM_OP_SWITCH,
    SM_OP_SUBROUTINE, /* jsr and ret, which compilers gave up with Java 6 */
    SM_OP_RETURN,
    SM_OP_THROW,
    SM_OP_GET_FIELD,
    SM_OP_PUT_FIELD,
    SM_OP_GET_STATIC,
    SM_OP_PUT_STATIC,
    SM_OP_CALL_VIRTUAL,
    SM_OP_CALL_SPECIAL,
    SM_OP_CALL_STATIC,
    SM_OP_CALL_DYNAMIC,
    SM_OP_NEW,
    SM_OP_CAST,
    SM_OP_TYPE /* any other use of a class: instanceof, or a new array */
} SmOpKind;

typedef struct {
    const SmReference *reference; /* for strings, members and classes; otherwise NULL */
    const uint32_t *targets;      /* indexes of the instructions that it may jump to */
    SmOpKind kind;
    uint16_t target_count;
    uint16_t pops, pushes; /* in stack slots, of which long and double take two */
    uint16_t local;        /* for loads and stores; below the method's local_count */
    uint8_t opcode;
} SmInstruction;

static inline bool sm_instruction_calls(const SmInstruction *instruction)
{
    return instruction->kind >= SM_OP_CALL_VIRTUAL && instruction->kind <= SM_OP_CALL_DYNAMIC;
}

static inline bool sm_instruction_uses_field(const SmInstruction *instruction)
{
    return instruction->kind >= SM_OP_GET_FIELD && instruction->kind <= SM_OP_PUT_STATIC;
}

/* The method that it calls or wraps in a lambda, or NULL. */
const SmReference *sm_instruction_callee(const SmInstruction *instruction);

typedef struct SmClass SmClass;

typedef struct {
    const SmClass *owner;
    const char *name, *descriptor;
    unsigned access; /* SmAccess bits */
} SmField;

typedef struct {
    const SmClass *owner;
    const char *name, *descriptor;
    unsigned access;
    const char **parameter_names; /* an item is NULL where the compiler kept no name */
    size_t parameter_count;
    const SmInstruction *instructions; /* none if abstract or native */
    size_t instruction_count;
    const uint32_t *handlers; /* indexes of the instructions at which catch blocks start */
    size_t handler_count;
    size_t local_count, stack_size;
} SmMethod;

struct SmClass {
    const char *name;
    const char *super; /* NULL for java.lang.Object and module descriptions */
    unsigned access;
    const char **interfaces;
    size_t interface_count;
    SmField *fields;
    size_t field_count;
    SmMethod *methods;
    size_t method_count;
    GStringChunk *texts; /* these two own the memory of all the above */
    GPtrArray *blocks;
};

/* Keeps no reference to bytes. origin names them in an error, such as "a.jar: p/A.class". */
SmClass *sm_class_parse(const void *bytes, size_t length, const char *origin, GError **error);
void sm_class_free(SmClass *class);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmClass, sm_class_free)

/* A member that the class itself declares, or NULL. descriptor may be NULL, for any. */
const SmMethod *sm_class_method(const SmClass *class, const char *name, const char *descriptor);
const SmField *sm_class_field(const SmClass *class, const char *name);

/* "Map$Entry" for "java.util.Map$Entry". Points into name. */
const char *sm_class_simple_name(const char *name);
#endif
