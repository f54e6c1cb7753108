#include "trace/pairs.h"

SmPairs *sm_pairs_new(size_t events)
{
    const size_t symbols = events + 1, row_words = (symbols + 63) / 64;
    SmPairs *pairs = g_malloc0(sizeof *pairs + symbols * row_words * sizeof(uint64_t));
    pairs->symbols = symbols;
    pairs->row_words = row_words;
    return pairs;
}

bool sm_pairs_add_word(SmPairs *pairs, SmWord word)
{
    const size_t edge = pairs->symbols - 1;
    bool grown = false;
    for (size_t i = 0, before = edge; i <= word.length; i++) {
        const size_t symbol = i < word.length ? word.events[i] : edge;
        grown |= sm_pairs_add(pairs, before, symbol);
        before = symbol;
    }
    return grown;
}

SmPairs *sm_pairs_of_traces(const SmTraces *traces)
{
    SmPairs *pairs = sm_pairs_new(sm_events_count(sm_traces_events(traces)));
    for (size_t g = 0; g < sm_traces_group_count(traces); g++) {
        const size_t trace = sm_traces_group(traces, g).first;
        if (!sm_traces_is_negative(traces, trace))
            sm_pairs_add_word(pairs, sm_traces_word(traces, trace));
    }
    return pairs;
}
