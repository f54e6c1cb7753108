/* The constant pool of a class file. */
#include "base/text.h"
#include "bytecode/descriptor.h"
#include "bytecode/parser.h"

bool sm_parser_holds(const SmParser *parser, size_t index, SmConstantTag tag)
{
    return index < parser->constant_count && parser->constants[index].tag == tag;
}

const SmReference *sm_parser_constant(SmParser *parser, size_t index, SmConstantTag tag)
{
    static const SmReference stand_in = {"", "", "()V", NULL};
    if (!sm_parser_holds(parser, index, tag))
        sm_parser_fail(parser, "it names a constant that is missing or of the wrong kind");
    return parser->fault ? &stand_in : &parser->constants[index].reference;
}

static const char *text_at(SmParser *parser, size_t index)
{
    return sm_parser_constant(parser, index, SM_CONSTANT_TEXT)->name;
}

const char *sm_parser_text(SmParser *parser, SmBytes *bytes)
{
    return text_at(parser, sm_parser_number(parser, bytes, 2));
}

static const char *read_text(SmParser *parser, SmBytes *bytes)
{
    const SmBytes text = sm_parser_take(parser, bytes, sm_parser_number(parser, bytes, 2));
    const gssize length = text.end - text.at;
    bool plain = true;
    for (const uint8_t *c = text.at; c < text.end; c++)
        plain &= *c >= ' ' && *c <= '~';
    if (plain)
        return g_string_chunk_insert_len(parser->class->texts, (const char *)text.at, length);
    g_autofree char *escaped = sm_text_escape((const char *)text.at, (size_t)length);
    return g_string_chunk_insert(parser->class->texts, escaped);
}

/* Returns the number of indexes that the constant takes up. */
static size_t read_constant(SmParser *parser, SmBytes *bytes, SmConstant *constant)
{
    const SmConstantTag tag = sm_parser_number(parser, bytes, 1);
    constant->tag = tag == SM_CONSTANT_INTERFACE_METHOD ? SM_CONSTANT_METHOD : tag;
    switch (tag) {
    case SM_CONSTANT_TEXT:
        constant->reference.name = read_text(parser, bytes);
        return 1;
    case SM_CONSTANT_LONG:
    case SM_CONSTANT_DOUBLE:
        sm_parser_take(parser, bytes, 8);
        return 2;
    case SM_CONSTANT_HANDLE:
        sm_parser_take(parser, bytes, 1);
        G_GNUC_FALLTHROUGH;
    case SM_CONSTANT_CLASS:
    case SM_CONSTANT_STRING:
    case SM_CONSTANT_METHOD_TYPE:
    case SM_CONSTANT_MODULE:
    case SM_CONSTANT_PACKAGE:
        constant->first = (uint16_t)sm_parser_number(parser, bytes, 2);
        return 1;
    case SM_CONSTANT_INTEGER:
    case SM_CONSTANT_FLOAT:
    case SM_CONSTANT_FIELD:
    case SM_CONSTANT_METHOD:
    case SM_CONSTANT_INTERFACE_METHOD:
    case SM_CONSTANT_NAME_AND_TYPE:
    case SM_CONSTANT_DYNAMIC:
    case SM_CONSTANT_CALL_SITE:
        constant->first = (uint16_t)sm_parser_number(parser, bytes, 2);
        constant->second = (uint16_t)sm_parser_number(parser, bytes, 2);
        return 1;
    }
    sm_parser_fail(parser, "a constant is of no known kind");
    return 1;
}

static void link_to_texts(SmParser *parser, SmConstant *constant)
{
    SmReference *reference = &constant->reference;
    if (constant->tag == SM_CONSTANT_CLASS) {
        char *name = g_string_chunk_insert(parser->class->texts, text_at(parser, constant->first));
        reference->owner = g_strdelimit(name, "/", '.');
    }
    if (constant->tag == SM_CONSTANT_STRING || constant->tag == SM_CONSTANT_NAME_AND_TYPE)
        reference->name = text_at(parser, constant->first);
    if (constant->tag == SM_CONSTANT_NAME_AND_TYPE)
        reference->descriptor = text_at(parser, constant->second);
}

static void link_member(SmParser *parser, SmConstant *constant)
{
    const SmConstantTag tag = constant->tag;
    if (tag != SM_CONSTANT_FIELD && tag != SM_CONSTANT_METHOD && tag != SM_CONSTANT_CALL_SITE)
        return;
    SmReference *reference = &constant->reference;
    *reference = *sm_parser_constant(parser, constant->second, SM_CONSTANT_NAME_AND_TYPE);
    if (tag != SM_CONSTANT_CALL_SITE)
        reference->owner = sm_parser_constant(parser, constant->first, SM_CONSTANT_CLASS)->owner;
    if (tag == SM_CONSTANT_FIELD ? !sm_descriptor_is_field(reference->descriptor)
                                 : !sm_descriptor_is_method(reference->descriptor))
        sm_parser_fail(parser, "a constant has a malformed descriptor");
}

void sm_parser_read_constants(SmParser *parser, SmBytes *bytes)
{
    const size_t count = parser->constant_count = sm_parser_count(parser, bytes, 1);
    parser->constants = sm_parser_allocate(parser, count, sizeof(SmConstant));
    for (size_t i = 1; i < count && !parser->fault;)
        i += read_constant(parser, bytes, &parser->constants[i]);
    for (size_t i = 1; i < count; i++)
        link_to_texts(parser, &parser->constants[i]);
    for (size_t i = 1; i < count; i++)
        link_member(parser, &parser->constants[i]);
}

/* The first method among a bootstrap method's arguments: a lambda's body, or NULL. */
static const SmReference *read_bootstrap(SmParser *parser, SmBytes *body)
{
    const SmReference *method = NULL;
    sm_parser_take(parser, body, 2);
    for (size_t left = sm_parser_count(parser, body, 2); left > 0; left--) {
        const size_t argument = sm_parser_number(parser, body, 2);
        if (method || !sm_parser_holds(parser, argument, SM_CONSTANT_HANDLE))
            continue;
        const size_t target = parser->constants[argument].first;
        if (sm_parser_holds(parser, target, SM_CONSTANT_METHOD))
            method = &parser->constants[target].reference;
    }
    return method;
}

void sm_parser_read_bootstraps(SmParser *parser, SmBytes body)
{
    const size_t count = sm_parser_count(parser, &body, 4);
    g_autofree const SmReference **lambdas = g_new(const SmReference *, count);
    for (size_t i = 0; i < count; i++)
        lambdas[i] = read_bootstrap(parser, &body);
    for (size_t i = 1; i < parser->constant_count; i++) {
        SmConstant *site = &parser->constants[i];
        if (site->tag == SM_CONSTANT_CALL_SITE && site->first < count)
            site->reference.lambda = lambdas[site->first];
    }
}
