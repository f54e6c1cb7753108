#ifndef SM_JVM_H
#define SM_JVM_H
#include "base/error.h"
#include "record/options.h"

/* A JVM that runs SpecmineDriver.java. Requests and replies are lines of fields between tabs:
 *
 *   describe TYPE   its kind, simple name and supertypes, then a field for each public member
 *   new STEP...     forgets earlier steps and performs these; a letter for each, then the reason
 *   more STEP...    for the last failure. `more` goes on from the earlier steps
 *   reload STEP...  as new, with the classes of the class path loaded afresh
 *   class           the class of what the first step gave
 *
 * A reply that starts with ! is an error. The letters are V for a value, E for an empty array or
 * the object itself, T, F, N and M for true, false, null and -1, and X for an exception. These end
 * the request: B, it waited for something that did not come; H, it hung or ran out of memory; R,
 * too many threads were left over. After H and R the JVM ends.
 *
 * A step is an expression in prefix form, with spaces between its words:
 *
 *   Owner#name(T,U) ...   a call: the receiver if it has one, then the arguments; `new` constructs
 *   Owner#NAME            a constant
 *   "a%20b  =I5  =Ztrue   a string; a primitive, by its letter in class files; =N is null
 *   [T 2 ...              an array with its length and elements
 *   ~T ...                a stub of an interface, and the answer that it gives
 *   ^Name BYTES           an instance of a class, given its class file in base 64
 *   @3.0  @3.1            the result and the first argument of step 3; steps that threw do not
 * count !a;b;c                the expression `a b c`, evaluated only once
 *
 * The sandbox dies with the thread that started it, so one thread must make all requests. */
typedef struct SmJvm SmJvm;

SmJvm *sm_jvm_new(const SmRecordOptions *options, GError **error);
void sm_jvm_free(SmJvm *jvm); /* ends the JVM and all that it started */

/* The reply, valid until the next request; empty if the JVM died or fell silent over it. A JVM
 * is started whenever none runs, and the result is NULL only if that fails. */
const char *sm_jvm_ask(SmJvm *jvm, const char *request, GError **error);

/* Ends the JVM, so that the next request gets a new one. */
void sm_jvm_stop(SmJvm *jvm);
#endif
