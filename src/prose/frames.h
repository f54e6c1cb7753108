#ifndef SM_PROSE_FRAMES_H
#define SM_PROSE_FRAMES_H
#include "prose/document.h"

/* The shapes of names in protocol text, which may be several words. */
#define SM_TERM "(?=[A-Za-z])" SM_WORD
#define SM_CAPITALS "[A-Z][A-Z\\d]*+(?:[-_][A-Z\\d]++)*+(?![\\w.-]*\\w)"
/* Plain English in lower case is not taken for a name unless the sentence says that it is one. */
#define SM_NAME "(?=[A-Z]|[a-z]+[_A-Z])" SM_TERM
#define SM_WORDS SM_CAPITALS "(?: " SM_CAPITALS "){1,2}|[A-Z][a-z]+(?: [A-Z][a-z]++){1,3}(?![\\w-])"

/* Nouns that follow a message's name, and the verbs that send and receive one. In capitals, such a
 * verb is a name itself. */
#define SM_CARRIER                                                                                 \
    "(?i:(?:packet|segment|message|chunk|frame|datagram|pdu|event|command|primitive|call|bit"      \
    "|flag)s?)\\b"
#define SM_SENDS                                                                                   \
    "\\b(?-i:(?![A-Z]{2}))(?i:(?:re)?send(?:s|ing)?|sent|(?:re)?transmit(?:s|ting)?|issu(?:es?|"   \
    "ing)|emits?|elicits?"                                                                         \
    "|generat(?:es?|ing)|forms?|(?:respond|answer|acknowledge|repl(?:y|ie))(?:s|ing)?(?: \\w+ly| " \
    "it)? with)"
#define SM_RECEIVES                                                                                \
    "\\b(?-i:(?![A-Z]{2}))(?i:receiv(?:es?|ed|ing)|gets?|(?:receipt|reception|arrival|receiver) "  \
    "of"                                                                                           \
    "|in response to)"
/* Words that may stand between a verb and the name that is its object. */
#define SM_DETERMINERS                                                                             \
    "(?: (?i:an?|the|its|our|another|any|either|new|own|first|back|out|(?:\\w+-)?valid))*"
#define SM_ENTERS                                                                                  \
    "\\b(?i:(?:re-?)?enter(?:s|ing)?|(?:mov(?:es?|ing)|go(?:es|ing)?|transition(?:s|ing)?"         \
    "|returns?|switch(?:es)?|proceeds?|changes?|advances?|reverts?)(?: \\w+ly| back)? (?:in)?to)"

/* The text without the quotes or emphasis around single words. Free with g_free(). */
char *sm_frames_unquote(SmPhrases *phrases, const char *text);

/* The names that stand where a state or a message would, in order of first use and spelt as in the
 * text. words comes from sm_document_count_words(). The arrays own their strings. */
GPtrArray *sm_frames_find_states(const SmDocument *document, GHashTable *words);
GPtrArray *sm_frames_find_messages(const SmDocument *document, GHashTable *words);
#endif
