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

/* The text with each name as a mark. Free with g_free(). */
char *sm_terms_mark(SmTerms *terms, const char *text);

/* The messages that a text cites as "Event 4", where the document defines "Event 4: NAME". */
SmNames sm_terms_numbered(const SmTerms *terms, const char *text);

/* The names behind the marks in the first length bytes of a marked text. */
SmNames sm_terms_states_in(const SmTerms *terms, const char *marked, size_t length);
SmNames sm_terms_messages_in(const SmTerms *terms, const char *marked, size_t length);
#endif
