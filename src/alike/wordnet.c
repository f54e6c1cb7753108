#include "alike/wordnet.h"
#include <wn.h>

enum {
    COMMON_SENSES = 2, /* with more, "get", "make" and "take" mean nearly anything */
    LONGEST_WORD = 30  /* the library copies words into fixed buffers */
};

/* The library keeps its files and buffers in globals. */
G_LOCK_DEFINE_STATIC(wordnet);

static void add_meaning(GArray *meanings, long offset, int part)
{
    const unsigned meaning = (unsigned)offset * 2 + (part == VERB);
    g_array_append_val(meanings, meaning);
}

static void add_broader(GArray *broader, long offset, int part, char *word)
{
    Synset *synset = read_synset(part, offset, word);
    if (!synset)
        return;
    for (int i = 0; i < synset->ptrcount; i++)
        if (synset->ptrtyp[i] == HYPERPTR)
            add_meaning(broader, synset->ptroff[i], part);
    free_synset(synset);
}

static void add_senses(char *word, int part, const SmSenses *senses)
{
    Index *index = index_lookup(word, part);
    char *base = index ? NULL : morphword(word, part);
    if (base)
        index = index_lookup(base, part);
    if (!index)
        return;
    for (int i = 0; i < MIN(index->off_cnt, COMMON_SENSES); i++)
        add_meaning(senses->meanings, (long)index->offset[i], part);
    add_broader(senses->broader, (long)index->offset[0], part, word);
    free_index(index);
}

bool sm_wordnet_look_up(const char *word, const SmSenses *senses, GError **error)
{
    char copy[LONGEST_WORD + 1];
    const size_t length = g_strlcpy(copy, word, sizeof copy);
    if (length < 3 || length > LONGEST_WORD || strspn(word, G_CSET_a_2_z) < length)
        return true;
    G_LOCK(wordnet);
    const bool is_open = OpenDB || wninit() == 0;
    if (is_open) {
        add_senses(copy, NOUN, senses);
        add_senses(copy, VERB, senses);
    }
    G_UNLOCK(wordnet);
    return is_open || sm_fail(error, SM_ERROR_UNAVAILABLE,
                              "WordNet's database is missing; install wordnet-base");
}
