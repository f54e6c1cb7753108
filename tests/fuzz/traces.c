/* The first byte picks the options; the rest is a file in any format. */
#include "file.h"
#include "read/preview.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    const SmReadOptions choices[] = {
        {0},
        {.outcomes = true},
        {.split_gap = "1s"},
        {.where = (const char *const[]){"event!=a", NULL}, .label_column = "timestamp"},
        {.pattern = "^(?<time>.*) id=(?<trace>\\w+) (?<event>.*)", .separator = "^$"},
        {.separator = "^b"},
        {.format = "strace"},
        {.format = "daikon"}};
    if (!length)
        return 0;
    const SmReadOptions *options = &choices[bytes[0] % G_N_ELEMENTS(choices)];
    g_autofree char *path = fuzz_file("txt", bytes + 1, length - 1);
    g_autoptr(SmPreview) preview = sm_preview_new(path, options);
    g_assert((preview->reading == NULL) != (preview->error == NULL));
    unlink(path);
    return 0;
}
