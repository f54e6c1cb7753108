#ifndef SM_PROSE_GRAMMAR_H
#define SM_PROSE_GRAMMAR_H
#include "prose/verbs.h"

/* link-grammar's English. Any number of threads may parse with it at once. */
typedef struct SmGrammar SmGrammar;

/* Briefly changes the process's locale, so no other thread may be running. */
SmGrammar *sm_grammar_open(GError **error);
void sm_grammar_close(SmGrammar *grammar);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmGrammar, sm_grammar_close)

enum { SM_MAX_CLAUSE_WORDS = 32 }; /* the parser's time grows with the cube of the length */

typedef struct {
    char *text;
    bool is_verb;
} SmParsedWord;

typedef struct {
    size_t left, right; /* words */
    char *label;        /* as link-grammar names it: "Ss" joins a subject to its verb */
} SmLink;

typedef struct {
    GArray *words; /* of SmParsedWord */
    GArray *links; /* of SmLink */
} SmParse;

/* Of the likeliest parses, the one that reads most of the table's verbs as verbs. NULL if there is
 * none. The clause must be ASCII. */
SmParse *sm_grammar_parse(const SmGrammar *grammar, const char *clause, const SmVerbs *verbs);
void sm_parse_free(SmParse *parse);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmParse, sm_parse_free)
#endif
