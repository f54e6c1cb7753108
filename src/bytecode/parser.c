#include "bytecode/parser.h"

static const char cut_short[] = "it is cut short";

void sm_parser_fail(SmParser *parser, const char *fault)
{
    if (!parser->fault)
        parser->fault = fault;
}

void *sm_parser_allocate(SmParser *parser, size_t count, size_t size)
{
    void *block = g_malloc0_n(count, size);
    if (block)
        g_ptr_array_add(parser->class->blocks, block);
    return block;
}

SmBytes sm_parser_take(SmParser *parser, SmBytes *bytes, size_t length)
{
    if (length > (size_t)(bytes->end - bytes->at))
        sm_parser_fail(parser, cut_short);
    const uint8_t *start = bytes->at;
    if (!parser->fault)
        bytes->at += length;
    return (SmBytes){start, bytes->at};
}

uint32_t sm_parser_number(SmParser *parser, SmBytes *bytes, size_t length)
{
    uint32_t number = 0;
    for (SmBytes digits = sm_parser_take(parser, bytes, length); digits.at < digits.end;)
        number = number << 8 | *digits.at++;
    return number;
}

size_t sm_parser_count(SmParser *parser, SmBytes *bytes, size_t least_size)
{
    const size_t count = sm_parser_number(parser, bytes, 2);
    if (count * least_size > (size_t)(bytes->end - bytes->at))
        sm_parser_fail(parser, cut_short);
    return parser->fault ? 0 : count;
}

const char *sm_parser_attribute(SmParser *parser, SmBytes *bytes, SmBytes *body)
{
    const char *name = sm_parser_text(parser, bytes);
    *body = sm_parser_take(parser, bytes, sm_parser_number(parser, bytes, 4));
    return name;
}
