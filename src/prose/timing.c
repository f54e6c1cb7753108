#include "prose/timing.h"

#define TIME_WORD                                                                                  \
    "(?i)(?<![\\w#.-])(?<!than )(?<! as )(before|prior to|after|once(?! per| for| "                \
    "only|\\W*$)|until|unless|without"                                                             \
    "|if|when(?:ever)?|followed by|preceded by)\\b(?!\\()"

void sm_timing_clear(SmTiming *clauses)
{
    g_free(clauses->main);
    g_free(clauses->dependent);
    g_free(clauses->limit);
}

static SmTimeWord relation_of(const char *word)
{
    static const struct {
        const char *start;
        SmTimeWord relation;
    } words[] = {{"before", SM_BEFORE}, {"prior", SM_BEFORE},      {"after", SM_AFTER},
                 {"once", SM_AFTER},    {"until", SM_UNTIL},       {"unless", SM_UNLESS},
                 {"without", SM_UNTIL}, {"followed", SM_FOLLOWED}, {"preceded", SM_PRECEDED}};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_ascii_strncasecmp(word, words[i].start, strlen(words[i].start)) == 0)
            return words[i].relation;
    return SM_IF;
}

/* Cuts text short at the first match, and returns a copy of what follows that, or NULL. */
static char *cut_at(SmPhrases *phrases, const char *pattern, char *text)
{
    g_autoptr(GMatchInfo) match = sm_phrase_match(phrases, pattern, text);
    int start = 0, end = 0;
    if (!match || !g_match_info_fetch_pos(match, 0, &start, &end))
        return NULL;
    text[start] = '\0';
    return g_strdup(text + end);
}

/* Without a comma, a dependent clause that stands first ends with its verb or its call. */
static char *cut_main_clause(SmPhrases *phrases, char *text)
{
    char *main = cut_at(phrases, ", (?!(?:or|and) |\\w+\\(\\)(?:,| or | and ))", text);
    return main ? main
                : cut_at(phrases,
                         "(?:called|invoked|closed|returns|\\)|calling \\w+(?: method)?)\\K "
                         "(?!or |and |is |has |was )| (?=then |you )",
                         text);
}

bool sm_timing_cut(SmPhrases *phrases, const char *text, SmTiming *clauses)
{
    g_autofree char *word = sm_phrase_first(phrases, TIME_WORD, text);
    if (!word)
        return false;
    clauses->relation = relation_of(word);
    clauses->main = g_strdup(text);
    clauses->dependent = cut_at(phrases, TIME_WORD, clauses->main);
    clauses->fronted = sm_phrase_in(
        phrases, "(?i)^\\W*(?:(?:note(?: that)?|however|but|and|thus|so)\\W*)?$", clauses->main);
    if (clauses->fronted) {
        g_free(clauses->main);
        clauses->main = cut_main_clause(phrases, clauses->dependent);
        if (!clauses->main)
            return false;
    }
    char *last = clauses->fronted ? clauses->main : clauses->dependent;
    /* "Calling a after b will fail": the main clause goes on behind the dependent one. */
    g_autofree char *rest = clauses->fronted
                                ? NULL
                                : cut_at(phrases,
                                         " (?=will |throws |results |fails |causes |is (?:an error"
                                         "|illegal|undefined|not allowed))",
                                         last);
    clauses->limit = cut_at(phrases, "(?i)\\b(?:until|unless|without)\\b", last);
    g_free(cut_at(phrases,
                  "(?i),? \\b(?:but|because|since|otherwise|so that|in which|which"
                  "|and before|and after|or else)\\b",
                  last));
    if (rest) {
        g_autofree char *start = clauses->main;
        clauses->main = g_strjoin(" ", start, rest, NULL);
    }
    return true;
}
