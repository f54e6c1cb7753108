#include "prose/document.h"
#include "base/text.h"
#include "prose/blocks.h"
#include "prose/numbers.h"
#include "read/input.h"

enum { TAB_WIDTH = 8 };

SmDocument *sm_document_new(void)
{
    SmDocument *document = g_new0(SmDocument, 1);
    document->sentences = g_array_new(false, false, sizeof(SmPassage));
    document->blocks = g_array_new(false, false, sizeof(SmBlock));
    document->lines = g_array_new(false, false, sizeof(SmPassage));
    document->members = g_hash_table_new(g_str_hash, g_str_equal);
    document->strings = g_string_chunk_new(1 << 16);
    return document;
}

void sm_document_free(SmDocument *document)
{
    if (!document)
        return;
    g_array_unref(document->sentences);
    g_array_unref(document->blocks);
    g_array_unref(document->lines);
    g_hash_table_unref(document->members);
    g_string_chunk_free(document->strings);
    g_free(document);
}

/* The line with tabs and no-break spaces as spaces, and without form feeds or trailing space. */
static char *printable_line(const char *bytes, size_t length)
{
    g_autoptr(GString) line = g_string_sized_new(length);
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '\t') {
            g_string_append_printf(line, "%*s", (int)(TAB_WIDTH - line->len % TAB_WIDTH), "");
        } else if (bytes[i] == '\xc2' && bytes[i + 1] == '\xa0') {
            g_string_append_c(line, ' ');
            i++;
        } else if (bytes[i] != '\f' && bytes[i] != '\r') {
            g_string_append_c(line, bytes[i]);
        }
    }
    return g_strchomp(sm_text_escape(line->str, line->len));
}

static char **printable_lines(const char *text)
{
    GPtrArray *lines = g_ptr_array_new();
    while (*text) {
        const size_t length = strcspn(text, "\n");
        g_ptr_array_add(lines, printable_line(text, length));
        text += length + (text[length] == '\n');
    }
    g_ptr_array_add(lines, NULL);
    return (char **)g_ptr_array_free(lines, false);
}

void sm_document_add(SmDocument *document, const char *file, const char *text)
{
    g_autofree char *name = sm_text_escape(file, strlen(file));
    g_auto(GStrv) lines = printable_lines(text);
    g_auto(SmBlockWriter) writer = sm_block_writer(document, name);
    if (sm_path_has_extension(file, "java"))
        sm_read_javadoc(&writer, lines);
    else
        sm_read_plain_text(&writer, lines);
    sm_block_end(&writer);
}

static bool add_file(SmDocument *document, const char *path, GError **error)
{
    g_autoptr(SmInput) input = sm_input_open(path, NULL, error);
    if (!input)
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    for (SmSpan line; sm_input_line(input, &line);) {
        if (strlen(line.text) < line.length)
            return sm_input_fail(input, error, "a NUL byte: this is not text");
        if (text->len + line.length > SM_MAX_DOCUMENT_BYTES)
            return sm_input_refuse(input, error, SM_MAX_DOCUMENT_BYTES, "bytes of text in a file");
        g_string_append_c(g_string_append(text, line.text), '\n');
    }
    if (!sm_input_finish(input, error))
        return false;
    sm_document_add(document, sm_input_name(input), text->str);
    return true;
}

SmDocument *sm_document_load(const char *const *paths, GError **error)
{
    g_autoptr(SmDocument) document = sm_document_new();
    for (; *paths; paths++)
        if (!add_file(document, *paths, error))
            return NULL;
    return g_steal_pointer(&document);
}

GHashTable *sm_document_count_words(const SmDocument *document)
{
    g_autoptr(SmPhrases) phrases = sm_phrases_new();
    GHashTable *counts = sm_numbers_new();
    for (size_t i = 0; i < document->sentences->len; i++) {
        const char *text = sm_document_sentence(document, i)->text;
        g_autoptr(GPtrArray) words = sm_phrase_all(phrases, "(" SM_WORD ")", text);
        for (size_t k = 0; k < words->len; k++)
            sm_number_set(counts, words->pdata[k], sm_number_at(counts, words->pdata[k]) + 1);
    }
    return counts;
}

char *sm_passage_source(const SmPassage *passage)
{
    return g_strdup_printf("%s:%zu", passage->file, passage->line);
}

json_t *sm_passage_json(const SmPassage *passage)
{
    return json_pack("{ss ss so}", "sentence", passage->text + strspn(passage->text, " "), "file",
                     passage->file, "line", sm_json_size(passage->line));
}
