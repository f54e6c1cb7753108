#ifndef SM_PROSE_DOCUMENT_H
#define SM_PROSE_DOCUMENT_H
#include "base/json.h"
#include "prose/phrase.h"

/* A longer sentence is left out, as in the paper: it is a list or a table run together. */
enum { SM_MAX_SENTENCE_WORDS = 200, SM_MAX_SENTENCE_BYTES = 4000 };

#define SM_MAX_DOCUMENT_BYTES ((size_t)64 << 20) /* in one file */

/* A sentence or a line, escaped for display. Its strings belong to the document. */
typedef struct {
    const char *text;
    const char *file;
    size_t line; /* where it starts, from 1 */
} SmPassage;

/* A paragraph, a heading, an item of a list, or a part of a Javadoc comment. */
typedef struct {
    size_t depth;       /* its indent: a block lies under the last one that is less deep */
    bool item;          /* it had a bullet */
    bool title;         /* of a numbered section */
    const char *member; /* the method or constructor that it documents, or NULL */
    bool takes_range;   /* that member has parameters for where to start and where to stop */
    size_t first, end;  /* its sentences; there is at least one */
} SmBlock;

/* The text of any number of files. */
typedef struct {
    GArray *sentences;     /* of SmPassage */
    GArray *blocks;        /* of SmBlock */
    GArray *lines;         /* of SmPassage: plain text as laid out, for charts and tables */
    GHashTable *members;   /* the set of all that blocks document */
    size_t long_sentences; /* left out for their length */
    GStringChunk *strings;
} SmDocument;

#define SM_CONSTRUCTOR "<init>" /* the member that stands for any constructor */

SmDocument *sm_document_new(void);
void sm_document_free(SmDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmDocument, sm_document_free)

/* Adds any bytes as a file's text: the Javadoc if its name ends in .java, otherwise plain text,
 * less the page headers and footers of an RFC. */
void sm_document_add(SmDocument *document, const char *file, const char *text);

/* Reads files (NULL-terminated; - is standard input). NULL if one is unreadable or is no text. */
SmDocument *sm_document_load(const char *const *paths, GError **error);

static inline const SmPassage *sm_document_sentence(const SmDocument *document, size_t index)
{
    return &g_array_index(document->sentences, SmPassage, index);
}

/* A word, or a name with hyphens or dots in it: "cell-Id2", "HDR.LEN". */
#define SM_WORD "\\w++(?:[-.]\\w++)*+"

/* Each SM_WORD of the sentences, and how often it occurs, as a table of numbers.h. */
GHashTable *sm_document_count_words(const SmDocument *document);

char *sm_passage_source(const SmPassage *passage); /* "FILE:LINE"; free with g_free() */
json_t *sm_passage_json(const SmPassage *passage); /* {"sentence", "file", "line"} */
#endif
