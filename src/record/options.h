#ifndef SM_RECORD_OPTIONS_H
#define SM_RECORD_OPTIONS_H
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *class_name;     /* with its package */
    const char *classpath;      /* jars and folders between colons; NULL for the JDK alone */
    const char *const *methods; /* comma-separated lists of names and signatures; NULL for all */
    const char *factory;        /* as factory.h reads it; NULL for constructors and factories */
    size_t traces;              /* 0 suits it to the number of methods */
    size_t length;              /* the mean number of calls tried in a trace */
    size_t challenges;          /* the most rounds of challenging and mining again */
    double timeout, budget;     /* seconds for one call, and for all of them */
    bool no_sandbox;
    size_t seed;
    const char *driver; /* the path of SpecmineDriver.class */
} SmRecordOptions;

extern const SmRecordOptions sm_record_defaults;
#endif
