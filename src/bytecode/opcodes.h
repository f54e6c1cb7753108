#ifndef SM_OPCODES_H
#define SM_OPCODES_H
#include "bytecode/class.h"

enum {
    SM_OPCODE_TABLESWITCH = 170,
    SM_OPCODE_WIDE = 196,
    SM_OPCODE_MULTIANEWARRAY = 197,
    SM_OPCODE_LAST = 201
};

/* What an opcode alone tells. Descriptors add to the slots of fields and calls. */
typedef struct {
    SmOpKind kind;
    uint8_t operand_bytes; /* doubled after the prefix wide; 0 for switches */
    uint8_t pops, pushes;
    uint8_t place; /* among its neighbours of one kind: the variable of aload_2 */
} SmOpcode;

SmOpcode sm_opcode(uint8_t opcode); /* Needs opcode <= SM_OPCODE_LAST. */
#endif
