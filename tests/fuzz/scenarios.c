#include "synth/scenarios.h"
#include "synth/sizing.h"
#include "synth/synthesis.h"
#include <sys/mman.h>
#include <unistd.h>

static SmTraces *read_bytes(const uint8_t *bytes, size_t length)
{
    const int file = memfd_create("scenarios", 0);
    const bool written = write(file, bytes, length) == (ssize_t)length;
    g_assert(written);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    SmTraces *scenarios = sm_scenarios_read((const char *[]){path, NULL}, NULL, NULL);
    close(file);
    return scenarios;
}

/* Whatever can be read must give a contradiction, a limit, or a machine that replays it. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    g_autoptr(SmTraces) scenarios = read_bytes(bytes, length);
    if (!scenarios || sm_traces_total_length(scenarios) > 300)
        return 0;
    g_autoptr(GError) error = NULL;
    g_autoptr(SmSynthesis) synthesis = sm_synthesis_new(scenarios, &error);
    g_assert(synthesis || error->code == SM_ERROR_LIMIT);
    g_autofree char *contradiction = synthesis ? sm_synthesis_contradiction(synthesis) : NULL;
    if (!synthesis || contradiction)
        return 0;
    g_autoptr(SmSizing) sizing = sm_sizing_new(synthesis->problem, synthesis->conflicts, 0);
    while (sm_sizing_step(sizing, NULL) && sizing->work < 100000)
        continue;
    g_assert(sizing->at_least <= sizing->best->size);
    g_autoptr(SmAutomaton) machine = sm_synthesis_machine(synthesis, sizing->best, &error);
    g_assert(machine || error->code == SM_ERROR_LIMIT);
    return 0;
}
