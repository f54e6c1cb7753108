#include "record/subject.h"
#include "record/factory.h"
#include "record/launch.h"
#include "record/methods.h"

enum { BLOCKED_LIMIT = 100 }; /* for an operation that has never worked */
enum { CUT_OFF_LIMIT = 2 };   /* twice that for an operation that has worked */

static SmCall *call_new(const char *name)
{
    static const char *const suffixes[SM_EVENT_OUTCOMES] = {"", ":TRUE", ":FALSE", ":NULL", ":-1"};
    SmCall *call = g_new0(SmCall, 1);
    call->name = g_strdup(name);
    for (size_t i = 0; i < SM_EVENT_OUTCOMES; i++)
        call->events[i] = g_strconcat(name, suffixes[i], NULL);
    call->operations = g_ptr_array_new();
    return call;
}

static void call_free(void *data)
{
    SmCall *call = data;
    if (!call)
        return;
    for (size_t i = 0; i < SM_EVENT_OUTCOMES; i++)
        g_free(call->events[i]);
    g_ptr_array_unref(call->operations);
    g_free(call->name);
    g_free(call);
}

static void operation_free(void *data)
{
    SmOperation *operation = data;
    for (size_t i = 0; i < SM_EVENT_OUTCOMES; i++)
        g_ptr_array_unref(operation->proven[i]);
    g_ptr_array_unref(operation->strings);
    g_free(operation->template);
    g_free(operation);
}

static void add_operation(SmSubject *subject, SmCall *call, const SmJavaMember *member,
                          char *template)
{
    SmOperation *operation = g_new(SmOperation, 1);
    *operation = (SmOperation){.member = member,
                               .template = template,
                               .strings = g_ptr_array_new_with_free_func(g_free),
                               .call = call};
    for (size_t i = 0; i < SM_EVENT_OUTCOMES; i++)
        operation->proven[i] = g_ptr_array_new();
    g_ptr_array_add(subject->operations, operation);
    g_ptr_array_add(call->operations, operation);
}

static bool add_makers(SmSubject *subject, const char *factory, GError **error)
{
    g_autoptr(GArray) makers =
        sm_makers_find(subject->types, subject->values, subject->type, factory, error);
    subject->making = call_new(subject->type->simple_name);
    for (size_t i = 0; makers && i < makers->len; i++) {
        const SmMaker *maker = &g_array_index(makers, SmMaker, i);
        add_operation(subject, subject->making, maker->member, g_strdup(maker->template));
    }
    return makers != NULL;
}

static bool add_methods(SmSubject *subject, const char *const *wanted, GError **error)
{
    g_autoptr(GPtrArray) methods = sm_methods_select(subject->type, wanted, error);
    SmCall *call = NULL;
    for (size_t i = 0; methods && i < methods->len; i++) {
        const SmJavaMember *member = methods->pdata[i];
        if (!call || !g_str_equal(call->name, member->name))
            g_ptr_array_add(subject->calls, call = call_new(member->name));
        add_operation(subject, call, member, sm_values_template(member, "@0.0", false));
    }
    return methods != NULL;
}

/* Sets *damage for the first entry that cannot be read, and goes on without it as the JVM does. */
static SmClassPath *open_bytecode(const char *classpath, GError **damage)
{
    SmClassPath *path = sm_class_path_new();
    g_autofree char *home = sm_java_home();
    if (home)
        sm_class_path_add_jdk(path, home);
    g_auto(GStrv) entries = sm_classpath_entries(classpath, NULL);
    for (char **entry = entries; entry && *entry; entry++)
        sm_class_path_add(path, *entry, *damage ? NULL : damage);
    return path;
}

SmSubject *sm_subject_new(const SmRecordOptions *options, GError **error)
{
    SmJvm *jvm = sm_jvm_new(options, error);
    if (!jvm)
        return NULL;
    g_autoptr(GError) damage = NULL;
    SmSubject *subject = g_new(SmSubject, 1);
    *subject = (SmSubject){.options = *options,
                           .jvm = jvm,
                           .types = sm_java_types_new(jvm),
                           .bytecode = open_bytecode(options->classpath, &damage),
                           .random = sm_random_new(options->seed),
                           .operations = g_ptr_array_new_with_free_func(operation_free),
                           .calls = g_ptr_array_new_with_free_func(call_free),
                           .texts = g_string_chunk_new(1 << 16)};
    subject->values = sm_values_new(subject->types, subject->bytecode, subject->random);
    subject->type = sm_java_type(subject->types, options->class_name, error);
    if (!subject->type && damage && error && (*error)->code != SM_ERROR_UNAVAILABLE) {
        g_clear_error(error);
        g_propagate_error(error, g_steal_pointer(&damage));
    }
    if (subject->type && add_methods(subject, options->methods, error) &&
        add_makers(subject, options->factory, error))
        return subject;
    sm_subject_free(subject);
    return NULL;
}

void sm_subject_free(SmSubject *subject)
{
    if (!subject)
        return;
    g_clear_error(&subject->error);
    g_string_chunk_free(subject->texts);
    g_ptr_array_unref(subject->calls);
    call_free(subject->making);
    g_ptr_array_unref(subject->operations);
    sm_values_free(subject->values);
    sm_class_path_free(subject->bytecode);
    gsl_rng_free(subject->random);
    sm_java_types_free(subject->types);
    sm_jvm_free(subject->jvm);
    g_free(subject);
}

bool sm_subject_has_time(SmSubject *subject)
{
    const bool has_time = g_get_monotonic_time() < subject->deadline;
    subject->hurried |= !has_time;
    return has_time;
}

bool sm_subject_proceeds(SmSubject *subject, const char *task, double done)
{
    return !subject->error && sm_progress(subject->progress, task, done, &subject->error) &&
           sm_subject_has_time(subject);
}

SmCall *sm_subject_move(SmSubject *subject, SmOperation *operation, SmCall *call)
{
    if (!call) {
        g_autofree char *signature = sm_java_signature(operation->member);
        g_ptr_array_add(subject->calls, call = call_new(signature));
    }
    g_ptr_array_remove(operation->call->operations, operation);
    g_ptr_array_add(call->operations, operation);
    return operation->call = call;
}

bool sm_operation_is_dropped(const SmOperation *operation)
{
    if (operation->successes)
        return operation->cut_off >= 2 * CUT_OFF_LIMIT;
    return operation->cut_off >= CUT_OFF_LIMIT || operation->blocked >= BLOCKED_LIMIT;
}

bool sm_call_varies(const SmCall *call)
{
    const SmOperation *first = call->operations->pdata[0];
    return call->operations->len > 1 || strchr(first->template, '{');
}
