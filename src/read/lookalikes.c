#include "read/lookalikes.h"

static char *skeleton_of(const char *name)
{
    g_autofree char *normal = g_utf8_normalize(name, -1, G_NORMALIZE_ALL_COMPOSE);
    g_autofree char *folded = g_utf8_casefold(normal, -1);
    GString *skeleton = g_string_new(NULL);
    for (const char *c = folded; *c; c++)
        if (*c != ' ' && (*c != '.' || c[1]))
            g_string_append_c(skeleton, *c);
    return g_string_free(skeleton, false);
}

char *sm_lookalikes_note(const SmEvents *events)
{
    enum { MAX_COMPARED_BYTES = 1000 };
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (SmEvent event = 0; event < sm_events_count(events); event++) {
        const char *name = sm_events_name(events, event);
        if (strlen(name) > MAX_COMPARED_BYTES)
            continue;
        g_autofree char *skeleton = skeleton_of(name);
        const char *other = g_hash_table_lookup(seen, skeleton);
        if (other)
            return g_strdup_printf(
                "\"%s\" and \"%s\" count as different events, although they "
                "differ only in letter case, spacing, a full stop or Unicode form",
                other, name);
        g_hash_table_insert(seen, g_steal_pointer(&skeleton), (char *)name);
    }
    return NULL;
}
