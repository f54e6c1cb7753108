/* The first byte picks the format. A model that can be read must survive being written. */
#include "file.h"
#include "model/formats.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static const char *const extensions[] = {"fsm", "json", "dot"};
    if (!length)
        return 0;
    g_autofree char *path =
        fuzz_file(extensions[bytes[0] % G_N_ELEMENTS(extensions)], bytes + 1, length - 1);
    g_autoptr(GError) error = NULL;
    g_autoptr(SmModel) model = sm_model_load(path, &error);
    g_assert((model == NULL) != (error == NULL));
    if (model && !model->side_rules->len && sm_model_save(model, path, NULL)) {
        g_autoptr(SmModel) back = sm_model_load(path, &error);
        g_assert_no_error(error);
        g_assert(sm_automaton_edges(back->automaton).count ==
                 sm_automaton_edges(model->automaton).count);
    }
    unlink(path);
    return 0;
}
