#include "prose/cues.h"
#include "prose/frames.h"

#define STATE "(?:the |either |state )*" SM_STATE "(?: states?\\b)?"
#define STATES "(" STATE "(?:(?:,|,? or|,? and)(?: in)? " STATE ")*)"
#define MESSAGE "(?:an? |the )?" SM_MESSAGE "(?: " SM_CARRIER ")?"
#define ANY_MESSAGE "(" MESSAGE "(?: ?(?:,|,? ?or|/) ?" MESSAGE ")*)"
#define ALL_MESSAGES "(" MESSAGE "(?:(?:,|\\+| and ) ?" MESSAGE ")*)"
#define SUPPOSING "\\b(?:if|when|once|whenever)\\b"

typedef enum {
    ROLE_NONE, /* the mention says nothing of this step */
    ROLE_INITIAL,
    ROLE_SOURCE,
    ROLE_TARGET,
    ROLE_STAY,
    ROLE_TRIGGER,
    ROLE_EXCEPTED, /* any other message is a trigger */
    ROLE_SENT
} Role;

/* A mention takes the role of the first cue whose group holds it. */
static const struct {
    Role role;
    const char *pattern;
} cue_table[] = {
    {ROLE_INITIAL, "(?i)\\b(?:initially\\b[^.]{0,40} in|(?:starts|begins)(?: out)? in"
                   "|(?:initial|start) state is) (" STATE ")"},
    {ROLE_EXCEPTED, "(?i)" SM_RECEIVES " [^,.]{0,30}\\b(?:other than|except) " ANY_MESSAGE},
    {ROLE_NONE, "(?i)\\b(?:not|\\w+n't|never|no|cannot|without|unless|neither|instead of|until)\\b"
                "(?: [a-z]+){0,4} ((?:[§¤]\\d+(?:, | or |, or )?)+)"},
    {ROLE_NONE,
     "(?i)\\b(?:after|before|when|upon|on|since|last) (?:entering|reaching|going to) " STATES},
    {ROLE_NONE, "(?i)(" SM_MESSAGE ")(?: " SM_CARRIER ")? (?:is|are|was) (?:off|not|ignored)\\b"},
    {ROLE_NONE, "(?i)\\b(?:processed|processing|sent|transmitted) (?:in|from) " STATES},
    {ROLE_NONE, "(?i)\\b(?:came from|through|been in) " STATES},
    {ROLE_STAY, "(?i)" SUPPOSING "[^,]* (?:still|remains) in (" STATE "),"},
    {ROLE_STAY, "(?i)\\b(?:remain|stay)s? in (" STATE ")(?! until| for)"},
    {ROLE_TARGET, "(?i)" SM_ENTERS " (" STATE ")"},
    {ROLE_TARGET, "(?i)\\bstate (?:[a-z]+ ){0,3}?(?:to|becomes|:?=) (" STATE ")"},
    {ROLE_TARGET, "(?i)\\b(?:return|move|put)s? (?:[a-z]+ ){1,2}(?:in)?to (" STATE ")"},
    {ROLE_TARGET, "(?i)(" STATE ") is entered"},
    {ROLE_TARGET, "(?i)\\bbecomes (" STATE ")"},
    {ROLE_TARGET, "(?i)" SM_ENTERS " [\\w -]{1,60}\\((" SM_STATE ")\\)"},
    {ROLE_TARGET, "(?i)\\b(?:(?:mov|go|transition|switch|chang)\\w* from " STATE
                  " to|leaves? " STATE " for) (" STATE ")"},
    {ROLE_SOURCE, "(?i)\\b(?:in|from|leaves?|state (?:is|==)) " STATES},
    {ROLE_SENT, "(?i)" SM_SENDS SM_DETERMINERS " " ALL_MESSAGES},
    {ROLE_SENT, "(?i)\\bsend\\b[^,.]* (?:using|in) (" MESSAGE ")"},
    {ROLE_SENT, "(?i)(" SM_MESSAGE ")(?: " SM_CARRIER ")?(?: (?:is|should be|must be|shall be))?"
                " sent\\b"},
    {ROLE_TRIGGER, "(?i)" SM_RECEIVES SM_DETERMINERS " " ANY_MESSAGE},
    {ROLE_TRIGGER, "(?i)(?:\\bon|\\bupon|\\bcheck(?: for)?|\\btype ==) " ANY_MESSAGE},
    {ROLE_TRIGGER, "(?i)" ANY_MESSAGE " (?:(?:is |are |has been )?received|arrives|occurs)\\b"},
    {ROLE_TRIGGER, "(?i)" SUPPOSING " " ANY_MESSAGE " is (?:set|on)\\b"},
    {ROLE_TRIGGER, "(?i)^(" SM_MESSAGE ") " SM_CARRIER "$"},
};

static void add_all_but(SmNames *names, const SmTerms *terms, const SmNames *excepted)
{
    const SmNames family = sm_terms_family(terms, excepted->items[0]);
    for (size_t i = 0; i < family.count; i++)
        if (!sm_names_have(excepted, family.items[i]))
            sm_names_add(names, family.items[i]);
}

static void give_role(SmCues *cues, Role role, const SmTerms *terms, const char *text,
                      size_t length)
{
    const SmNames states = sm_terms_states_in(terms, text, length);
    const SmNames messages = sm_terms_messages_in(terms, text, length);
    switch (role) {
    case ROLE_NONE:
        break;
    case ROLE_INITIAL:
        sm_names_add_all(&cues->initial, &states);
        break;
    case ROLE_STAY:
        cues->stays |= states.count > 0;
        G_GNUC_FALLTHROUGH;
    case ROLE_SOURCE:
        sm_names_add_all(&cues->sources, &states);
        break;
    case ROLE_TARGET:
        sm_names_add_all(&cues->targets, &states);
        break;
    case ROLE_TRIGGER:
        sm_names_add_all(&cues->triggers, &messages);
        break;
    case ROLE_EXCEPTED:
        if (messages.count)
            add_all_but(&cues->triggers, terms, &messages);
        break;
    case ROLE_SENT:
        sm_names_add_all(&cues->sent, &messages);
        break;
    }
}

/* Whether a clause without a message of its own waits for a timer. */
static bool waits_for_timer(SmPhrases *phrases, const char *marked)
{
    return sm_phrase_in(phrases,
                        "(?i)\\b(?:timer|time-?out)\\b[^,.]{0,30}\\b(?:expires|fires|goes off)"
                        "|\\b(?:on|upon|after) (?:an? |the )?(?:time-?out|expir)|\\btimes out",
                        marked);
}

/* Quoted text says nothing itself, and an aside would only part a name from its verb. */
static char *without_asides(SmPhrases *phrases, const char *marked)
{
    g_autofree char *unquoted = sm_phrase_replace(phrases, "\"[^\"]*\"", marked, "");
    g_autofree char *renamed =
        sm_phrase_replace(phrases, SM_STATE " state \\((" SM_STATE ")\\)", unquoted, "\\1");
    return sm_phrase_replace(phrases, " \\([^()§¤]*\\)", renamed, "");
}

SmCues sm_cues_find(SmPhrases *phrases, const SmTerms *terms, const char *marked)
{
    SmCues cues = {0};
    g_autofree char *text = without_asides(phrases, marked);
    g_autofree char *unclaimed = g_strdup(text);
    for (size_t i = 0; i < G_N_ELEMENTS(cue_table) && strpbrk(unclaimed, "§¤"); i++) {
        g_autoptr(GMatchInfo) match = sm_phrase_match(phrases, cue_table[i].pattern, text);
        for (bool more = match != NULL; more; more = g_match_info_next(match, NULL)) {
            int start = 0, end = 0;
            g_match_info_fetch_pos(match, 1, &start, &end);
            give_role(&cues, cue_table[i].role, terms, unclaimed + start, (size_t)(end - start));
            memset(unclaimed + start, ' ', (size_t)(end - start));
        }
    }
    const SmNames numbered = sm_terms_numbered(terms, marked);
    if (numbered.count)
        cues.triggers = numbered;
    if (!cues.triggers.count && waits_for_timer(phrases, text))
        sm_names_add(&cues.triggers, SM_TIMEOUT);
    cues.any_source = sm_phrase_in(phrases, "(?i)\\b(?:in|for|from) (?:any|every) state\\b", text);
    return cues;
}
