#ifndef PROSE_FINDINGS_H
#define PROSE_FINDINGS_H
#include "command.h"
#include "prose/orders.h"
#include "prose/protocol.h"
#include "prose/triples.h"

/* All that `specmine prose` extracts. It owns every member. */
typedef struct {
    SmDocument *document;
    SmVerbs *verbs;
    GHashTable *vocabulary;
    GPtrArray *triples; /* of SmTriple */
    SmClauseCounts clauses;
    GPtrArray *orders; /* of SmOrder */
    SmProtocol *protocol;
} Findings;

void findings_print(const Findings *findings);
json_t *findings_json(const Findings *findings);

extern const Command prose_command;
#endif
