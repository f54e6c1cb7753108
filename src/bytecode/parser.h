#ifndef SM_PARSER_H
#define SM_PARSER_H
#include "bytecode/class.h"

/* What the parts of the class file parser share. The first fault is remembered and later reads
 * give zeros, so that callers need to check only where they loop or follow a pointer. */

typedef struct {
    const uint8_t *at, *end;
} SmBytes;

typedef enum {
    SM_CONSTANT_TEXT = 1,
    SM_CONSTANT_INTEGER = 3,
    SM_CONSTANT_FLOAT,
    SM_CONSTANT_LONG,
    SM_CONSTANT_DOUBLE,
    SM_CONSTANT_CLASS,
    SM_CONSTANT_STRING,
    SM_CONSTANT_FIELD,
    SM_CONSTANT_METHOD,
    SM_CONSTANT_INTERFACE_METHOD,
    SM_CONSTANT_NAME_AND_TYPE,
    SM_CONSTANT_HANDLE = 15,
    SM_CONSTANT_METHOD_TYPE,
    SM_CONSTANT_DYNAMIC,
    SM_CONSTANT_CALL_SITE,
    SM_CONSTANT_MODULE,
    SM_CONSTANT_PACKAGE
} SmConstantTag;

typedef struct {
    SmReference reference;  /* a text stands in its name */
    SmConstantTag tag;      /* interface methods are filed as methods */
    uint16_t first, second; /* the indexes that it holds */
} SmConstant;

typedef struct {
    SmClass *class;
    SmConstant *constants;
    size_t constant_count;
    const char *fault;
} SmParser;

void sm_parser_fail(SmParser *parser, const char *fault);
/* Zeroed memory that lasts as long as the class. */
void *sm_parser_allocate(SmParser *parser, size_t count, size_t size);

SmBytes sm_parser_take(SmParser *parser, SmBytes *bytes, size_t length);
/* An unsigned big-endian number of up to four bytes. */
uint32_t sm_parser_number(SmParser *parser, SmBytes *bytes, size_t length);
/* A two-byte count of items; a fault if so many of the least size cannot follow. */
size_t sm_parser_count(SmParser *parser, SmBytes *bytes, size_t least_size);
/* The next attribute's name. *body is set to its contents. */
const char *sm_parser_attribute(SmParser *parser, SmBytes *bytes, SmBytes *body);

void sm_parser_read_constants(SmParser *parser, SmBytes *bytes);
/* Links call sites to their lambdas, given the body of a BootstrapMethods attribute. */
void sm_parser_read_bootstraps(SmParser *parser, SmBytes body);
bool sm_parser_holds(const SmParser *parser, size_t index, SmConstantTag tag);
/* Never NULL: a wrong index is a fault, and gives a harmless stand-in. */
const SmReference *sm_parser_constant(SmParser *parser, size_t index, SmConstantTag tag);
/* Reads an index and gives its text. */
const char *sm_parser_text(SmParser *parser, SmBytes *bytes);

/* Reads a Code attribute up to its own attributes. */
void sm_parser_read_code(SmParser *parser, SmBytes *body, SmMethod *method);
#endif
