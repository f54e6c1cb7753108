#ifndef SM_CALL_LINE_H
#define SM_CALL_LINE_H
#include "read/span.h"

typedef enum {
    SM_LINE_OTHER,
    SM_LINE_CALL,    /* name(...) = result, or name(... <unfinished ...> */
    SM_LINE_RESUMED, /* <... name resumed> ...) = result */
    SM_LINE_SIGNAL,  /* --- ... --- */
    SM_LINE_EXIT     /* +++ ... +++ */
} SmCallLineKind;

/* A line of strace or ltrace, taken apart. Parts that it lacks are empty. */
typedef struct {
    SmCallLineKind kind;
    SmSpan pid, time, name;
    SmSpan result; /* all after the last " = " */
    bool is_unfinished;
} SmCallLine;

SmCallLine sm_call_line_parse(SmSpan line);

/* "OK", an error's name such as "ENOENT", "FAIL" for another -1, "NULL", or empty if unknown. */
SmSpan sm_call_outcome(SmSpan result);
#endif
