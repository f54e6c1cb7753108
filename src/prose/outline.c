#include "base/limits.h"
#include "prose/steps.h"

#define CONDITION "(?i)^\\W*(?:if|when|whenever|once|upon|on|in response|otherwise|else)\\b"
#define OTHER_OCCASION "(?i)^\\W*(?:otherwise|else|when(?:ever)?|upon|on|in the event)\\b"
#define GOES_ON "(?i)^(?:if|otherwise|else)\\b"
#define BRANCHES "(?i); (?=if|otherwise|else|the )|, (?=otherwise|else)"
#define STATE_HEADING                                                                              \
    "(?i)^(?:(?:state )?" SM_STATE "(?: state)?(?:,| or| and)? ?)+(?:\\(.*\\))?:?$"                \
    "|(?-i)^[A-Z\\d_-]+ STATE\\S*$"

/* What holds at one point of the text. */
typedef struct {
    size_t depth;
    SmNames sources;
    bool any_source;
    SmNames given;    /* triggers that the blocks above set; any one of them */
    SmNames triggers; /* those set since, likewise; both must happen */
    SmNames sent;
    bool under_heading; /* of a state */
    bool is_heading, has_indented;
    bool unfinished; /* the next block of this depth goes on from this one */
} Context;

typedef struct {
    const SmDocument *document;
    SmTerms *terms;
    SmPhrases *phrases;
    GArray *stack; /* of Context: as each block above this one left it */
    const char *initial;
    SmStepFound found;
    void *data;
} Reader;

static void report_triggers(const Reader *reader, const Context *context, SmStep step)
{
    for (size_t g = 0; g < MAX(context->given.count, 1); g++) {
        for (size_t t = 0; t < MAX(context->triggers.count, 1); t++) {
            SmNames received = {0};
            if (context->given.count)
                sm_names_add(&received, context->given.items[g]);
            if (context->triggers.count)
                sm_names_add(&received, context->triggers.items[t]);
            step.received = &received;
            reader->found(reader->data, &step);
        }
    }
}

/* to is NULL for a step that stays where it is. */
static void report(const Reader *reader, const Context *context, const char *to,
                   const SmPassage *sentence)
{
    SmStep step = {.to = to, .sent = &context->sent, .passage = sentence};
    if (context->any_source && to)
        report_triggers(reader, context, step);
    for (size_t i = 0; i < context->sources.count; i++) {
        step.from = context->sources.items[i];
        step.to = to ? to : step.from;
        report_triggers(reader, context, step);
    }
}

static void take_cues(Context *context, const Context *above, const SmCues *cues)
{
    if (sm_names_shared(&cues->sources, &context->sources) < cues->sources.count) {
        context->sent = above->sent; /* what was said of other states no longer holds */
        if (context->sources.count)
            context->triggers = (SmNames){0};
    }
    if (cues->sources.count || cues->any_source) {
        context->sources = cues->sources;
        context->any_source = cues->any_source;
    }
    if (cues->triggers.count)
        context->triggers = cues->triggers;
    if (sm_names_shared(&context->triggers, &context->given))
        context->triggers = (SmNames){0};
    sm_names_add_all(&context->sent, &cues->sent);
}

/* Whether the clause gives a state, a trigger and an answer, and names no state to go to. */
static bool answers_in_place(const SmCues *cues)
{
    return cues->sources.count && cues->triggers.count && cues->sent.count && !cues->targets.count;
}

/* Returns whether the clause answers in place, which is a step unless the block goes on to one. */
static bool read_clause(Reader *reader, Context *context, const Context *above, const char *clause,
                        const SmPassage *sentence)
{
    SmCues cues = sm_cues_find(reader->phrases, reader->terms, clause);
    if (!context->unfinished && sm_phrase_in(reader->phrases, CONDITION, clause))
        context->sent = above->sent;
    if (sm_phrase_in(reader->phrases, OTHER_OCCASION, clause))
        context->triggers = (SmNames){0};
    if (!reader->initial)
        reader->initial = cues.initial.items[0];
    if (sm_phrase_in(reader->phrases, "(?i)\\benters? this state\\b", clause) &&
        above->is_heading) {
        cues.targets = above->sources;
        context->sources = (SmNames){0};
    }
    take_cues(context, above, &cues);
    for (size_t i = 0; i < cues.targets.count; i++)
        report(reader, context, cues.targets.items[i], sentence);
    if (cues.stays && !cues.targets.count)
        report(reader, context, NULL, sentence);
    if (cues.targets.count || cues.stays)
        context->sent = above->sent;
    return answers_in_place(&cues);
}

/* A state's heading holds until the next one. If it has no indented text, it does so for the text
 * of its own depth. */
static bool holds_for(const Context *context, const SmBlock *block, bool is_heading)
{
    if (is_heading && context->under_heading)
        return false;
    return context->depth < block->depth ||
           (context->depth == block->depth && context->is_heading && !context->has_indented);
}

/* Leaves on the stack just the blocks above this one, and sets the two contexts that bear on it:
 * that of the nearest of those, and that of the last block before it at its own depth. */
static void unwind(GArray *stack, const SmBlock *block, bool is_heading, Context *above,
                   Context *sibling)
{
    for (; stack->len; g_array_set_size(stack, stack->len - 1)) {
        Context *top = &g_array_index(stack, Context, stack->len - 1);
        if (holds_for(top, block, is_heading) && stack->len < SM_MAX_NESTING) {
            top->has_indented |= top->depth < block->depth;
            *above = *top;
            return;
        }
        if (top->depth == block->depth)
            *sibling = *top;
    }
}

static Context context_under(const Context *above, size_t depth)
{
    return (Context){.depth = depth,
                     .sources = above->sources,
                     .any_source = above->any_source,
                     .given = above->triggers.count ? above->triggers : above->given,
                     .sent = above->sent,
                     .under_heading = above->under_heading};
}

/* Headings in a row share the text under the last. */
static void read_heading(const Reader *reader, Context *context, const char *marked,
                         const Context *just_before)
{
    const SmNames states = sm_terms_states_in(reader->terms, marked, strlen(marked));
    context->sources = just_before->is_heading ? just_before->sources : (SmNames){0};
    sm_names_add_all(&context->sources, &states);
    context->any_source = false;
    context->is_heading = context->under_heading = true;
}

static void read_sentences(Reader *reader, const SmBlock *block, Context *context,
                           const Context *above)
{
    for (size_t i = block->first; i < block->end; i++) {
        const SmPassage *sentence = sm_document_sentence(reader->document, i);
        g_autofree char *marked = sm_terms_mark(reader->terms, sentence->text);
        g_auto(GStrv) clauses = sm_phrase_split(reader->phrases, BRANCHES, marked);
        const char *next =
            i + 1 < block->end ? sm_document_sentence(reader->document, i + 1)->text : NULL;
        const bool stops = g_str_has_suffix(marked, ".");
        context->unfinished = !stops && block->item;
        const bool complete = stops && (!next || sm_phrase_in(reader->phrases, CONDITION, next));
        for (char **clause = clauses; *clause; clause++)
            if (read_clause(reader, context, above, *clause, sentence) && complete)
                report(reader, context, NULL, sentence);
        context->unfinished |= g_str_has_suffix(marked, ":");
    }
}

static void read_block(Reader *reader, const SmBlock *block)
{
    GArray *stack = reader->stack;
    const char *opening = sm_document_sentence(reader->document, block->first)->text;
    g_autofree char *marked = sm_terms_mark(reader->terms, opening);
    const bool is_heading =
        block->end == block->first + 1 && sm_phrase_in(reader->phrases, STATE_HEADING, marked);
    const Context before =
        stack->len ? g_array_index(stack, Context, stack->len - 1) : (Context){0};
    Context above = {0}, sibling = {0};
    unwind(stack, block, is_heading, &above, &sibling);
    Context context = context_under(&above, block->depth);
    if (is_heading) {
        read_heading(reader, &context, marked, &before);
    } else {
        if (sibling.unfinished)
            context.sent = sibling.sent;
        if (context.under_heading && sm_phrase_in(reader->phrases, GOES_ON, opening))
            context.triggers = sibling.triggers;
        read_sentences(reader, block, &context, &above);
        if (!context.sources.count && !context.given.count && !context.triggers.count)
            context.sent = (SmNames){0}; /* it answers nothing, so it is no part of a step */
    }
    g_array_append_val(stack, context);
}

const char *sm_steps_from_outline(const SmDocument *document, SmTerms *terms, SmStepFound found,
                                  void *data)
{
    g_autoptr(SmPhrases) phrases = sm_phrases_new();
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(Context));
    Reader reader = {document, terms, phrases, stack, NULL, found, data};
    const char *file = NULL;
    for (size_t i = 0; i < document->blocks->len; i++) {
        const SmBlock *block = &g_array_index(document->blocks, SmBlock, i);
        if (block->title || file != sm_document_sentence(document, block->first)->file)
            g_array_set_size(stack, 0);
        file = sm_document_sentence(document, block->first)->file;
        if (!block->title)
            read_block(&reader, block);
    }
    return reader.initial;
}
