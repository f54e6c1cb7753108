#include "rules.h"
#include "base/text.h"

typedef struct {
    const char *word;
    Style style;
} Standing;

static Standing standing_of(const Rules *rules, const RuleRow *row)
{
    const SmRule *rule = row->rule;
    const SmEvidence *evidence = &rule->evidence;
    const bool documented = rule->origin == SM_RULE_DOCUMENTED || rule->sentence;
    if (!rules->snapshot)
        return (Standing){sm_rule_origin_name(rule->origin), STYLE_PLAIN};
    if (sm_rule_is_blocked(rule, row->enabled))
        return (Standing){"blocked", STYLE_WARNING};
    if (evidence->exceptions > 0)
        return rule->origin == SM_RULE_MINED ? (Standing){"nearly holds", STYLE_WARNING}
                                             : (Standing){"contradicted", STYLE_BAD};
    if (documented)
        return evidence->support ? (Standing){"confirmed", STYLE_GOOD}
                                 : (Standing){"never exercised", STYLE_WARNING};
    if (rule->origin == SM_RULE_TYPED)
        return (Standing){"typed", STYLE_ACCENT};
    if (evidence->vacuous)
        return (Standing){"vacuous", STYLE_FAINT};
    if (rules->snapshot->request->documented)
        return (Standing){"undocumented", evidence->significant ? STYLE_PLAIN : STYLE_FAINT};
    return evidence->significant ? (Standing){"significant", STYLE_PLAIN}
                                 : (Standing){"may be chance", STYLE_FAINT};
}

static void fill(const void *data, size_t index, Row *row)
{
    static const Standing answers[] = {
        {"", STYLE_PLAIN}, {"yes", STYLE_GOOD}, {"no", STYLE_BAD}, {"side", STYLE_ACCENT}};
    const Rules *rules = data;
    RuleRow *listed = rules_row(rules, index);
    const SmEvidence *evidence = &listed->rule->evidence;
    const Standing standing = standing_of(rules, listed),
                   answer = answers[rules_obedience(rules, listed)];
    row_add(row, listed->enabled ? STYLE_GOOD : STYLE_FAINT, listed->enabled ? "[x]" : "[ ]");
    row_add(row, STYLE_PLAIN, "%s", listed->rule->text);
    row_add(row, STYLE_FAINT, "%s", sm_rule_form_name(listed->rule->form));
    row_add_count(row, STYLE_PLAIN, evidence->support);
    row_add_count(row, evidence->exceptions ? STYLE_BAD : STYLE_FAINT, evidence->exceptions);
    row_add(row, STYLE_PLAIN, "%.1f", evidence->strength);
    row_add(row, standing.style, "%s", standing.word);
    row_add(row, answer.style, "%s", answer.word);
}

static bool matches(const void *data, size_t index, const char *text)
{
    const RuleRow *row = rules_row(data, index);
    return text_matches(row->rule->text, text) || text_matches(standing_of(data, row).word, text) ||
           (row->rule->sentence && text_matches(row->rule->sentence, text));
}

static Table table(Workbench *workbench, G_GNUC_UNUSED void *state)
{
    static const Column columns[] = {{"on", .width = 3},
                                     {.title = "rule"},
                                     {"form", 5, .needs = WIDE},
                                     {"support", 9, true, 100},
                                     {"exceptions", 10, true, 115},
                                     {"strength", 8, true, WIDE},
                                     {"evidence", .width = 15},
                                     {"obeyed", .width = 6},
                                     {0}};
    Rules *rules = rules_of(workbench);
    if (!rules)
        return (Table){0};
    return (Table){&rules->cursor, columns, rules->rows->len, fill, rules, .matches = matches};
}

static void draw_exception(Rules *rules, const SmRule *rule, Area *area)
{
    const SmTraces *traces = rules->snapshot->dataset->traces;
    if (rules->examined != rule) {
        g_clear_pointer(&rules->examined, sm_rule_unref);
        g_clear_pointer(&rules->breaches, g_array_unref);
        rules->examined = sm_rule_ref(rule);
        rules->breaches = sm_rule_breaches(rule, traces, rules_partial(rules));
    }
    for (size_t i = 0; i < MIN(rules->breaches->len, area->height > 6 ? 3U : 1U); i++) {
        const SmBreach breach = g_array_index(rules->breaches, SmBreach, i);
        g_autofree char *where = place_text(sm_traces_place(traces, breach.trace, breach.position));
        Area row = area_take_top(area, 1);
        area_take_left(&row, area_print(row, 0, 0, STYLE_BAD, "broken at %s: ", where));
        word_draw(&row, sm_traces_events(traces), sm_traces_word(traces, breach.trace),
                  breach.position, 1);
    }
}

static void draw_selected(const Workbench *workbench, Rules *rules, Area area)
{
    const RuleRow *row = rules_selected(rules);
    if (!row)
        return;
    const SmRule *rule = row->rule;
    const int rows = area.height > 10 ? 3 : 2;
    const char *remark = workbench_remark_on(workbench, rule);
    area_heading(&area, "%s rule, %s%s%s", sm_rule_form_name(rule->form),
                 sm_rule_origin_name(rule->origin), remark ? ": " : "", remark ? remark : "");
    area_say_within(&area, rows, STYLE_BOLD, rule->text);
    if (rule->sentence) {
        g_autofree char *source = g_path_get_basename(rule->source ? rule->source : "it says");
        g_autofree char *quote = g_strconcat(source, ": ", rule->sentence, NULL);
        area_say_within(&area, rows, STYLE_ACCENT, quote);
    }
    g_autofree char *support = sm_text_count(rule->evidence.support, "time");
    g_autofree char *exceptions = sm_text_count(rule->evidence.exceptions, "trace");
    if (rules->snapshot)
        area_line(&area, STYLE_PLAIN, "put to the test %s, broken by %s; strength %.1f nats",
                  support, exceptions, rule->evidence.strength);
    if (rules->snapshot && rule->evidence.exceptions)
        draw_exception(rules, rule, &area);
    g_autofree char *ltl = sm_rule_ltl(rule);
    area_say(&area, STYLE_FAINT, "LTL: %s", ltl);
}

static void draw_title(const Rules *rules, Area *area)
{
    size_t enabled = 0, blocked = 0, documented = 0, contradicted = 0, idle = 0;
    for (size_t i = 0; i < rules->rows->len; i++) {
        const RuleRow *row = rules_row(rules, i);
        const bool stated = rules->snapshot && row->rule->origin == SM_RULE_DOCUMENTED;
        enabled += row->enabled;
        blocked += rules->snapshot && sm_rule_is_blocked(row->rule, row->enabled);
        documented += stated;
        contradicted += stated && row->rule->evidence.exceptions > 0;
        idle += stated && row->rule->evidence.exceptions + row->rule->evidence.support == 0;
    }
    g_autofree char *hidden = g_strdup_printf("; %zu vacuous hidden", rules->hidden);
    area_line(area, STYLE_BOLD, "Rules: %u listed, %zu on%s", rules->rows->len, enabled,
              rules->hidden ? hidden : "");
    if (documented)
        area_line(area, contradicted ? STYLE_BAD : STYLE_GOOD,
                  "%zu documented: %zu confirmed, %zu contradicted, %zu never exercised",
                  documented, documented - contradicted - idle, contradicted, idle);
    g_autofree char *count = sm_text_count(blocked, "strong rule");
    if (blocked)
        area_line(area, STYLE_WARNING, "! A few traces block %s; s sets %s.", count,
                  blocked > 1 ? "aside those of one rule" : "them aside");
}

static void draw(Workbench *workbench, G_GNUC_UNUSED void *state, Area area)
{
    Rules *rules = rules_of(workbench);
    if (!rules) {
        view_await(workbench, SM_STAGE_RULES, area);
        return;
    }
    draw_title(rules, &area);
    if (rules->rows->len == 0) {
        area_say(&area, STYLE_PLAIN, "\nThere are none.%s",
                 rules->snapshot ? " Press t to type one: after close never read" : "");
        return;
    }
    const Table list = table(workbench, rules);
    const Area below =
        area_take_bottom(&area, area.height < 10 ? 0 : CLAMP(area.height / 4, 8, 14));
    table_draw(&list, area);
    draw_selected(workbench, rules, below);
}

static const SmRule *rule(Workbench *workbench, G_GNUC_UNUSED void *state)
{
    const RuleRow *row = rules_selected(rules_of(workbench));
    return row ? row->rule : NULL;
}

static void explain(Workbench *workbench, void *state, GString *text)
{
    g_string_append(
        text, "A rule states an order that the traces keep. Refinement (view 6) makes "
              "the automaton obey the rules that are on; \"obeyed\" says whether it does "
              "now, and \"side\" that the rule is kept beside it, to save states. "
              "The default method switches on only those that are worth the states they add.");
    const SmRule *selected = rule(workbench, state);
    if (!selected)
        return;
    g_autofree char *ltl = sm_rule_ltl(selected);
    g_autofree char *support = sm_text_count(selected->evidence.support, "time");
    g_autofree char *exceptions = sm_text_count(selected->evidence.exceptions, "trace");
    g_string_append_printf(
        text,
        "\n\n%s\n\nThis one was put to the test %s, and is broken by %s. Its strength of %.1f nats "
        "means that chance would give such a rule about once in e^%.0f tries. Many rules are "
        "tried, so a weak one may be an accident that would cut away legal behaviour.\n\n"
        "In LTL: %s",
        selected->text, support, exceptions, selected->evidence.strength,
        selected->evidence.strength, ltl);
}

static const char *vacuous_hint(Workbench *workbench)
{
    const Rules *rules = rules_of(workbench);
    return rules && (rules->hidden || rules->with_vacuous) ? "vacuous" : NULL;
}

static const Binding bindings[] = {
    {"Space", "switch", .hint = "on/off"},
    {"Enter", "exceptions", .hint = "traces"},
    {"t i", "rule ", .hint = "type", .help = "Type a rule; the prompt shows the forms"},
    {"s", "unblock", .hint_now = rules_unblock_hint},
    {"v", "vacuous", .hint_now = vacuous_hint},
    {0},
};

const View rules_view = {"Rules",
                         sizeof(Rules),
                         rules_clear,
                         draw,
                         table,
                         .explain = explain,
                         .rule = rule,
                         .actions = ruling_actions,
                         .bindings = bindings};
