#ifndef SM_PROSE_STEPS_H
#define SM_PROSE_STEPS_H
#include "prose/cues.h"

/* A transition as one passage states it. Several may state the same one. */
typedef struct {
    const char *from; /* NULL for any state */
    const char *to;
    const SmNames *received, *sent; /* all of each; only valid while the step is reported */
    const SmPassage *passage;
    bool from_chart;
} SmStep;

typedef void (*SmStepFound)(void *data, const SmStep *step);

/* Reads the sentences. Each takes what it leaves unsaid, such as the state that it is about, from
 * the sentences before it and the headings above it. Returns the state that the text calls the
 * initial one, or NULL. */
const char *sm_steps_from_outline(const SmDocument *document, SmTerms *terms, SmStepFound found,
                                  void *data);

/* Reads the charts in which two parties exchange messages, with their states down the sides. */
void sm_steps_from_charts(const SmDocument *document, SmTerms *terms, SmStepFound found,
                          void *data);
#endif
