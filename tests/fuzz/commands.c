/* Lines for the prompt, run on a small mined log. */
#include "workbench.h"

/* A line must reach no file outside our folder, start no recorder and train no large network. */
static bool is_in_bounds(const char *line)
{
    static const char *const words[] = {"/",    "..",     "class",  "factory",
                                        "docs", "hidden", "layers", "t.traces"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (strstr(line, words[i]))
            return false;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { MOST_LINES = 4 };
    Workbench *workbench = fuzz_begin();
    workbench_run(workbench, "set steps 1");
    workbench_run(workbench, "set hidden 2");
    workbench_run(workbench, "open t.traces");
    g_autofree char *text = g_strndup((const char *)data, size);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", 0);
    for (size_t i = 0; lines[i] && i < MOST_LINES; i++)
        if (is_in_bounds(lines[i]))
            workbench_run(workbench, "%s", lines[i]);
    fuzz_settle(workbench);
    fuzz_end(workbench);
    return 0;
}
