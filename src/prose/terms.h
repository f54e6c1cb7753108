#ifndef SM_PROSE_TERMS_H
#define SM_PROSE_TERMS_H
#include "prose/document.h"
#include "prose/names.h"

/* The states and messages of a protocol, known only by how its document speaks of them: "enter
 * the X state", "send a Y". */
typedef struct SmTerms SmTerms;

SmTerms *sm_terms_new(const SmDocument *document);
void sm_terms_free(SmTerms *terms);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmTerms, sm_terms_free)

/* The strings last as long as terms. States are spelt as in the text, messages in capitals. */
size_t sm_terms_state_count(const SmTerms *terms);
/* The messages that share a stem with this one, as in P-Request and P-Reply. */
SmNames sm_terms_family(const SmTerms *terms, const char *message);

/* Patterns for what sm_terms_mark() writes. */
#define SM_STATE "§\\d+"
#define SM_MESSAGE "¤\\d+"

/* Nouns that follow a message's name, and the verbs that send and receive one. In capitals, such a
 * verb is a name itself. */
#define SM_CARRIER                                                                                 \
    "(?i:(?:packet|segment|message|chunk|frame|datagram|pdu|event|command|primitive|call|bit"      \
    "|flag)s?)\\b"
#define SM_SENDS                                                                                   \
    "\\b(?-i:(?![A-Z]{2}))(?i:(?:re)?send(?:s|ing)?|sent|(?:re)?transmit(?:s|ting)?|issu(?:es?|"   \
    "ing)|emits?|elicits?"                                                                         \
    "|generat(?:es?|ing)|forms?|(?:respond|answer|repl(?:y|ie))(?:s|ing)?(?: \\w+ly)? with)"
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

/* The text with each name as a mark. Free with g_free(). */
char *sm_terms_mark(SmTerms *terms, const char *text);

/* The messages that a text cites as "Event 4", where the document defines "Event 4: NAME". */
SmNames sm_terms_numbered(const SmTerms *terms, const char *text);

/* The names behind the marks in the first length bytes of a marked text. */
SmNames sm_terms_states_in(const SmTerms *terms, const char *marked, size_t length);
SmNames sm_terms_messages_in(const SmTerms *terms, const char *marked, size_t length);
#endif
