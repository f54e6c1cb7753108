#include "base/output.h"
#include "base/text.h"
#include "batch/report.h"
#include "data.h"
#include "model/formats.h"
#include "prose/findings.h"
#include "prose/vocabulary.h"
#include "read/input.h"
#include <math.h>

typedef struct {
    const char *verbs, *vocabulary, *exclude, *graph, *initial;
    bool all_verbs, aborts;
    size_t threads;
} ProseOptions;

#define OPTION(member) .offset = offsetof(ProseOptions, member)

/* clang-format off */
static const Setting settings[] = {
    {"verbs", SETTING_TEXT, OPTION(verbs), .argument = "FILE", .names_input = true,
     .help = "The table of verbs and properties, in place of the shipped one"},
    {"all-verbs", SETTING_FLAG, OPTION(all_verbs), .help = "Keep triples with any verb"},
    {"vocabulary", SETTING_TEXT, OPTION(vocabulary), .argument = "FILE", .names_input = true,
     .help = "Words to take as identifiers, whatever their shape"},
    {"exclude", SETTING_TEXT, OPTION(exclude), .argument = "FILE", .names_input = true,
     .help = "Words never to take as identifiers"},
    {"graph", SETTING_TEXT, OPTION(graph), .argument = "FILE",
     .help = "Write the identifier dependency graph, as .dot or .json"},
    {"aborts", SETTING_FLAG, OPTION(aborts),
     .help = "Count resets and aborts among the transitions"},
    {"initial", SETTING_TEXT, OPTION(initial), .argument = "STATE",
     .help = "The initial state, in place of the one that the text suggests"},
    {"threads", SETTING_SIZE, OPTION(threads), .argument = "N", .high = 256,
     .help = "Threads to parse with, in place of one for each core"},
    {0},
};
/* clang-format on */

static const SettingGroup prose_settings = {"Extraction", settings, NULL, sizeof(ProseOptions)};

static void findings_clear(Findings *findings)
{
    sm_protocol_free(findings->protocol);
    g_clear_pointer(&findings->orders, g_ptr_array_unref);
    g_clear_pointer(&findings->triples, g_ptr_array_unref);
    g_clear_pointer(&findings->vocabulary, g_hash_table_unref);
    sm_verbs_free(findings->verbs);
    sm_document_free(findings->document);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Findings, findings_clear)

static SmVerbs *load_verbs(const char *chosen, GError **error)
{
    g_autofree char *path = chosen ? g_strdup(chosen) : data_path("data/verbs.txt");
    g_autoptr(GString) text = sm_input_load(path, error);
    return text ? sm_verbs_parse(text->str, path, error) : NULL;
}

/* Sets *words to those of the file, if there is one. */
static bool load_words(const char *path, char ***words, GError **error)
{
    g_autoptr(GString) text = path ? sm_input_load(path, error) : NULL;
    if (text)
        *words = g_strsplit_set(text->str, " \t\r\n,", -1);
    return !path || text;
}

static bool find_triples(Findings *findings, const ProseOptions *options,
                         const SmProgress *progress, GError **error)
{
    g_auto(GStrv) added = NULL;
    g_auto(GStrv) excluded = NULL;
    findings->verbs = load_verbs(options->verbs, error);
    if (!findings->verbs || !load_words(options->vocabulary, &added, error) ||
        !load_words(options->exclude, &excluded, error))
        return false;
    findings->vocabulary = sm_vocabulary_find(findings->document, (const char *const *)added,
                                              (const char *const *)excluded);
    const SmTripleOptions how = {findings->vocabulary, findings->verbs, options->all_verbs,
                                 options->threads};
    findings->triples =
        sm_triples_extract(findings->document, &how, &findings->clauses, progress, error);
    return findings->triples != NULL;
}

static bool find_all(Findings *findings, const Invocation *invocation, const ProseOptions *options,
                     GError **error)
{
    const SmProgress *progress = invocation->progress;
    findings->document = sm_document_load(invocation->operands, error);
    if (!findings->document || !sm_progress(progress, "finding transitions", NAN, error))
        return false;
    findings->protocol =
        sm_protocol_extract(findings->document, options->initial, options->aborts, error);
    if (!findings->protocol || !sm_progress(progress, "finding call orders", NAN, error))
        return false;
    findings->orders = sm_orders_extract(findings->document, NULL);
    return find_triples(findings, options, progress, error);
}

static bool check_graph_path(const Invocation *invocation, const char *path, const char *output,
                             GError **error)
{
    if (!g_str_has_suffix(path, ".dot") && !g_str_has_suffix(path, ".json"))
        return sm_fail(error, SM_ERROR_USAGE, "%s: --graph writes .dot or .json", path);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *other = output ? g_canonicalize_filename(output, NULL) : NULL;
    if (g_strcmp0(whole, other) == 0)
        return sm_fail(error, SM_ERROR_USAGE, "%s: --graph and -o need a file each", path);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    settings_add_inputs(invocation->settings, inputs);
    g_ptr_array_add(inputs, NULL);
    return sm_output_spares(path, invocation->operands, error) &&
           sm_output_spares(path, (const char *const *)inputs->pdata, error);
}

static bool save_graph(const GPtrArray *triples, const char *path, GError **error)
{
    g_autoptr(json_t) json =
        g_str_has_suffix(path, ".json") ? sm_triples_graph_json(triples) : NULL;
    g_autofree char *text = json ? json_dumps(json, JSON_INDENT(2)) : sm_triples_graph_dot(triples);
    return sm_output_write(path, text, strlen(text), error);
}

static bool save_automaton(const SmProtocol *protocol, const char *path, GError **error)
{
    if (!protocol->transitions->len)
        return sm_fail(error, SM_ERROR_INPUT,
                       "the text states no transitions, so there is no automaton to write to %s",
                       path);
    g_autoptr(SmAutomaton) automaton = sm_protocol_automaton(protocol, error);
    g_autoptr(SmModel) model = automaton ? sm_model_new(automaton, NULL, NULL) : NULL;
    return model && sm_model_save(model, path, error);
}

static Status run(const Invocation *invocation, GError **error)
{
    const ProseOptions *options = settings_values(invocation->settings, &prose_settings);
    const char *output;
    g_auto(Findings) findings = {0};
    if (!report_output_path(invocation, &output, error) ||
        (output && !sm_model_check_extension(output, error)) ||
        (options->graph && !check_graph_path(invocation, options->graph, output, error)) ||
        !find_all(&findings, invocation, options, error) ||
        (options->graph && !save_graph(findings.triples, options->graph, error)) ||
        (output && !save_automaton(findings.protocol, output, error)))
        return STATUS_FAILED;
    if (findings.document->long_sentences) {
        g_autofree char *count = sm_text_count(findings.document->long_sentences, "sentence");
        report_note("left out %s of more than %d words or %d bytes", count, SM_MAX_SENTENCE_WORDS,
                    SM_MAX_SENTENCE_BYTES);
    }
    report_clear_progress();
    if (report_wants_json(invocation))
        report_json(findings_json(&findings));
    else
        findings_print(&findings);
    return STATUS_DONE;
}

const Command prose_command = {
    .name = "prose",
    .operands = "FILE...",
    .summary = "Identifiers, properties, call orders and transitions stated in text",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .groups =
        (const SettingGroup *const[]){&prose_settings, &output_settings, &report_settings, NULL},
    .run = run,
};
