#include "synth/support.h"
#include "synth/scenarios.h"
#include <unistd.h>

SmTraces *test_scenarios(const char *text)
{
    g_autoptr(GError) error = NULL;
    const char *path = test_path("given.sc", text);
    SmTraces *scenarios = sm_scenarios_read((const char *[]){path, NULL}, NULL, &error);
    unlink(path); /* replacing it would wait for the disk each time */
    cr_assert_not_null(scenarios, "%s", error ? error->message : "");
    return scenarios;
}

SmSynthesis *test_synthesis(const char *text)
{
    g_autoptr(SmTraces) scenarios = test_scenarios(text);
    SmSynthesis *synthesis = sm_synthesis_new(scenarios, NULL);
    cr_assert_not_null(synthesis);
    return synthesis;
}

char *test_random_scenarios(size_t seed, size_t states, size_t walks, size_t length)
{
    static const char *const inputs[] = {"A[x]", "A[~x]", "B[y]", "B[~y]"};
    static const char *const outputs[] = {"", "z0", "z1"};
    enum { INPUTS = G_N_ELEMENTS(inputs), OUTPUTS = G_N_ELEMENTS(outputs) };
    g_autoptr(gsl_rng) random = sm_random_new(seed);
    g_autofree size_t *table = g_new(size_t, states * INPUTS);
    for (size_t i = 0; i < states * INPUTS; i++)
        table[i] = gsl_rng_uniform_int(random, states * OUTPUTS);
    GString *text = g_string_new(NULL);
    for (size_t walk = 0; walk < walks; walk++) {
        g_autoptr(GString) second = g_string_new(NULL);
        for (size_t step = 0, state = 0; step < length; step++) {
            const size_t input = gsl_rng_uniform_int(random, INPUTS);
            const size_t entry = table[state * INPUTS + input];
            g_string_append_printf(text, "%s%s", step ? ";" : "", inputs[input]);
            g_string_append_printf(second, "%s%s", step ? ";" : "", outputs[entry % OUTPUTS]);
            state = entry / OUTPUTS;
        }
        g_string_append_printf(text, "\n%s\n\n", second->str);
    }
    return g_string_free(text, false);
}
