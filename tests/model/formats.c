#include "model/formats.h"
#include "automaton/transform.h"
#include "model/plot.h"
#include "support/support.h"
#include <expat.h>
#include <math.h>

static const char *const awkward[] = {"plain",    "a b",   " padded ",   "say \"hi\"",
                                      "end\\",    "a\\nb", "\\N\\\"",    "<b>&amp;&lt;&#65;</b>",
                                      "x0&~x1",   "=1+1",  "*/ boom /*", "a / b",
                                      "\033[31m", "node",  "%d%%;{}|",   "é漢😀",
                                      "?\?/",     "a_b"};

static SmModel *awkward_model(size_t seed)
{
    g_autoptr(gsl_rng) random = sm_random_new(seed);
    g_autoptr(SmEvents) events = sm_events_new();
    g_autoptr(SmAutomatonBuilder) builder = sm_automaton_builder_new(events);
    enum { STATES = 5 };
    for (SmState state = 0; state < STATES; state++) {
        sm_automaton_builder_add_state(builder, gsl_rng_uniform(random) < 0.3,
                                       gsl_rng_uniform(random) < 0.3);
        sm_automaton_builder_set_name(builder, state,
                                      awkward[(seed + state) % G_N_ELEMENTS(awkward)]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(awkward); i++)
        sm_automaton_builder_add_edge(
            builder,
            (SmEdge){gsl_rng_uniform_int(random, STATES), gsl_rng_uniform_int(random, STATES),
                     sm_events_intern(events, awkward[i], strlen(awkward[i]), NULL), i});
    g_autoptr(SmAutomaton) automaton = sm_automaton_builder_finish(builder);
    return sm_model_new(automaton, NULL, NULL);
}

static const char *saved(const SmModel *model, const char *name)
{
    g_autoptr(GError) error = NULL;
    const char *path = test_path(name, NULL);
    cr_assert(sm_model_save(model, path, &error), "%s", error->message);
    return path;
}

static SmModel *loaded(const char *path)
{
    g_autoptr(GError) error = NULL;
    SmModel *model = sm_model_load(path, &error);
    cr_assert(model, "%s", error->message);
    return model;
}

static void assert_same_language(const SmAutomaton *a, const SmAutomaton *b)
{
    cr_assert_eq(sm_automaton_edges(a).count, sm_automaton_edges(b).count);
    g_autoptr(SmAutomaton) renumbered = sm_automaton_over(b, sm_automaton_events(a));
    cr_assert_eq(sm_automaton_edges(a).count, sm_automaton_edges(renumbered).count);
    g_autoptr(SmAutomaton) one = sm_automaton_minimise(a, 1000);
    g_autoptr(SmAutomaton) other = sm_automaton_minimise(renumbered, 1000);
    cr_assert(sm_automaton_same(one, other));
}

Test(model_formats, round_trips_lose_nothing)
{
    for (size_t seed = 1; seed <= 30; seed++) {
        g_autoptr(SmModel) model = awkward_model(seed);
        g_autoptr(SmModel) from_fsm = loaded(saved(model, "m.fsm"));
        assert_same_language(model->automaton, from_fsm->automaton);
        for (const char *const *name = (const char *const[]){"m.json", "m.dot", NULL}; *name;
             name++) {
            g_autoptr(SmModel) back = loaded(saved(model, *name));
            g_autoptr(SmAutomaton) renumbered =
                sm_automaton_over(back->automaton, sm_automaton_events(model->automaton));
            g_autoptr(SmModel) comparable = sm_model_new(renumbered, NULL, NULL);
            g_autoptr(json_t) before = sm_model_to_json(model),
                              after = sm_model_to_json(comparable);
            cr_assert(json_equal(before, after), "%s, seed %zu", *name, seed);
        }
    }
}

Test(model_formats, a_long_name_survives_dot)
{
    g_autofree char *name = g_strnfill(100000, 'x');
    g_autofree char *text = g_strdup_printf("1\n0\n1\n0\n1\n0\t0\t%s} -> \\\n", name);
    g_autoptr(SmModel) model = loaded(test_path("m.fsm", text));
    g_autoptr(SmModel) back = loaded(saved(model, "m.dot"));
    assert_same_language(model->automaton, back->automaton);
}

static SmModel *model_with_rules(void)
{
    g_autoptr(SmAutomaton) anything = test_automaton("0 a 0; 0 b 0; 0 c 0", "0");
    g_autoptr(GPtrArray) side = sm_rule_list_new(), rules = sm_rule_list_new();
    g_ptr_array_add(side, sm_rule_parse("after a never b until c", NULL, NULL));
    SmRule *rule = sm_rule_parse("NIF d d", NULL, NULL);
    rule->origin = SM_RULE_DOCUMENTED;
    rule->evidence = (SmEvidence){12, 1, 3.5, true, false};
    rule->sentence = g_strdup("Never twice.");
    g_ptr_array_add(rules, rule);
    return sm_model_new(anything, side, rules);
}

Test(model_formats, side_rules_are_multiplied_in_only_where_they_must_be)
{
    g_autoptr(SmModel) model = model_with_rules();
    g_autoptr(SmModel) back = loaded(saved(model, "m.json"));
    cr_assert(back->side_rules->len == 1 && sm_automaton_size(back->automaton) == 1);
    const SmRule *rule = back->rules->pdata[0];
    cr_assert(rule->origin == SM_RULE_DOCUMENTED && rule->evidence.support == 12);
    cr_assert_str_eq(rule->sentence, "Never twice.");
    const char *svg = test_path("m.svg", NULL);
    g_auto(Run) run = run_specmine("convert", test_path("m.json", NULL), "-o", svg);
    g_autofree char *picture = test_read(svg);
    assert_contains(picture, "after a never b until c");
    g_autoptr(SmModel) flat = loaded(saved(back, "m.fsm"));
    cr_assert(test_accepts(flat->automaton, "b a c b") && !test_accepts(flat->automaton, "a a b"));
}

Test(model_formats, ltl_lists_every_rule)
{
    g_autoptr(SmModel) model = model_with_rules();
    g_autofree char *text = test_read(saved(model, "m.ltl"));
    g_autofree char *side = sm_rule_ltl(model->side_rules->pdata[0]);
    g_autofree char *own = sm_rule_ltl(model->rules->pdata[0]);
    assert_contains(text, side);
    assert_contains(text, own);
}

Test(model_formats, mealy_machines_of_others)
{
    g_autoptr(SmModel) model = loaded(test_path(
        "m.dot", "digraph g {\ns0 [label=\"s0\"];\ns1;\n__start0 [label=\"\", shape=none];\n"
                 "s0 -> s1 [label=\"b/y\"];\ns1 -> s0 [label=\"a / x\"];\n"
                 "__start0 -> s1 [label=\"\"];\n}\n"));
    cr_assert_eq(sm_automaton_size(model->automaton), 2);
    cr_assert(test_accepts(model->automaton, "a/x b/y") && test_accepts(model->automaton, "a/x"));
    cr_assert(!test_accepts(model->automaton, "b/y"));
}

Test(model_formats, guarded_machines_of_others)
{
    g_autoptr(SmModel) model = loaded(test_path(
        "m.gv",
        "# note\ndigraph A { 1; 2 [style=\"bold\"]; 2 -> 1 [label=\"T [x0&~x1] (z5, z6) \"]}"));
    cr_assert_str_eq(sm_events_name(sm_automaton_events(model->automaton), 0),
                     "T [x0&~x1] (z5, z6)");
    cr_assert(sm_automaton_is_start(model->automaton, 1) &&
              !sm_automaton_is_start(model->automaton, 0));
}

#define JSON_START "{\"format\":\"specmine-model\",\"version\":1,\"states\":[{\"name\":\"a\"}],"

Test(model_formats, bad_files_are_explained)
{
    g_autofree char *deep = g_strnfill(300, '{');
    g_autofree char *groups = g_strdup_printf("digraph { {a b} -> {c d} %5000s }", "");
    const char *const cases[][3] = {
        {"m.fsm", "1\n0\n1\n0\n2\n0\t0\ta\n", "truncated after 1 of 2 edges"},
        {"m.fsm", "1\n0\n1\n0\n0\n0\t0\ta\n", "m.fsm:6: there are more edges"},
        {"m.fsm", "1\n0\n1\n0\n1\n0\t0\n", "m.fsm:6: expected an edge"},
        {"m.fsm", "digraph {}", "m.fsm:1: expected the number"},
        {"m.json", "{}", "not a model"},
        {"m.json", "{\"format\":\"specmine-model\",\"version\":2}", "version"},
        {"m.json", JSON_START "\"transitions\":[{\"from\":\"a\",\"to\":\"b\",\"event\":\"e\"}]}",
         "transitions[0]: there is no state \"b\""},
        {"m.json", deep, "256 levels"},
        {"m.dot", groups, "two single nodes"},
        {"m.dot", deep, "256 levels"},
        {"m.dot", "digraph {\na -> \"b }", "line 2"},
        {"m.dot", "digraph { a [label=<x }", "not valid DOT"},
        {"m.dot", "digraph { a } /* b", NULL},
        {"m.dot", "digraph { a } <<<b", NULL},
        {"m.dot", "digraph { a } @ digraph { b } \"", NULL},
        {"m.dot", "digraph { a -> b [label=x]; b -> a }", "b -> a needs a label"},
        {"m.dot", "digraph { a } digraph { b }", "found 2"},
        {"m.dot", "graph { a }", "digraph"},
        {"m.txt", "x", ".fsm .json .dot .gv"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(SmModel) model = sm_model_load(test_path(cases[i][0], cases[i][1]), &error);
        if (cases[i][2]) {
            cr_assert_null(model, "%s", cases[i][1]);
            assert_contains(error->message, cases[i][2]);
        }
        /* Graphviz's scanner is global, so a bad file could spoil the next. */
        sm_model_unref(loaded(test_path("good.dot", "digraph { a -> a [label=x] }")));
    }
}

static void gather_text(void *all, const char *text, int length)
{
    g_string_append_len(all, text, length);
}

/* The text of a file that must be well-formed XML. */
static GString *xml_text(const char *path)
{
    g_autofree char *xml = test_read(path);
    GString *text = g_string_new(NULL);
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, text);
    XML_SetCharacterDataHandler(parser, gather_text);
    cr_assert_eq(XML_Parse(parser, xml, (int)strlen(xml), true), XML_STATUS_OK);
    XML_ParserFree(parser);
    g_string_replace(text, "\xc2\xa0", " ", 0);
    return text;
}

static void assert_shows_every_event(const char *svg, const SmModel *model)
{
    g_autoptr(GString) text = xml_text(svg);
    const SmEvents *events = sm_automaton_events(model->automaton);
    for (SmEvent event = 0; event < sm_events_count(events); event++)
        assert_contains(text->str, sm_events_name(events, event));
}

Test(model_exports, pictures_show_names_letter_for_letter)
{
    g_autoptr(SmModel) model = awkward_model(1);
    const char *dot = saved(model, "m.dot"), *svg = test_path("by-dot.svg", NULL);
    g_auto(Run) run = run_argv((const char *const[]){"dot", "-Tsvg", dot, "-o", svg, NULL});
    cr_assert(run.status == 0 && !*run.err, "%s", run.err);
    assert_shows_every_event(svg, model);
    const char *own = test_path("m.svg", NULL), *png = test_path("m.png", NULL);
    g_auto(Run) drawn = run_specmine("convert", dot, "-o", own);
    assert_shows_every_event(own, model);
    g_auto(Run) painted = run_specmine("convert", dot, "-o", png);
    g_autofree char *bytes = test_read(png);
    cr_assert(g_str_has_prefix(bytes, "\x89PNG"));
}

/* What Spin prints for a model. */
static char *spin(const SmModel *model, const char *options)
{
    g_autofree char *folder = g_path_get_dirname(saved(model, "m.pml"));
    g_autofree char *script = g_strdup_printf("cd \"$0\" && spin %s m.pml", options);
    g_auto(Run) run = run_argv((const char *const[]){"sh", "-c", script, folder, NULL});
    cr_assert(run.status == 0 && !*run.err && !strstr(run.out, "rror"), "%s%s", run.out, run.err);
    return g_steal_pointer(&run.out);
}

Test(model_exports, spin_accepts_promela)
{
    for (size_t seed = 1; seed <= 4; seed++) {
        g_autoptr(SmModel) model = awkward_model(seed);
        g_free(spin(model, "-a"));
    }
    g_autoptr(SmAutomaton) chain = test_automaton("0 a 1; 1 b 2", "2");
    g_autoptr(SmModel) model = sm_model_new(chain, NULL, NULL);
    g_autofree char *steps = spin(model, "-p");
    cr_assert(g_regex_match_simple("event = 1.*event = 2.*event = 3", steps, G_REGEX_DOTALL, 0),
              "%s", steps);
}

Test(model_exports, mermaid_has_no_live_punctuation)
{
    g_autoptr(SmModel) model = awkward_model(1);
    g_autofree char *text = test_read(saved(model, "m.mmd"));
    assert_contains(text, "say #34;hi#34;");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", 0);
    for (char **line = lines + 2; *line; line++)
        cr_assert(
            g_regex_match_simple("^    (\\[\\*\\] --> s\\d|s\\d --> \\[\\*\\]|s\\d( --> s\\d)? : "
                                 "([\\w /,+.-]|[^\\x00-\\x7f]|#\\d+;|<br>)+)$",
                                 *line, 0, 0),
            "%s", *line);
}

Test(model_exports, reachability_plot)
{
    const SmOptics optics = {4,
                             2,
                             (uint32_t[]){0, 1, 3, 2},
                             (uint32_t[]){1, 1, 2, 1},
                             (double[]){INFINITY, 0.25, 4, 9},
                             (double[]){0.25, 0.25, 0, 9}};
    const char *csv = test_path("p.csv", NULL), *svg = test_path("p.svg", NULL);
    cr_assert(sm_plot_save(&optics, (SmEpsRange){0}, 1, csv, NULL));
    g_autofree char *table = test_read(csv);
    cr_assert_str_eq(table, "rank,point,weight,reachability,core_distance,cluster\n"
                            "0,0,1,inf,0.25,0\n1,1,1,0.25,0.25,0\n2,3,2,4,0,1\n3,2,1,9,9,\n");
    cr_assert(sm_plot_save(&optics, (SmEpsRange){0.5, 3, 0.5}, 1, svg, NULL));
    g_autoptr(GString) text = xml_text(svg);
    assert_contains(text->str, "4 points, min-points 2, 2 clusters");
    assert_contains(text->str, "high 3");
    cr_assert(!sm_plot_save(&optics, (SmEpsRange){0}, NAN, test_path("p.png", NULL), NULL));
}
