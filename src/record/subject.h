#ifndef SM_SUBJECT_H
#define SM_SUBJECT_H
#include "base/progress.h"
#include "record/values.h"

/* The class under test in its JVM: what can be called, and what has been learnt of it. */

typedef enum {
    SM_RETURNED,
    SM_RETURNED_TRUE,
    SM_RETURNED_FALSE,
    SM_RETURNED_NULL,
    SM_RETURNED_MINUS_ONE,
    SM_THREW,   /* this and the rest make no event */
    SM_BLOCKED, /* for good, as take() on an empty queue */
    SM_CUT_OFF, /* it hung, ended the JVM or ran out of memory */
    SM_NOT_REACHED
} SmOutcome;
enum { SM_EVENT_OUTCOMES = SM_THREW };

static inline bool sm_succeeded(SmOutcome outcome)
{
    return outcome < SM_THREW;
}

typedef struct SmCall SmCall;

/* One overload of a method, or one way to get an instance. */
typedef struct {
    const SmJavaMember *member; /* NULL for an instance from a recipe */
    char *template;
    GPtrArray *strings; /* as in SmDraw */
    SmCall *call;
    GPtrArray *proven[SM_EVENT_OUTCOMES]; /* some expressions that had each outcome */
    size_t successes, failures, blocked, cut_off;
    const char *reason; /* for its first failure, or else for being cut off */
} SmOperation;

/* The operations that go by one name in the traces. */
struct SmCall {
    char *name;
    char *events[SM_EVENT_OUTCOMES]; /* the name with each outcome */
    size_t seen[SM_EVENT_OUTCOMES];  /* how often, in the traces */
    bool terminal;                   /* see explore.h */
    GPtrArray *operations;           /* borrowed */
};

typedef struct {
    SmRecordOptions options; /* its texts are not kept */
    SmJvm *jvm;
    SmJavaTypes *types;
    const SmJavaType *type;
    SmClassPath *bytecode;
    gsl_rng *random;
    SmValues *values;
    GPtrArray *operations; /* owns them all */
    SmCall *making;        /* named after the class */
    GPtrArray *calls;      /* of SmCall: the methods */
    GStringChunk *texts;   /* holds expressions and reasons */
    bool reloads;          /* the class keeps state in static fields, so each run loads it afresh */

    const SmProgress *progress;
    gint64 deadline;  /* monotonic */
    gint64 lost_time; /* to calls that were cut off; the deadline has moved by as much */
    bool hurried;     /* some work has been cut short by a deadline */
    GError *error;    /* once it is set, nothing more is performed */
    size_t cut_off;
} SmSubject;

SmSubject *sm_subject_new(const SmRecordOptions *options, GError **error);
void sm_subject_free(SmSubject *subject);

bool sm_subject_has_time(SmSubject *subject);

/* Whether work may go on: there is no error, nobody cancels, and the deadline has not passed. */
bool sm_subject_proceeds(SmSubject *subject, const char *task, double done);

/* Moves the operation to a call, or with NULL to a new one that is named by its signature. */
SmCall *sm_subject_move(SmSubject *subject, SmOperation *operation, SmCall *call);

/* Whether the operation was cut off or has blocked so often that it is no longer tried. */
bool sm_operation_is_dropped(const SmOperation *operation);

/* Whether there is any choice in how to make the call. */
bool sm_call_varies(const SmCall *call);

static inline size_t sm_subject_pick(SmSubject *subject, size_t count)
{
    return gsl_rng_uniform_int(subject->random, count);
}

static inline const SmCall *sm_subject_any_call(SmSubject *subject)
{
    return subject->calls->pdata[sm_subject_pick(subject, subject->calls->len)];
}
#endif
