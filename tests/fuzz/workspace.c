/* A workspace file: opened, shown in the views that read its results, and saved again. */
#include "workbench/workspace.h"
#include "workbench.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const lines[] = {"open in.json", "view 2", "view 3",
                                        "view 5",       "view 6", "save out.json"};
    fuzz_prepare();
    g_file_set_contents_full("in.json", (const char *)data, (gssize)size, 0, 0600, NULL);
    if (!workspace_recognise("in.json"))
        return 0;
    g_autoptr(Settings) settings = settings_new();
    Workbench *workbench = workbench_new(settings);
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        commands_submit(workbench, lines[i]);
        fuzz_settle(workbench);
    }
    workbench->finished = true;
    workbench_free(workbench);
    return 0;
}
