/* Reads charts of this kind, a line at a time:
 *
 *     AWAY                         READY
 *     CALLING    --> Hello   -->
 *                <-- Welcome <--   BUSY
 *     BUSY
 */
#include "prose/steps.h"

#define OPENING "^[\\d. \\[]*" SM_STATE "[\\] ]{4,}\\[?" SM_STATE "\\]?$"
#define RUNNING_TEXT "(?:\\b[a-z]+,? ){5}|^ *Figure\\b"
/* Messages that cross or get lost, and parties that crash, cannot be followed line by line. */
#define MISHAP "\\.\\.\\.|\\?\\?|!!|XX"

enum { LEFT, RIGHT };

/* One party since its state was last shown. */
typedef struct {
    const char *state; /* NULL if unknown */
    SmNames received, sent;
    bool received_any; /* one of the messages, rather than one that is all of them */
} Party;

typedef struct {
    SmTerms *terms;
    SmPhrases *phrases;
    SmStepFound found;
    void *data;
    bool open;
    size_t middle; /* the column between the parties */
    Party parties[2];
} Chart;

static void report(const Chart *chart, const char *from, const char *to, const SmNames *received,
                   const SmNames *sent, const SmPassage *line)
{
    const SmStep step = {from, to, received, sent, line, .from_chart = true};
    chart->found(chart->data, &step);
}

static void show_state(const Chart *chart, Party *party, const char *state, const SmPassage *line)
{
    const bool moved = party->state && party->state != state;
    if (moved && !party->received_any)
        report(chart, party->state, state, &party->received, &party->sent, line);
    for (size_t i = 0; moved && party->received_any && i < party->received.count; i++)
        report(chart, party->state, state, &(SmNames){{party->received.items[i]}, 1}, &party->sent,
               line);
    *party = (Party){.state = state};
}

static void pass(Party *sender, Party *receiver, const SmNames *messages, bool any)
{
    /* A second message before the next state is shown: the chart leaves states out. */
    if (sender->sent.count)
        sender->state = NULL;
    if (receiver->received.count)
        receiver->state = NULL;
    if (!any)
        sender->sent = *messages;
    receiver->received = *messages;
    receiver->received_any = any;
}

/* Messages that pass both ways, in any order, leave both parties where they are. */
static void exchange(const Chart *chart, const SmNames *messages, const SmPassage *line)
{
    const SmNames none = {0};
    for (size_t side = LEFT; side <= RIGHT; side++) {
        const char *state = chart->parties[side].state;
        for (size_t i = 0; state && i < messages->count; i++) {
            const SmNames one = {{messages->items[i]}, 1};
            report(chart, state, state, &one, &none, line);
            report(chart, state, state, &none, &one, line);
        }
    }
}

/* The state that the line shows on each side, or NULL. A second one is an aside. */
static void find_states(const Chart *chart, const char *line, const char *states[2])
{
    g_autoptr(GMatchInfo) match = sm_phrase_match(chart->phrases, "[\\w-]+", line);
    for (bool more = match != NULL; more; more = g_match_info_next(match, NULL)) {
        int column = 0;
        g_match_info_fetch_pos(match, 0, &column, NULL);
        g_autofree char *word = g_match_info_fetch(match, 0);
        g_autofree char *marked = sm_terms_mark(chart->terms, word);
        const size_t side = (size_t)column < chart->middle ? LEFT : RIGHT;
        if (!states[side])
            states[side] = sm_terms_states_in(chart->terms, marked, strlen(marked)).items[0];
    }
}

static void read_row(Chart *chart, const SmPassage *line, const char *marked)
{
    const SmNames messages = sm_terms_messages_in(chart->terms, marked, strlen(marked));
    const bool rightward = sm_phrase_in(chart->phrases, "-(?:>|&gt;)", marked);
    const bool leftward = sm_phrase_in(chart->phrases, "(?:<|&lt;)-", marked);
    const bool any = sm_phrase_in(chart->phrases, SM_MESSAGE "(?:,| or) " SM_MESSAGE, marked);
    if (messages.count && rightward != leftward)
        pass(&chart->parties[rightward ? LEFT : RIGHT], &chart->parties[rightward ? RIGHT : LEFT],
             &messages, any);
    const char *states[2] = {NULL, NULL};
    find_states(chart, line->text, states);
    for (size_t side = LEFT; side <= RIGHT; side++)
        if (states[side])
            show_state(chart, &chart->parties[side], states[side], line);
    if (rightward && leftward && states[LEFT] && states[RIGHT])
        exchange(chart, &messages, line);
}

static void open_chart(Chart *chart, const char *line)
{
    chart->open = true;
    chart->middle = (strspn(line, " ") + strlen(line)) / 2;
    chart->parties[LEFT] = chart->parties[RIGHT] = (Party){0};
}

void sm_steps_from_charts(const SmDocument *document, SmTerms *terms, SmStepFound found, void *data)
{
    g_autoptr(SmPhrases) phrases = sm_phrases_new();
    Chart chart = {.terms = terms, .phrases = phrases, .found = found, .data = data};
    for (size_t i = 0; i < document->lines->len; i++) {
        const SmPassage *line = &g_array_index(document->lines, SmPassage, i);
        if (strlen(line->text) > SM_MAX_SENTENCE_BYTES ||
            sm_phrase_in(phrases, RUNNING_TEXT "|" MISHAP, line->text)) {
            chart.open = false;
            continue;
        }
        g_autofree char *marked = sm_terms_mark(terms, line->text);
        if (!chart.open && sm_phrase_in(phrases, OPENING, marked))
            open_chart(&chart, line->text);
        if (chart.open)
            read_row(&chart, line, marked);
    }
}
