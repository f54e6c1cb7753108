#include "support/screen.h"
#include "alike/fixtures.h"

Test(survey_screen, sorts_searches_and_shows_relatives)
{
    screen_start(100, 30, OFFICES_JAR, HOUSES_JAR);
    screen_wait("No training table");
    screen_command("sort-classes name");
    screen_wait("houses.Account");
    screen_keys("S");
    screen_wait("offices.SpareLedger");
    screen_type("/Office");
    screen_keys("Enter");
    screen_wait("wmc=7");
    screen_wait("25.0      25.0        50.0");
}

Test(survey_screen, moves_the_threshold_between_the_two_errors)
{
    test_path("train.csv", "loc,bug\n1,0\n2,0\n3,0\n400,1\n500,1\n600,1\n");
    screen_start(100, 30, OFFICES_JAR);
    screen_command("set train train.csv");
    screen_keys("r");
    screen_wait("Type I 0.0% (sound but flagged), Type II 0.0%");
    screen_keys("Right");
    screen_wait("Threshold 51");
    screen_command("flag-from 0");
    screen_wait("3 of 3 classes are flagged");
    screen_wait("Type I 100.0%");
    screen_keys("Escape");
    screen_wait_gone("9 Risk");
}

Test(survey_screen, saves_labels_and_learns_from_them)
{
    screen_start(100, 30, "--labels", "labels.csv", OFFICES_JAR, HOUSES_JAR);
    screen_wait("closest relative");
    screen_keys("b s i");
    screen_wait("irrelevant?");
    g_autofree char *labels = test_read(test_path("labels.csv", NULL));
    assert_contains(labels, "specific,houses.");
    assert_contains(labels, "irrelevant,offices.");
}

#ifdef WITH_RECORD
Test(survey_screen, mines_a_pair_and_then_a_class)
{
    screen_start(120, 40, OFFICES_JAR, HOUSES_JAR);
    screen_wait("No training table");
    screen_command("sort-classes wmc");
    screen_keys("Tab Enter");
    screen_wait("new rent rent");
    screen_command("view Classes");
    screen_keys("Tab Enter");
    screen_wait("distinct");
}

Test(survey_screen, a_class_that_cannot_be_made_leaves_the_user_at_the_classes)
{
    screen_start(80, 24, OFFICES_JAR);
    cr_assert_null(strstr(screen_wait("f factory"), "relative"));
    screen_type("/Office\rfnothing\r");
    assert_contains(screen_wait("error: --factory nothing"), "[8 Classes]");
    screen_type("fnew()\r");
    screen_wait("distinct");
}
#endif
