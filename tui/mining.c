#include "mining.h"
#include "model/formats.h"
#include "part.h"
#include "reading.h"
#include "trace/builder.h"

#define OPTION(member) .offset = offsetof(SmMineOptions, member)

const char *const partial_choices[] = {"none", "start", "end", "both", NULL};

/* clang-format off */
static const Setting mining[] = {
    {"method", SETTING_CHOICE, OPTION(method), .help = "How to mine",
     .choices = (const char *const[]){"default", "paper", "k-tails", "k-means", "ward",
                                       "follows", NULL}},
    {"eps", SETTING_EPS, OPTION(eps), .argument = "LOW:HIGH:STEP",
     .help = "The eps values to try, in place of the suggested ones"},
    {"min-points", SETTING_SIZE, OPTION(min_points), .argument = "N", .low = 1, .high = 1000,
     .help = "Points that make a neighbourhood dense"},
    {"seed", SETTING_SIZE, OPTION(seed), .argument = "N", .high = 4e9,
     .help = "Seed of every random choice"},
    {"threads", SETTING_SIZE, OPTION(threads), .argument = "N", .high = 256,
     .help = "Threads to use, in place of one for each core"},
    {"noise", SETTING_REAL, OPTION(noise), .argument = "SHARE", .high = 0.5,
     .help = "The share of events that may be stray; traces with one are listed, not accepted"},
    {"max-states", SETTING_SIZE, OPTION(max_states), .argument = "N", .low = 1, .high = 1e5,
     .help = "Past this size, split no state and keep rules beside the automaton"},
    {"partial", SETTING_CHOICE, OPTION(partial), .choices = partial_choices,
     .help = "Which ends of the traces are cuts through longer runs"},
    {"no-refine", SETTING_FLAG, OPTION(no_refine), .help = "Stop at the selected candidate"},
    {"no-polish", SETTING_FLAG, OPTION(no_polish), .help = "Refine without merging or splitting"},
    {"no-rules", SETTING_FLAG, OPTION(no_rules), .help = "Refine without mined rules"},
    {"no-observers", SETTING_FLAG, OPTION(no_observers), .help = "Guess no observers"},
    {"baselines", SETTING_FLAG, OPTION(baselines),
     .help = "List the other methods among the candidates"},
    {"k", SETTING_SIZE, OPTION(k), .argument = "N", .high = 1000,
     .help = "A baseline's tail length or clusters, in place of a search"},
    {"repair", SETTING_CHOICE, OPTION(repair), .help = "How a violation is repaired",
     .choices = (const char *const[]){"auto", "product", "paper", NULL}},
    {"rounds", SETTING_SIZE, OPTION(rounds), .argument = "T", .high = 1e6,
     .help = "The most repairs to make"},
    {"layers", SETTING_SIZE, OPTION(layers), .argument = "N", .high = 8,
     .help = "Layers of the LSTM, in place of the method's own"},
    {"hidden", SETTING_SIZE, OPTION(hidden), .argument = "N", .high = 512,
     .help = "Units in each layer, in place of the method's own"},
    {"steps", SETTING_SIZE, OPTION(steps), .argument = "N", .high = 1e7,
     .help = "Training steps, in place of the method's own"},
    {0},
};

static const Setting evidence[] = {
    {"reference", SETTING_TEXT, offsetof(EvidenceOptions, reference), .argument = "MODEL",
     .names_input = true, .help = "Score against this model; mining never reads it"},
    {"negative", SETTING_LIST, offsetof(EvidenceOptions, negative), .argument = "FILE",
     .names_input = true, .help = "Traces that the model must reject"},
    {0},
};
/* clang-format on */

const SettingGroup mining_settings = {"Mining", mining, &sm_mine_defaults, sizeof(SmMineOptions)};
const SettingGroup evidence_settings = {"Evidence", evidence, NULL, sizeof(EvidenceOptions)};

static bool add_negatives(SmRequest *request, const char *const *paths, const SmReadOptions *how,
                          const SmProgress *progress, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(SmReading) negatives = sm_read(paths, how, progress, &cause);
    /* The examples need not be in the traces' format, which the options may presume. */
    if (!negatives && !g_error_matches(cause, SM_ERROR, SM_ERROR_CANCELLED))
        negatives = sm_read(paths, &(SmReadOptions){0}, progress, NULL);
    if (!negatives) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    g_autoptr(SmTraceBuilder) builder = sm_trace_builder_new();
    if (!sm_trace_builder_copy(builder, request->traces, (SmTraceCopy){0}, error) ||
        !sm_trace_builder_copy(builder, negatives->traces, (SmTraceCopy){.as_negative = true},
                               error))
        return false;
    sm_traces_unref(request->traces);
    request->traces = sm_trace_builder_finish(builder, 0, NULL);
    return true;
}

static bool add_reference(SmRequest *request, const char *path, GError **error)
{
    g_autoptr(SmModel) model = sm_model_load(path, error);
    request->reference = model ? sm_model_flatten(model, error) : NULL;
    return request->reference != NULL;
}

SmRequest *request_load(const char *const *paths, const Settings *settings, SmReading **reading,
                        const SmProgress *progress, GError **error)
{
    const SmReadOptions *how = settings_values(settings, &reading_settings);
    const EvidenceOptions *more = settings_values(settings, &evidence_settings);
    g_autoptr(SmReading) read = *paths ? sm_read(paths, how, progress, error) : NULL;
    if (*paths && !read)
        return NULL;
    g_autoptr(SmRequest) request =
        sm_request_new(read ? read->traces : NULL, settings_values(settings, &mining_settings));
    if (more->reference && !add_reference(request, more->reference, error))
        return NULL;
    for (const Part *const *part = parts; *part; part++)
        if ((*part)->prepare && !(*part)->prepare(request, settings, progress, error))
            return NULL;
    if (!request->traces) {
        sm_fail(error, SM_ERROR_USAGE, "name a file of traces, or - for standard input");
        return NULL;
    }
    if (more->negative && !add_negatives(request, more->negative, how, progress, error))
        return NULL;
    if (reading)
        *reading = g_steal_pointer(&read);
    return g_steal_pointer(&request);
}

SmRequest *request_load_reporting(const Invocation *invocation, GError **error)
{
    if (!reading_suits(invocation, invocation->operands, error))
        return NULL;
    g_autoptr(SmReading) reading = NULL;
    SmRequest *request = request_load(invocation->operands, invocation->settings, &reading,
                                      invocation->progress, error);
    if (reading)
        reading_report(reading);
    return request;
}
