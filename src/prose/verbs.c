#include "prose/verbs.h"
#include "base/text.h"

struct SmVerbs {
    GPtrArray *verbs;  /* of SmVerb */
    GHashTable *forms; /* each to its verb */
    GStringChunk *strings;
};

void sm_verbs_free(SmVerbs *verbs)
{
    if (!verbs)
        return;
    g_ptr_array_unref(verbs->verbs);
    g_hash_table_unref(verbs->forms);
    g_string_chunk_free(verbs->strings);
    g_free(verbs);
}

/* A stemmer would also take nouns such as "completion" and "definition" for verbs. Some of the
 * forms made here are not English, and so never looked up. */
static void add_forms(SmVerbs *verbs, const char *word, SmVerb *verb)
{
    const int length = (int)strlen(word);
    const char last = word[length - 1];
    g_autofree char *doubled = g_strdup_printf("%s%c", word, last);
    g_autofree char *stem = g_strdup_printf("%.*s%s", length - (last == 'e' || last == 'y'), word,
                                            last == 'y' ? "i" : "");
    const char *const forms[][2] = {{word, ""},    {word, "s"},     {stem, "es"},
                                    {stem, "ed"},  {word, "ed"},    {word, "ing"},
                                    {stem, "ing"}, {doubled, "ed"}, {doubled, "ing"}};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        g_hash_table_insert(verbs->forms, g_strconcat(forms[i][0], forms[i][1], NULL), verb);
}

static bool add_line(SmVerbs *verbs, const char *line, const char *file, size_t number,
                     GError **error)
{
    g_autofree char *spaced = g_strdelimit(g_strndup(line, strcspn(line, "#\r")), "\t", ' ');
    g_autofree char *escaped = sm_text_escape(spaced, strlen(spaced));
    g_autofree char *text = g_utf8_strdown(escaped, -1);
    char *rest = NULL;
    const char *property = strtok_r(text, " ", &rest);
    if (!property)
        return true;
    const char *word = strtok_r(NULL, " ", &rest);
    if (!word)
        return sm_fail_at(error, file, number, "a verb must follow the property \"%s\"", property);
    const SmVerb *known = sm_verbs_find(verbs, word);
    if (known)
        return sm_fail_at(error, file, number, "\"%s\" already signals %s", word, known->property);
    SmVerb *verb = g_new(SmVerb, 1);
    *verb = (SmVerb){g_string_chunk_insert(verbs->strings, word),
                     g_string_chunk_insert(verbs->strings, property)};
    g_ptr_array_add(verbs->verbs, verb);
    for (; word; word = strtok_r(NULL, " ", &rest))
        add_forms(verbs, word, verb);
    return true;
}

SmVerbs *sm_verbs_parse(const char *text, const char *file, GError **error)
{
    g_autoptr(SmVerbs) verbs = g_new(SmVerbs, 1);
    *verbs = (SmVerbs){g_ptr_array_new_with_free_func(g_free),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_string_chunk_new(256)};
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (size_t i = 0; lines[i]; i++)
        if (!add_line(verbs, lines[i], file, i + 1, error))
            return NULL;
    return g_steal_pointer(&verbs);
}

const SmVerb *sm_verbs_find(const SmVerbs *verbs, const char *word)
{
    g_autofree char *folded = g_ascii_strdown(word, -1);
    return g_hash_table_lookup(verbs->forms, folded);
}
