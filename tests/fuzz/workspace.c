/* A workspace file: opened, shown in the views that read its results, and saved again. */
#include "workbench/workspace.h"
#include "workbench.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const lines[] = {"open in.json", "mine",   "view 2",       "view 3",
                                        "view 5",       "view 6", "save out.json"};
    Workbench *workbench = fuzz_begin();
    g_file_set_contents_full("in.json", (const char *)data, (gssize)size, 0, 0600, NULL);
    const bool is_workspace = workspace_recognise("in.json");
    for (size_t i = 0; is_workspace && i < G_N_ELEMENTS(lines); i++) {
        commands_submit(workbench, lines[i]);
        fuzz_settle(workbench);
    }
    fuzz_end(workbench);
    return 0;
}
