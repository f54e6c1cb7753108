#include "synth/scenarios.h"
#include "synth/support.h"

static void assert_scenario(const SmTraces *scenarios, size_t trace, size_t line, const char *steps)
{
    g_autofree char *text =
        sm_word_text(sm_traces_events(scenarios), sm_traces_word(scenarios, trace));
    cr_assert_str_eq(text, steps);
    cr_assert_eq(sm_traces_place(scenarios, trace, 0).line, line);
}

Test(synth_scenarios, steps_are_named_once_whatever_their_spelling)
{
    g_autoptr(SmTraces) scenarios =
        test_scenarios("\xEF\xBB\xBF\n A ;T [x0 & !x1]\r\n; z5 ,z6\r\n\r\n\r\n"
                       "A\u00A0[y|~y]\n\nT[~x1&\u200Bx0]\nz6,\u00A0z5,z5");
    cr_assert_eq(sm_traces_count(scenarios), 3);
    assert_scenario(scenarios, 0, 2, "\"A [1] ()\" \"T [x0&~x1] (z5, z6)\"");
    assert_scenario(scenarios, 1, 6, "\"A [1] ()\"");
    assert_scenario(scenarios, 2, 8, "\"T [x0&~x1] (z6, z5, z5)\"");
}

Test(synth_scenarios, a_choice_of_events_gives_every_way)
{
    g_autoptr(SmTraces) scenarios = test_scenarios("A|B [x]; C | D\nz;\n");
    cr_assert_eq(sm_traces_group_count(scenarios), 4);
    assert_scenario(scenarios, 0, 1, "\"A [x] (z)\" \"C [1] ()\"");
    assert_scenario(scenarios, 3, 1, "\"B [x] (z)\" \"D [1] ()\"");
}

Test(synth_scenarios, faults_name_line_and_step)
{
    static const char *const cases[][2] = {
        {"A; B\nz\n", "bad.sc:2: the outputs must have as many steps"},
        {"A\nz\n\nA; B\n", "bad.sc:4: the file ends before"},
        {"A; B [x &]\n;\n", "bad.sc:1: step 2: the guard [x &] needs a variable"},
        {"A [x; B\n;\n", "bad.sc:1: step 1: \"A [x\" needs a ]"},
        {"A [x] B\n\n", "needs a ;"},
        {"A B\nz\n", "bad.sc:1: step 1: \"A B\" is not one event"},
        {"A;; B\n;;\n", "bad.sc:1: step 2: the name of an event is missing"},
        {"A; B\nz1; z2 z3\n", "bad.sc:2: step 2: \"z2 z3\" is not one action"},
        {"A\nz1,\n", "the name of an action is missing"},
        {"A\nz\x1b\n", "bad.sc:2: step 1: \"z\\x1"},
        {"# a note\nA\nz\n", "bad.sc:1: a scenario file cannot hold comments"},
        {"A|B;A|B;A|B;A|B;A|B;A|B;A|B;A|B;A|B;A|B;A|B;A|B;A|B\n;;;;;;;;;;;;\n", "4096 ways"},
        {"\n \n", "bad.sc"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        const char *paths[] = {test_path("bad.sc", cases[i][0]), NULL};
        cr_assert_null(sm_scenarios_read(paths, NULL, &error), "%s", cases[i][0]);
        assert_contains(error->message, cases[i][1]);
    }
}
