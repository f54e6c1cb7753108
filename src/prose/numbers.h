#ifndef SM_PROSE_NUMBERS_H
#define SM_PROSE_NUMBERS_H
#include <glib.h>

/* A table from words, which it copies, to numbers. A word that is not in it has 0. */
static inline GHashTable *sm_numbers_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static inline size_t sm_number_at(GHashTable *table, const char *word)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(table, word));
}

static inline void sm_number_set(GHashTable *table, const char *word, size_t number)
{
    g_hash_table_insert(table, g_strdup(word), GSIZE_TO_POINTER(number));
}
#endif
