#ifndef SM_FLOW_H
#define SM_FLOW_H
#include "bytecode/class.h"

/* Follows objects through one method, to see which of its parameters it writes to. */

/* A set of parameters, a bit for each slot; the receiver is slot 0. Late slots share a bit. */
typedef uint32_t SmSlots;
static inline SmSlots sm_slot(size_t slot)
{
    return (SmSlots)1 << MIN(slot, 31);
}

/* Where an object may have come from. All zeros for primitives, constants and new objects. */
typedef struct {
    SmSlots is;       /* it is one of these */
    SmSlots within;   /* their fields lead to it */
    SmSlots holds;    /* it is new, but its fields lead to them or into them */
    const char *type; /* its exact class, or NULL if that is unknown */
} SmObjectOrigin;

static inline SmSlots sm_origin_reach(SmObjectOrigin origin)
{
    return origin.is | origin.within | origin.holds;
}

/* What a method may do, in terms of its parameters. */
typedef struct {
    SmSlots writes;        /* assigns their own fields or elements */
    SmSlots writes_within; /* or those of what they lead to */
    SmSlots exposes;       /* hands them to code that cannot be read */
    SmSlots keeps;         /* stores them in a field */
    SmSlots locks, unlocks;
    SmObjectOrigin result;
    bool writes_static;
} SmSummary;

typedef struct {
    /* What a call or a lambda does, given the call's stack slots. */
    SmSummary (*summarise)(void *data, const SmInstruction *call, const SmObjectOrigin *arguments);
    /* The exact class of every object that a field is given, or NULL. */
    const char *(*field_type)(void *data, const SmReference *field);
    void *data;
} SmFlowContext;

/* Adds to *summary what the method does, and says whether that was anything new.
 * receiver is the exact class of the object that it is called on, or NULL. */
bool sm_flow_summarise(const SmMethod *method, const char *receiver, const SmFlowContext *context,
                       SmSummary *summary);

/* The summary of code that cannot be read. */
extern const SmSummary sm_summary_unknown;
#endif
