#include "support/screen.h"

#define DOCS SAMPLE("prose/uploader.txt")
#define TRACES SAMPLE("prose/uploader.traces")

static const char *standing_of(const json_t *json, const char *text)
{
    const json_t *rules = json_object_get(json, "rules");
    for (size_t i = 0; i < json_array_size(rules); i++) {
        const json_t *rule = json_array_get(rules, i);
        if (json_object_get(rule, "sentence") &&
            g_str_equal(json_string_value(json_object_get(rule, "text")), text))
            return json_string_value(json_object_get(rule, "standing"));
    }
    return "not listed";
}

Test(prose_docs, the_sample_has_a_rule_of_each_standing)
{
    g_auto(Run) run = run_specmine("rules", "--json", "--docs", DOCS, TRACES);
    g_autoptr(json_t) json = run_json(&run);
    cr_assert_str_eq(standing_of(json, "after <START> never begin until connect"), "confirmed");
    cr_assert_str_eq(standing_of(json, "after close never flush"), "contradicted");
    cr_assert_str_eq(standing_of(json, "after pause never send until resume"), "never exercised");
}

Test(prose_docs, a_text_without_orders_is_reported)
{
    g_auto(Run) run = run_specmine("mine", "--docs", test_path("a.txt", "No rules.\n"), TRACES);
    cr_assert_eq(run.status, 0);
    g_autofree char *all = g_strconcat(run.out, run.err, NULL);
    assert_contains(all, "state no order of calls");
}

Test(prose_docs, the_rules_view_shows_the_contradiction_and_its_trace)
{
    screen_start(120, 60, "--docs", DOCS, TRACES);
    screen_wait("model:");
    screen_keys("5");
    screen_wait("contradicted");
    screen_wait("undocumented");
    screen_keys("/");
    screen_type("after close never flush");
    screen_keys("Enter");
    screen_wait("Once the uploader is closed");
    screen_wait("uploader.traces:18");
}

Test(prose_docs, the_sample_opens_with_its_documentation)
{
    screen_start(80, 24, "--ascii");
    screen_command("sample prose/uploader");
    screen_wait("1 contradicted");
    screen_wait("\nuploader.txt:");
}

static void save_with_documents(void)
{
    g_autofree char *text = test_read(DOCS);
    test_path("uploader.txt", text);
    screen_start(120, 60, "--docs", "uploader.txt", TRACES);
    screen_command("save first.json");
    screen_command("quit");
    cr_assert_eq(screen_wait_exit(), 0);
}

Test(prose_docs, a_workspace_keeps_the_documents)
{
    save_with_documents();
    screen_start(120, 60, "first.json");
    screen_wait("; read as");
    screen_command("save second.json");
    screen_command("save uploader.txt");
    screen_wait("error: uploader.txt");
    g_autofree char *first = test_read(test_path("first.json", NULL));
    g_autofree char *second = test_read(test_path("second.json", NULL));
    cr_assert_str_eq(first, second);
    cr_assert_null(strstr(first, "\"embedded\""), "the traces need no copy");

    screen_command("set format plain");
    screen_wait("format plain");
    screen_command("mine");
    screen_command("echo read again");
    screen_wait("\nread again");
    screen_keys("5");
    screen_wait("contradicted");
}

Test(prose_docs, a_workspace_outlives_its_documents)
{
    save_with_documents();
    remove(test_path("uploader.txt", NULL));
    screen_start(120, 60, "first.json");
    screen_wait("uploader.txt has changed: it is missing");
    screen_keys("5");
    screen_wait("contradicted");
}
