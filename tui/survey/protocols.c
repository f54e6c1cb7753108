#include "survey/protocols.h"
#include "command.h"
#include "mining.h"

/* The record part is optional, so its settings are found by name. */
static bool set_recording(Settings *settings, const char *name, const char *value, GError **error)
{
    g_autoptr(GPtrArray) groups = command_groups(&workbench_command);
    const SettingGroup *group;
    const Setting *setting = settings_find(groups, name, &group);
    if (!setting)
        return sm_fail(error, SM_ERROR_UNAVAILABLE, "this build cannot record; it needs a JDK");
    return settings_set(settings, group, setting, value, error);
}

/* Its own jar first, as the others may hold what it needs but also a namesake. */
static char *class_path_of(const SmAlike *alike, const SmMember *member)
{
    const SmSystem *own = alike->systems->pdata[member->system];
    GString *path = g_string_new(own->place);
    for (size_t i = 0; i < alike->systems->len; i++)
        if (i != member->system)
            g_string_append_printf(path, ":%s",
                                   ((const SmSystem *)alike->systems->pdata[i])->place);
    return g_string_free(path, false);
}

/* What was set for recording another class would not fit this one. */
static Settings *settings_for(Workbench *workbench, const SmAlike *alike, const SmMember *member,
                              GError **error)
{
    g_autoptr(Settings) settings = settings_copy(workbench_settings(workbench));
    g_autofree char *path = class_path_of(alike, member);
    const bool set = set_recording(settings, "class", member->class->name, error) &&
                     set_recording(settings, "classpath", path, error) &&
                     set_recording(settings, "methods", "", error) &&
                     set_recording(settings, "factory", "", error);
    return set ? g_steal_pointer(&settings) : NULL;
}

bool protocols_open(Workbench *workbench, const SmAlike *alike, size_t member, const char *factory,
                    GError **error)
{
    g_autoptr(Settings) settings =
        settings_for(workbench, alike, sm_alike_member(alike, member), error);
    if (!settings || !set_recording(settings, "factory", factory, error))
        return false;
    workbench_open(workbench, (const char *const[]){NULL}, settings);
    return true;
}

/* The names of its public instance methods, other than those that every object has. */
static GPtrArray *method_names(const SmAlike *alike, const SmMember *member)
{
    static const char *const universal[] = {"<init>",   "equals", "hashCode",  "toString", "clone",
                                            "getClass", "notify", "notifyAll", "wait",     NULL};
    const SmSystem *system = alike->systems->pdata[member->system];
    const GPtrArray *ancestry = sm_class_path_ancestry(system->path, member->class);
    GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, true);
    for (size_t a = 0; a < ancestry->len; a++) {
        const SmClass *class = ancestry->pdata[a];
        for (size_t m = 0; m < class->method_count; m++) {
            const SmMethod *method = &class->methods[m];
            if ((method->access & (SM_ACCESS_PUBLIC | SM_ACCESS_STATIC)) == SM_ACCESS_PUBLIC &&
                !g_strv_contains(universal, method->name) &&
                !g_strv_contains((const char *const *)names->pdata, method->name))
                g_ptr_array_add(names, (void *)method->name);
        }
    }
    return names;
}

/* Between commas. A method that only one class has would drown every other difference. */
static char *shared_methods(const SmAlike *alike, const SmMember *left, const SmMember *right)
{
    g_autoptr(GPtrArray) names = method_names(alike, left);
    g_autoptr(GPtrArray) others = method_names(alike, right);
    for (unsigned i = names->len; i-- > 0;)
        if (!g_strv_contains((const char *const *)others->pdata, names->pdata[i]))
            g_ptr_array_remove_index(names, i);
    return g_strjoinv(",", (GStrv)names->pdata);
}

enum { SIDES = 2 };

typedef struct {
    Settings *settings[SIDES];
    char *names[SIDES]; /* after the numbers of their jars, as the two are often namesakes */
    SmAutomaton *automata[SIDES];
    char *note; /* the first that recording made, such as that time ran out */
} Duel;

static void duel_free(void *data)
{
    Duel *duel = data;
    for (size_t side = 0; side < SIDES; side++) {
        g_clear_pointer(&duel->settings[side], settings_free);
        g_clear_pointer(&duel->automata[side], sm_automaton_unref);
        g_free(duel->names[side]);
    }
    g_free(duel->note);
    g_free(duel);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Duel, duel_free)

static bool mine(Duel *duel, size_t side, const SmProgress *progress, GError **error)
{
    g_autoptr(SmRequest) request =
        request_load((const char *const[]){NULL}, duel->settings[side], NULL, progress, error);
    if (!request)
        return false;
    if (!duel->note && request->notes && request->notes->len > 0)
        duel->note = g_strdup_printf("%s: %s", duel->names[side], (char *)request->notes->pdata[0]);
    /* Each trace starts with its class's name, which would tell any two classes apart. */
    const SmEvent birth = sm_traces_word(request->traces, 0).events[0];
    sm_request_decide(request, SM_DECIDE_RENAME,
                      sm_events_name(sm_traces_events(request->traces), birth), "new", true);
    g_autoptr(SmPipeline) pipeline = sm_pipeline_new(false);
    g_autoptr(SmSnapshot) snapshot =
        sm_pipeline_run(pipeline, request, SM_STAGE_MODEL, progress, error);
    duel->automata[side] = snapshot ? sm_model_flatten(snapshot->model, error) : NULL;
    return duel->automata[side] != NULL;
}

static bool mine_both(void *duel, const SmProgress *progress, GError **error)
{
    return mine(duel, 0, progress, error) && mine(duel, 1, progress, error);
}

static void show_both(Workbench *workbench, void *data, const GError *error)
{
    const Duel *duel = data;
    if (error)
        workbench_complain(workbench, error);
    else
        workbench_compare(workbench, duel->automata[0], duel->names[0], duel->automata[1],
                          duel->names[1]);
    if (!error)
        workbench_say(workbench, "%s",
                      duel->note ? duel->note : "mined on the methods that both have");
}

bool protocols_compare(Workbench *workbench, const SmAlike *alike, size_t left, size_t right,
                       GError **error)
{
    static const Job job = {"mining both", mine_both, show_both, duel_free, true};
    const SmMember *members[SIDES] = {sm_alike_member(alike, left), sm_alike_member(alike, right)};
    const char *names[SIDES] = {sm_class_simple_name(members[0]->class->name),
                                sm_class_simple_name(members[1]->class->name)};
    g_autofree char *methods = shared_methods(alike, members[0], members[1]);
    if (!*methods)
        return sm_fail(error, SM_ERROR_USAGE, "%s and %s have no public instance method in common",
                       names[0], names[1]);
    g_autoptr(Duel) duel = g_new0(Duel, 1);
    for (size_t side = 0; side < SIDES; side++) {
        duel->settings[side] = settings_for(workbench, alike, members[side], error);
        if (!duel->settings[side] ||
            !set_recording(duel->settings[side], "methods", methods, error) ||
            !set_recording(duel->settings[side], "baselines", "off", error))
            return false;
        duel->names[side] = g_strdup_printf("%zu %s", members[side]->system + 1, names[side]);
    }
    workbench_say(workbench, "recording and mining %s, then %s; Ctrl-C cancels", names[0],
                  names[1]);
    job_start(workbench, &job, g_steal_pointer(&duel));
    return true;
}
