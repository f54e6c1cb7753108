#include "bytecode/flow.h"
#include "bytecode/descriptor.h"

/* Code that needs more than this is no compiler's work, and is called unreadable. */
enum { DEEPEST_STACK = 512, MOST_PASSES = 64 };

const SmSummary sm_summary_unknown = {.exposes = ~(SmSlots)0, .result.within = ~(SmSlots)0};

/* One origin stands for all that a variable ever holds, which spares a state for each block. */
typedef struct {
    SmObjectOrigin origin;
    bool assigned;
} Variable;

typedef struct {
    size_t depth;
    SmObjectOrigin slots[];
} Stack;

typedef struct {
    const SmMethod *method;
    const SmFlowContext *context;
    SmSummary *summary;
    Variable *variables;
    Stack *stack;
    Stack **arrivals; /* for each instruction, the stack that jumps bring there, or NULL */
    bool unsettled;   /* a variable or an arrival has grown in this pass */
    bool learnt;      /* the summary has grown */
} Flow;

static bool add(SmSlots *set, SmSlots more)
{
    const bool grows = (more & ~*set) != 0;
    *set |= more;
    return grows;
}

static bool join(SmObjectOrigin *into, SmObjectOrigin other)
{
    bool grows = into->type && g_strcmp0(into->type, other.type) != 0;
    if (grows)
        into->type = NULL;
    grows |= add(&into->is, other.is);
    grows |= add(&into->within, other.within);
    grows |= add(&into->holds, other.holds);
    return grows;
}

static void learn(Flow *flow, SmSlots *set, SmSlots more)
{
    flow->learnt |= add(set, more);
}

static void assign(Flow *flow, size_t local, SmObjectOrigin origin)
{
    Variable *variable = &flow->variables[local];
    flow->unsettled |= !variable->assigned || join(&variable->origin, origin);
    if (!variable->assigned)
        *variable = (Variable){origin, true};
}

static size_t stack_bytes(size_t depth)
{
    return sizeof(Stack) + depth * sizeof(SmObjectOrigin);
}

static void arrive(Flow *flow, size_t target)
{
    Stack *there = flow->arrivals[target];
    if (!there) {
        flow->arrivals[target] = g_memdup2(flow->stack, stack_bytes(flow->stack->depth));
        flow->unsettled = true;
        return;
    }
    for (size_t i = 0; i < MIN(there->depth, flow->stack->depth); i++)
        flow->unsettled |= join(&there->slots[i], flow->stack->slots[i]);
}

static void write_to(Flow *flow, SmObjectOrigin object)
{
    learn(flow, &flow->summary->writes, object.is);
    learn(flow, &flow->summary->writes_within, object.within);
}

static void write_static(Flow *flow)
{
    flow->learnt |= !flow->summary->writes_static;
    flow->summary->writes_static = true;
}

/* A result that leads to no parameter is of no concern, and neither is its type. */
static void give_back(Flow *flow, SmObjectOrigin object)
{
    SmObjectOrigin *result = &flow->summary->result;
    if (!sm_origin_reach(object))
        return;
    if (!sm_origin_reach(*result))
        result->type = object.type;
    flow->learnt |= join(result, object);
}

/* Does to one argument what the callee does to the parameter in that slot. */
static void pass_argument(Flow *flow, const SmSummary *callee, SmSlots slot,
                          SmObjectOrigin argument)
{
    SmSummary *caller = flow->summary;
    const SmSlots reach = sm_origin_reach(argument);
    if (callee->writes & slot)
        write_to(flow, argument);
    if (callee->writes_within & slot)
        learn(flow, &caller->writes_within, reach);
    if (callee->exposes & slot)
        learn(flow, &caller->exposes, reach);
    if (callee->keeps & slot)
        learn(flow, &caller->keeps, reach);
    if (callee->locks & slot)
        learn(flow, &caller->locks, reach);
    if (callee->unlocks & slot)
        learn(flow, &caller->unlocks, reach);
}

static SmObjectOrigin call(Flow *flow, const SmInstruction *instruction,
                           const SmObjectOrigin *arguments)
{
    const SmSummary callee = flow->context->summarise(flow->context->data, instruction, arguments);
    SmObjectOrigin result = {0};
    SmSlots kept = 0;
    for (size_t i = 0; i < instruction->pops; i++) {
        const SmSlots slot = sm_slot(i), reach = sm_origin_reach(arguments[i]);
        pass_argument(flow, &callee, slot, arguments[i]);
        if (callee.result.is & slot)
            join(&result, arguments[i]);
        result.within |= callee.result.within & slot ? reach : 0;
        result.holds |= callee.result.holds & slot ? reach : 0;
        kept |= callee.keeps & slot ? reach : 0;
    }
    result.type = callee.result.type;
    if (callee.writes_static)
        write_static(flow);
    /* A new object lies on the stack twice, and its constructor uses up the upper copy. */
    if (g_str_equal(instruction->reference->name, "<init>") && flow->stack->depth > 0)
        flow->stack->slots[flow->stack->depth - 1].holds |= kept;
    const SmType type = sm_descriptor_type(instruction->reference->descriptor);
    return sm_type_is_object(type) ? result : (SmObjectOrigin){0};
}

static SmObjectOrigin read_field(const Flow *flow, const SmReference *field, SmObjectOrigin object)
{
    if (!sm_type_is_object(sm_descriptor_type(field->descriptor)))
        return (SmObjectOrigin){0};
    return (SmObjectOrigin){.within = sm_origin_reach(object),
                            .type = flow->context->field_type(flow->context->data, field)};
}

/* Applies an instruction to the slots that it pops, and returns what it pushes. */
static SmObjectOrigin apply(Flow *flow, const SmInstruction *instruction,
                            const SmObjectOrigin *popped)
{
    switch (instruction->kind) {
    case SM_OP_LOAD:
        return flow->variables[instruction->local].origin;
    case SM_OP_CAST:
        return popped[0];
    case SM_OP_NEW:
        return (SmObjectOrigin){.type = instruction->reference->owner};
    case SM_OP_GET_ELEMENT:
        return (SmObjectOrigin){.within = sm_origin_reach(popped[0])};
    case SM_OP_GET_FIELD:
        return read_field(flow, instruction->reference, popped[0]);
    case SM_OP_STORE:
        assign(flow, instruction->local, popped[0]);
        break;
    case SM_OP_PUT_FIELD:
        learn(flow, &flow->summary->keeps, sm_origin_reach(popped[1]));
        G_GNUC_FALLTHROUGH;
    case SM_OP_PUT_ELEMENT:
        write_to(flow, popped[0]);
        break;
    case SM_OP_PUT_STATIC:
        write_static(flow);
        break;
    case SM_OP_RETURN:
        if (instruction->pops > 0)
            give_back(flow, popped[0]);
        break;
    default:
        if (sm_instruction_calls(instruction))
            return call(flow, instruction, popped);
    }
    return (SmObjectOrigin){0};
}

/* Returns false if the instruction cannot be followed. */
static bool execute(Flow *flow, const SmInstruction *instruction)
{
    Stack *stack = flow->stack;
    const size_t pops = instruction->pops, pushes = instruction->pushes;
    if (instruction->kind == SM_OP_SUBROUTINE || pops > stack->depth ||
        stack->depth - pops + pushes > flow->method->stack_size)
        return false;
    stack->depth -= pops;
    SmObjectOrigin *top = &stack->slots[stack->depth];
    if (instruction->kind == SM_OP_DUPLICATE) {
        memmove(top + pushes - pops, top, pops * sizeof *top);
        memmove(top, top + pops, (pushes - pops) * sizeof *top);
    } else if (instruction->kind == SM_OP_SWAP) {
        const SmObjectOrigin lower = top[0];
        top[0] = top[1];
        top[1] = lower;
    } else {
        const SmObjectOrigin result = apply(flow, instruction, top);
        for (size_t i = 0; i < pushes; i++)
            top[i] = result;
    }
    stack->depth += pushes;
    for (size_t i = 0; i < instruction->target_count; i++)
        arrive(flow, instruction->targets[i]);
    return true;
}

static bool falls_through(SmOpKind kind)
{
    return kind != SM_OP_JUMP && kind != SM_OP_SWITCH && kind != SM_OP_RETURN &&
           kind != SM_OP_THROW;
}

static bool make_pass(Flow *flow)
{
    bool reached = true;
    flow->stack->depth = 0;
    flow->unsettled = false;
    for (size_t i = 0; i < flow->method->instruction_count; i++) {
        const SmInstruction *instruction = &flow->method->instructions[i];
        const Stack *arrival = flow->arrivals[i];
        if (arrival && reached)
            arrive(flow, i);
        if (arrival)
            memcpy(flow->stack, arrival, stack_bytes(arrival->depth));
        else if (!reached)
            continue;
        if (!execute(flow, instruction))
            return false;
        reached = falls_through(instruction->kind);
    }
    return true;
}

static bool settle(Flow *flow, const char *receiver)
{
    const SmMethod *method = flow->method;
    const bool has_receiver = !(method->access & SM_ACCESS_STATIC);
    const size_t slots = sm_descriptor_parameter_slots(method->descriptor) + has_receiver;
    for (size_t i = 0; i < MIN(slots, method->local_count); i++)
        assign(flow, i,
               (SmObjectOrigin){sm_slot(i), .type = i == 0 && has_receiver ? receiver : NULL});
    flow->stack->depth = 1; /* a handler starts with its exception */
    for (size_t i = 0; i < method->handler_count; i++)
        arrive(flow, method->handlers[i]);
    for (size_t pass = 0; pass < MOST_PASSES && make_pass(flow); pass++)
        if (!flow->unsettled)
            return true;
    return false;
}

bool sm_flow_summarise(const SmMethod *method, const char *receiver, const SmFlowContext *context,
                       SmSummary *summary)
{
    g_autofree Variable *variables = g_new0(Variable, method->local_count);
    g_autofree Stack *stack = g_malloc0(stack_bytes(method->stack_size + 1));
    g_autofree Stack **arrivals = g_new0(Stack *, method->instruction_count);
    Flow flow = {method, context, summary, variables, stack, arrivals, false, false};
    if (method->instruction_count == 0 || method->stack_size > DEEPEST_STACK ||
        !settle(&flow, receiver)) {
        learn(&flow, &summary->exposes, sm_summary_unknown.exposes);
        flow.learnt |= join(&summary->result, sm_summary_unknown.result);
    }
    for (size_t i = 0; i < method->instruction_count; i++)
        g_free(arrivals[i]);
    return flow.learnt;
}
