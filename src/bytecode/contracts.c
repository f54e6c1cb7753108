#include "bytecode/contracts.h"

static const SmSummary harmless = {0};
static const SmSummary reads_argument = {.result.within = 3};
static const SmSummary writes_first_argument = {.writes = 3, .result.within = 3};
static const SmSummary writes_third_slot = {.writes = 4};
static const SmSummary locks = {.locks = 1};
static const SmSummary unlocks = {.unlocks = 1};

/* Patterns as for g_pattern_match_simple(). The first row that fits counts. */
static const struct {
    const char *owner, *name, *descriptor;
    const SmSummary *summary;
} contracts[] = {
    {"*", "equals", "(Ljava/lang/Object;)Z", &harmless},
    {"*", "hashCode", "()I", &harmless},
    {"*", "toString", "()Ljava/lang/String;", &harmless},
    {"*", "getClass", "()Ljava/lang/Class;", &harmless},
    {"*", "compareTo", "(L*;)I", &harmless},
    {"java.util.Comparator", "compare", "*", &harmless},
    {"java.lang.Object", "clone", "*", &harmless},
    {"[*", "clone", "*", &harmless},
    {"java.lang.String", "getChars", "*", NULL},
    {"java.lang.String", "getBytes", "*V", NULL},
    {"java.lang.String", "*", "*", &harmless},
    {"java.lang.Class", "*", "*", &harmless},
    {"java.lang.*Exception", "<init>", "*", &harmless},
    {"java.lang.Throwable", "<init>", "*", &harmless},
    {"java.lang.reflect.Array", "newInstance", "*", &harmless},
    {"java.lang.System", "identityHashCode", "*", &harmless},
    {"java.lang.System", "arraycopy", "*", &writes_third_slot},
    {"java.util.concurrent.locks.*Lock", "lock*", "()V", &locks},
    {"java.util.concurrent.locks.*Lock", "unlock", "()V", &unlocks},
    {"java.lang.invoke.VarHandle", "getAnd*", "*", &writes_first_argument},
    {"java.lang.invoke.VarHandle", "get*", "*", &reads_argument},
    {"java.lang.invoke.VarHandle", "*", "*", &writes_first_argument},
    {"*.misc.Unsafe", "getAnd*", "*", &writes_first_argument},
    {"*.misc.Unsafe", "get*", "*", &reads_argument},
    {"*.misc.Unsafe", "put*", "*", &writes_first_argument},
    {"*.misc.Unsafe", "*ompareAnd*", "*", &writes_first_argument},
};

const SmSummary *sm_contract(const SmReference *method)
{
    for (size_t i = 0; i < G_N_ELEMENTS(contracts); i++)
        if (g_pattern_match_simple(contracts[i].name, method->name) &&
            g_pattern_match_simple(contracts[i].owner, method->owner) &&
            g_pattern_match_simple(contracts[i].descriptor, method->descriptor))
            return contracts[i].summary;
    return NULL;
}
