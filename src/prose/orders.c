/* A sentence states an order when a word of time joins two clauses that both speak of calls, and
 * the main one obliges, forbids or promises something. */
#include "prose/orders.h"
#include "prose/mentions.h"
#include "prose/order_wording.h"
#include "prose/timing.h"

/* In a longer sentence, two verbs that happen to be names of methods are no sign of an order. */
enum { PLAIN_SENTENCE = 110 };

typedef struct {
    SmMentionReader mentions;
    const SmBlock *block;
    const SmPassage *sentence;
    GPtrArray *orders;
} Reader;

static void order_free(void *data)
{
    SmOrder *order = data;
    g_strfreev(order->arms);
    g_strfreev(order->bans);
    g_strfreev(order->releases);
    g_strfreev(order->spared);
    g_free(order);
}

static bool says(const Reader *reader, const char *pattern, const char *text)
{
    return sm_phrase_in(reader->mentions.phrases, pattern, text);
}

static char **list_of(const SmMentions *mentions)
{
    return mentions ? g_strdupv((char **)mentions->calls.items) : g_new0(char *, 1);
}

static SmMentions just(const char *call)
{
    return (SmMentions){.calls = {{call}, 1}};
}

/* NULL for arms stands for the start, and for bans the end. */
static SmOrder *add_order(const Reader *reader, const SmMentions *arms, const SmMentions *bans,
                          const SmMentions *releases)
{
    if (arms && sm_names_have(&arms->calls, SM_CONSTRUCTOR))
        arms = NULL; /* not all traces show it */
    const SmOrder order = {.armed_at_start = !arms,
                           .bans_end = !bans,
                           .guessed = releases && releases->calls.count && releases->guessed,
                           .arms = list_of(arms),
                           .bans = list_of(bans),
                           .releases = list_of(releases),
                           .spared = bans ? g_strdupv((char **)bans->spared.items) : list_of(NULL),
                           .member = reader->block->member,
                           .sentence = reader->sentence};
    SmOrder *kept = g_memdup2(&order, sizeof order);
    g_ptr_array_add(reader->orders, kept);
    return kept;
}

/* After arms, never bans until what is needed. "a and b" are both needed, so each gets an order. */
static void add_need(const Reader *reader, const SmMentions *arms, const SmMentions *bans,
                     const SmMentions *needed)
{
    if (sm_names_have(&needed->calls, SM_ANY_CALL) ||
        sm_names_shared(&(bans ? bans : arms)->calls, &needed->calls))
        return;
    if (!needed->each)
        add_order(reader, arms, bans, needed);
    for (size_t i = 0; needed->each && i < needed->calls.count; i++) {
        const SmMentions one = just(needed->calls.items[i]);
        add_order(reader, arms, bans, &one);
    }
}

static void add_ban(const Reader *reader, const SmMentions *after, const SmMentions *banned,
                    const char *limit)
{
    const SmMentions until = limit ? sm_mentions_in(&reader->mentions, limit) : (SmMentions){0};
    /* A ban that ends with something other than a call would read as one that never ends. */
    if (!sm_names_have(&after->calls, SM_ANY_CALL) && (!limit || until.calls.count))
        add_order(reader, after, banned, &until);
}

/* What holds after a call: "it is empty" bans an answer of the observer that tells. */
static bool add_consequence(const Reader *reader, const SmMentions *after, const char *main)
{
    static const struct {
        const char *pattern, *banned;
        bool next_only, per_argument;
    } consequences[] = {
        {"(?i)\\b(?:will be|is) empty\\W*$", "isEmpty:FALSE", true, false},
        {"(?i)\\b(?:will not be|is not|is no longer) empty\\W*$", "isEmpty:TRUE", true, false},
        {"(?i)\\bwill (?:not contain|contain no) (?:the )?element", "contains:TRUE", true, true},
        {"(?i)\\b(?:should|must) (?:not|never) (?:be )?(?:modif|chang)", "modify", false, true},
        {"(?i)\\b(?:should|must) (?:not|never) (?:be )?access", "access", false, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(consequences); i++) {
        if (!says(reader, consequences[i].pattern, main))
            continue;
        const SmMentions banned = just(consequences[i].banned);
        SmOrder *order = add_order(reader, after, &banned, NULL);
        order->next_only = consequences[i].next_only;
        order->per_argument = consequences[i].per_argument;
        return true;
    }
    return false;
}

static void read_forbidding(const Reader *reader, const SmTiming *clauses, const SmMentions *main,
                            const SmMentions *other)
{
    const bool negated = says(reader, NEGATED, clauses->dependent);
    const bool repeated = says(reader, REPEATED, clauses->main);
    const bool directly = says(reader, "(?i)\\b(?:immediately|directly|right)\\W*$", clauses->main);
    if (directly && clauses->relation == SM_AFTER)
        add_order(reader, other, main, NULL)->next_only = true;
    else if (directly)
        add_order(reader, main, other, NULL)->next_only = true;
    else if (clauses->relation == SM_AFTER || (clauses->relation == SM_IF && !negated))
        add_ban(reader, other, main, clauses->limit);
    else if (clauses->relation == SM_FOLLOWED)
        add_ban(reader, main, other, clauses->limit);
    else if (clauses->relation != SM_PRECEDED)
        add_need(reader, repeated ? main : NULL, main, other);
}

static void read_obliging(const Reader *reader, const SmTiming *clauses, const SmMentions *main,
                          const SmMentions *other)
{
    const SmTimeWord relation = clauses->relation;
    if (!main->guessed &&
        says(reader, "(?i)\\bbe (?!\\w+ed\\b|set|made|done|run|sent)\\w", clauses->main) &&
        !says(reader, "(?i)\\b(?:call|invok)", clauses->main))
        return; /* "must be less than size()" obliges no one to call it */
    if (relation == SM_BEFORE)
        add_need(reader, NULL, other, main);
    else if (relation == SM_FOLLOWED)
        add_need(reader, main, NULL, other);
    else if (relation == SM_PRECEDED || (relation == SM_AFTER && !clauses->fronted &&
                                         !sm_names_have(&other->calls, SM_ANY_CALL)))
        add_need(reader, NULL, main, other);
    else if ((relation == SM_AFTER || relation == SM_IF) &&
             !says(reader, NEGATED, clauses->dependent))
        add_need(reader, other, NULL, main);
}

/* "Must be sorted, as by sort()" names one way to meet a condition. If the condition is on a range
 * or on a given ordering, that call is neither needed nor enough. */
static bool is_about_values(const Reader *reader, const char *main)
{
    return says(reader, "(?i)\\bas by\\b", main) &&
           (reader->block->takes_range || says(reader, "(?i)\\b(?:according to|range)\\b", main));
}

static SmMentions dependent_calls(const Reader *reader, const SmTiming *clauses)
{
    const SmMentions calls = sm_mentions_in(&reader->mentions, clauses->dependent);
    return calls.calls.count || !says(reader, "(?i)\\b(?:call(?:ed)?|invoked?)\\b", clauses->main)
               ? calls
               : sm_mentions_guess(&reader->mentions, clauses->dependent);
}

static void read_clauses(const Reader *reader, const SmTiming *clauses)
{
    const SmMentions other = dependent_calls(reader, clauses);
    if (!other.calls.count || is_about_values(reader, clauses->main) ||
        (clauses->relation == SM_AFTER && add_consequence(reader, &other, clauses->main)))
        return;
    const SmMentions main = sm_mentions_in(&reader->mentions, clauses->main);
    if (!main.calls.count ||
        (main.guessed && other.guessed && strlen(reader->sentence->text) > PLAIN_SENTENCE))
        return;
    const bool waits = clauses->relation == SM_AFTER || clauses->relation == SM_IF;
    if (waits && says(reader, ONLY, clauses->main))
        add_need(reader, NULL, &main, &other);
    else if (says(reader, FORBIDS, clauses->main) ||
             (says(reader, FAILS, clauses->main) && !says(reader, NEGATED, clauses->main)))
        read_forbidding(reader, clauses, &main, &other);
    else if (says(reader, OBLIGES, clauses->main) && !says(reader, NEGATED, clauses->main))
        read_obliging(reader, clauses, &main, &other);
}

/* "Throws if a, if b or c": each condition stands for itself, and most are not about calls. */
static void read_conditions(const Reader *reader, const SmTiming *clauses)
{
    SmPhrases *phrases = reader->mentions.phrases;
    g_auto(GStrv) conditions = sm_phrase_split(phrases, ALTERNATIVES, clauses->dependent);
    for (char **condition = conditions; *condition; condition++) {
        g_autofree char *plain =
            sm_phrase_replace(phrases, "(?i).*\\b(?:called|invoked) on an? (\\w+ed) [\\w ]+\\W*$",
                              *condition, "is \\1");
        g_auto(SmTiming) inner = {0};
        SmTiming one = {clauses->relation, clauses->fronted, clauses->main, plain, clauses->limit};
        if (says(reader, "(?i)\\b(?:called|invoked) (?:before|after|without) ", plain) &&
            says(reader, FAILS, clauses->main) && sm_timing_cut(phrases, plain, &inner))
            one = (SmTiming){inner.relation, false, clauses->main, inner.dependent, inner.limit};
        else if (!says(reader, HAS_HAPPENED, plain) || says(reader, "^\\W*this method is", plain))
            continue;
        read_clauses(reader, &one);
    }
}

/* Orders that need no word of time. */
static void read_idioms(const Reader *reader, const char *text)
{
    g_autoptr(GMatchInfo) match = sm_phrase_match(reader->mentions.phrases, IDIOMS, text);
    if (!match)
        return;
    const SmMentions member = just(reader->mentions.member), any = just(SM_ANY_CALL);
    g_autofree char *words = g_match_info_fetch_named(match, "subject");
    g_autofree char *per = g_match_info_fetch_named(match, "per");
    const SmMentions subject = sm_mentions_in(&reader->mentions, words);
    const bool is_other = reader->block->member && !sm_names_shared(&subject.calls, &member.calls);
    if (!subject.calls.count || subject.guessed)
        return;
    if (says(reader, "(?i)^\\W*(?:any |all )?(?:subsequent|further|later)", words))
        add_ban(reader, &member, &subject, NULL);
    else if (says(reader, "(?i)\\b(?:once|twice)\\b", text))
        add_ban(reader, &subject, &subject, per && *per ? per : NULL);
    else
        add_need(reader, NULL, is_other ? &member : &any, &subject);
}

static void read_sentence(const Reader *reader)
{
    SmPhrases *phrases = reader->mentions.phrases;
    if (says(reader, PURPOSE, reader->sentence->text))
        return;
    g_autofree char *bare =
        sm_phrase_replace(phrases, "(?<=\\w)\\((?!e?s\\))[^()]*\\)", reader->sentence->text, "()");
    /* Of two names in a row, the first is a link and the second its label. */
    g_autofree char *text =
        sm_phrase_replace(phrases, "\\b\\w+(?:_\\d+|\\(\\)) (?=[a-z]+[A-Z])", bare, "");
    g_auto(GStrv) statements = sm_phrase_split(phrases, "; |: (?=[a-z])", text);
    for (char **statement = statements; *statement; statement++) {
        g_auto(SmTiming) clauses = {0};
        if (!sm_timing_cut(phrases, *statement, &clauses))
            read_idioms(reader, *statement);
        else if (clauses.relation == SM_IF || clauses.relation == SM_UNLESS)
            read_conditions(reader, &clauses);
        else
            read_clauses(reader, &clauses);
    }
}

static GHashTable *known_methods(const SmDocument *document, const SmEvents *known)
{
    GHashTable *methods = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter members;
    g_hash_table_iter_init(&members, document->members);
    for (void *member; g_hash_table_iter_next(&members, &member, NULL);)
        g_hash_table_add(methods, g_strdup(member));
    g_autoptr(GPtrArray) traced = known ? sm_methods_of(known) : g_ptr_array_new();
    for (size_t i = 0; i < traced->len; i++)
        g_hash_table_add(methods, g_strdup(traced->pdata[i]));
    return methods;
}

GPtrArray *sm_orders_extract(const SmDocument *document, const SmEvents *known)
{
    g_autoptr(SmPhrases) phrases = sm_phrases_new();
    g_autoptr(GHashTable) methods = known_methods(document, known);
    g_autoptr(GStringChunk) names = g_string_chunk_new(256);
    Reader reader = {.mentions = {phrases, methods, names, NULL},
                     .orders = g_ptr_array_new_with_free_func(order_free)};
    for (size_t b = 0; b < document->blocks->len; b++) {
        reader.block = &g_array_index(document->blocks, SmBlock, b);
        reader.mentions.member = reader.block->member ? reader.block->member : SM_UNNAMED_CALL;
        for (size_t i = reader.block->first; i < reader.block->end; i++) {
            reader.sentence = sm_document_sentence(document, i);
            read_sentence(&reader);
        }
    }
    return reader.orders;
}
