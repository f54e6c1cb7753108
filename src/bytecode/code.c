/* The instructions of a method. */
#include "bytecode/descriptor.h"
#include "bytecode/opcodes.h"
#include "bytecode/parser.h"

typedef struct {
    SmParser *parser;
    const uint8_t *start;
    SmBytes rest;
    size_t length;
    size_t offset;      /* of the instruction in hand */
    uint32_t *ordinals; /* for each offset, 1 + the index of the instruction there, or 0 */
    GArray *targets;    /* of all instructions in turn, as offsets */
} Decoder;

static void add_target(Decoder *decoder, SmInstruction *instruction, int32_t distance)
{
    const uint32_t offset = (uint32_t)decoder->offset + (uint32_t)distance;
    g_array_append_val(decoder->targets, offset);
    instruction->target_count++;
}

static int32_t read_signed(Decoder *decoder)
{
    return (int32_t)sm_parser_number(decoder->parser, &decoder->rest, 4);
}

static void read_switch(Decoder *decoder, SmInstruction *instruction)
{
    const bool is_table = instruction->opcode == SM_OPCODE_TABLESWITCH;
    sm_parser_take(decoder->parser, &decoder->rest, 3 - decoder->offset % 4);
    add_target(decoder, instruction, read_signed(decoder));
    int64_t cases = read_signed(decoder);
    if (is_table)
        cases = read_signed(decoder) - cases + 1;
    for (; cases > 0 && !decoder->parser->fault; cases--) {
        if (!is_table)
            read_signed(decoder);
        add_target(decoder, instruction, read_signed(decoder));
    }
}

static void link_field(SmParser *parser, SmInstruction *instruction, size_t index)
{
    instruction->reference = sm_parser_constant(parser, index, SM_CONSTANT_FIELD);
    const size_t slots = sm_type_slots(sm_descriptor_type(instruction->reference->descriptor));
    if (instruction->kind == SM_OP_GET_FIELD || instruction->kind == SM_OP_GET_STATIC)
        instruction->pushes = (uint16_t)slots;
    else
        instruction->pops += (uint16_t)slots;
}

static void link_call(SmParser *parser, SmInstruction *instruction, size_t index)
{
    const bool is_dynamic = instruction->kind == SM_OP_CALL_DYNAMIC;
    instruction->reference =
        sm_parser_constant(parser, index, is_dynamic ? SM_CONSTANT_CALL_SITE : SM_CONSTANT_METHOD);
    const char *descriptor = instruction->reference->descriptor;
    instruction->pops += (uint16_t)sm_descriptor_parameter_slots(descriptor);
    instruction->pushes = (uint16_t)sm_type_slots(sm_descriptor_type(descriptor));
}

static void read_operand(Decoder *decoder, SmInstruction *instruction, SmOpcode shape)
{
    SmParser *parser = decoder->parser;
    const size_t length = shape.operand_bytes;
    const uint32_t operand = sm_parser_number(parser, &decoder->rest, length);
    const size_t index = length > 2 ? operand >> 8 * (length - 2) : operand;
    const SmOpKind kind = shape.kind;
    if (kind == SM_OP_LOAD || kind == SM_OP_STORE)
        instruction->local = length ? (uint16_t)operand : shape.place;
    else if (kind == SM_OP_BRANCH || kind == SM_OP_JUMP)
        add_target(decoder, instruction, length == 2 ? (int16_t)operand : (int32_t)operand);
    else if (kind == SM_OP_SWITCH)
        read_switch(decoder, instruction);
    else if (sm_instruction_uses_field(instruction))
        link_field(parser, instruction, index);
    else if (sm_instruction_calls(instruction))
        link_call(parser, instruction, index);
    else if (kind == SM_OP_NEW || kind == SM_OP_CAST || kind == SM_OP_TYPE)
        instruction->reference = sm_parser_constant(parser, index, SM_CONSTANT_CLASS);
    else if (kind == SM_OP_STRING && sm_parser_holds(parser, index, SM_CONSTANT_STRING))
        instruction->reference = sm_parser_constant(parser, index, SM_CONSTANT_STRING);
    else if (kind == SM_OP_STRING)
        instruction->kind = SM_OP_PLAIN;
    if (instruction->opcode == SM_OPCODE_MULTIANEWARRAY)
        instruction->pops = operand & UINT8_MAX;
}

static SmInstruction read_instruction(Decoder *decoder)
{
    uint8_t opcode = (uint8_t)sm_parser_number(decoder->parser, &decoder->rest, 1);
    const bool wide = opcode == SM_OPCODE_WIDE;
    if (wide)
        opcode = (uint8_t)sm_parser_number(decoder->parser, &decoder->rest, 1);
    SmOpcode shape = sm_opcode(MIN(opcode, SM_OPCODE_LAST));
    if (wide)
        shape.operand_bytes *= 2;
    if (opcode > SM_OPCODE_LAST || shape.operand_bytes > 4) {
        sm_parser_fail(decoder->parser, "a method holds an unknown instruction");
        return (SmInstruction){0};
    }
    SmInstruction instruction = {
        .kind = shape.kind, .opcode = opcode, .pops = shape.pops, .pushes = shape.pushes};
    read_operand(decoder, &instruction, shape);
    return instruction;
}

static uint32_t index_at(Decoder *decoder, size_t offset)
{
    if (offset < decoder->length && decoder->ordinals[offset])
        return decoder->ordinals[offset] - 1;
    sm_parser_fail(decoder->parser, "a jump leads to no instruction");
    return 0;
}

static void link_targets(Decoder *decoder, SmInstruction *instructions, size_t count)
{
    const GArray *offsets = decoder->targets;
    uint32_t *targets = sm_parser_allocate(decoder->parser, offsets->len, sizeof(uint32_t));
    for (size_t i = 0; i < offsets->len; i++)
        targets[i] = index_at(decoder, g_array_index(offsets, uint32_t, i));
    for (size_t i = 0; targets && i < count; targets += instructions[i++].target_count)
        instructions[i].targets = targets;
}

static void read_instructions(Decoder *decoder, SmMethod *method)
{
    SmInstruction *instructions = g_new(SmInstruction, decoder->length);
    uint32_t count = 0;
    while (decoder->rest.at < decoder->rest.end && !decoder->parser->fault) {
        decoder->offset = (size_t)(decoder->rest.at - decoder->start);
        const SmInstruction read = instructions[count++] = read_instruction(decoder);
        decoder->ordinals[decoder->offset] = count;
        if ((read.kind == SM_OP_LOAD || read.kind == SM_OP_STORE) &&
            read.local >= method->local_count)
            sm_parser_fail(decoder->parser, "a method uses a variable that it lacks");
    }
    instructions = g_renew(SmInstruction, instructions, count);
    g_ptr_array_add(decoder->parser->class->blocks, instructions);
    link_targets(decoder, instructions, count);
    method->instructions = instructions;
    method->instruction_count = count;
}

static void read_handlers(Decoder *decoder, SmBytes *body, SmMethod *method)
{
    SmParser *parser = decoder->parser;
    method->handler_count = sm_parser_count(parser, body, 8);
    uint32_t *handlers = sm_parser_allocate(parser, method->handler_count, sizeof(uint32_t));
    for (size_t i = 0; i < method->handler_count; i++) {
        sm_parser_take(parser, body, 4); /* the range that it guards */
        handlers[i] = index_at(decoder, sm_parser_number(parser, body, 2));
        sm_parser_take(parser, body, 2); /* the class that it catches */
    }
    method->handlers = handlers;
}

void sm_parser_read_code(SmParser *parser, SmBytes *body, SmMethod *method)
{
    method->stack_size = sm_parser_number(parser, body, 2);
    method->local_count = sm_parser_number(parser, body, 2);
    const size_t length = sm_parser_number(parser, body, 4);
    if (length > UINT16_MAX)
        sm_parser_fail(parser, "a method is longer than Java allows");
    const SmBytes code = sm_parser_take(parser, body, length);
    if (parser->fault)
        return;
    g_autofree uint32_t *ordinals = g_new0(uint32_t, length);
    g_autoptr(GArray) targets = g_array_new(false, false, sizeof(uint32_t));
    Decoder decoder = {parser, code.at, code, length, 0, ordinals, targets};
    read_instructions(&decoder, method);
    read_handlers(&decoder, body, method);
}
