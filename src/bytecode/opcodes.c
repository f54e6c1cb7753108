#include "bytecode/opcodes.h"

/* Neighbouring opcodes of one kind. The strings hold a digit for each of them. */
static const struct {
    uint8_t first;
    SmOpKind kind;
    uint8_t operand_bytes;
    const char *pops, *pushes;
} runs[] = {
    /* clang-format off */
    {0, SM_OP_PLAIN, 0, "0000000000000000", "0111111112211122"}, /* nop, aconst_null to dconst_1 */
    {16, SM_OP_PLAIN, 1, "0", "1"}, /* bipush */
    {17, SM_OP_PLAIN, 2, "0", "1"}, /* sipush */
    {18, SM_OP_STRING, 1, "0", "1"}, /* ldc */
    {19, SM_OP_STRING, 2, "00", "12"}, /* ldc_w, ldc2_w */
    {21, SM_OP_PLAIN, 1, "0000", "1212"}, /* iload to dload */
    {25, SM_OP_LOAD, 1, "0", "1"}, /* aload */
    {26, SM_OP_PLAIN, 0, "0000000000000000", "1111222211112222"}, /* iload_0 to dload_3 */
    {42, SM_OP_LOAD, 0, "0000", "1111"}, /* aload_0 to aload_3 */
    {46, SM_OP_PLAIN, 0, "2222", "1212"}, /* iaload to daload */
    {50, SM_OP_GET_ELEMENT, 0, "2", "1"}, /* aaload */
    {51, SM_OP_PLAIN, 0, "222", "111"}, /* baload to saload */
    {54, SM_OP_PLAIN, 1, "1212", "0000"}, /* istore to dstore */
    {58, SM_OP_STORE, 1, "1", "0"}, /* astore */
    {59, SM_OP_PLAIN, 0, "1111222211112222", "0000000000000000"}, /* istore_0 to dstore_3 */
    {75, SM_OP_STORE, 0, "1111", "0000"}, /* astore_0 to astore_3 */
    {79, SM_OP_PUT_ELEMENT, 0, "34343333", "00000000"}, /* iastore to sastore */
    {87, SM_OP_PLAIN, 0, "12", "00"}, /* pop, pop2 */
    {89, SM_OP_DUPLICATE, 0, "123234", "234456"}, /* dup to dup2_x2 */
    {95, SM_OP_SWAP, 0, "2", "2"}, /* swap */
    {96, SM_OP_PLAIN, 0, "24242424242424242424", "12121212121212121212"}, /* iadd to drem */
    {116, SM_OP_PLAIN, 0, "1212", "1212"}, /* ineg to dneg */
    {120, SM_OP_PLAIN, 0, "232323242424", "121212121212"}, /* ishl to lxor */
    {132, SM_OP_PLAIN, 2, "0", "0"}, /* iinc */
    {133, SM_OP_PLAIN, 0, "111222111222111", "212112122121111"}, /* i2l to i2s */
    {148, SM_OP_PLAIN, 0, "42244", "11111"}, /* lcmp to dcmpg */
    {153, SM_OP_BRANCH, 2, "11111122222222", "00000000000000"}, /* ifeq to if_acmpne */
    {167, SM_OP_JUMP, 2, "0", "0"}, /* goto */
    {168, SM_OP_SUBROUTINE, 2, "0", "1"}, /* jsr */
    {169, SM_OP_SUBROUTINE, 1, "0", "0"}, /* ret */
    {170, SM_OP_SWITCH, 0, "11", "00"}, /* tableswitch, lookupswitch */
    {172, SM_OP_RETURN, 0, "121210", "000000"}, /* ireturn to return */
    {178, SM_OP_GET_STATIC, 2, "0", "0"}, /* getstatic */
    {179, SM_OP_PUT_STATIC, 2, "0", "0"}, /* putstatic */
    {180, SM_OP_GET_FIELD, 2, "1", "0"}, /* getfield */
    {181, SM_OP_PUT_FIELD, 2, "1", "0"}, /* putfield */
    {182, SM_OP_CALL_VIRTUAL, 2, "1", "0"}, /* invokevirtual */
    {183, SM_OP_CALL_SPECIAL, 2, "1", "0"}, /* invokespecial */
    {184, SM_OP_CALL_STATIC, 2, "0", "0"}, /* invokestatic */
    {185, SM_OP_CALL_VIRTUAL, 4, "1", "0"}, /* invokeinterface */
    {186, SM_OP_CALL_DYNAMIC, 4, "0", "0"}, /* invokedynamic */
    {187, SM_OP_NEW, 2, "0", "1"}, /* new */
    {188, SM_OP_PLAIN, 1, "1", "1"}, /* newarray */
    {189, SM_OP_TYPE, 2, "1", "1"}, /* anewarray */
    {190, SM_OP_PLAIN, 0, "1", "1"}, /* arraylength */
    {191, SM_OP_THROW, 0, "1", "0"}, /* athrow */
    {192, SM_OP_CAST, 2, "1", "1"}, /* checkcast */
    {193, SM_OP_TYPE, 2, "1", "1"}, /* instanceof */
    {194, SM_OP_PLAIN, 0, "110", "000"}, /* monitorenter, monitorexit, wide */
    {197, SM_OP_TYPE, 3, "0", "1"}, /* multianewarray */
    {198, SM_OP_BRANCH, 2, "11", "00"}, /* ifnull, ifnonnull */
    {200, SM_OP_JUMP, 4, "0", "0"}, /* goto_w */
    {201, SM_OP_SUBROUTINE, 4, "0", "1"}, /* jsr_w */
    /* clang-format on */
};

SmOpcode sm_opcode(uint8_t opcode)
{
    size_t run = 0;
    for (size_t step = 32; step > 0; step /= 2)
        if (run + step < G_N_ELEMENTS(runs) && runs[run + step].first <= opcode)
            run += step;
    const uint8_t place = (uint8_t)(opcode - runs[run].first);
    return (SmOpcode){.kind = runs[run].kind,
                      .operand_bytes = runs[run].operand_bytes,
                      .pops = (uint8_t)(runs[run].pops[place] - '0'),
                      .pushes = (uint8_t)(runs[run].pushes[place] - '0'),
                      .place = place};
}
