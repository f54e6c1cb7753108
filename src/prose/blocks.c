#include "prose/blocks.h"

typedef struct {
    size_t offset, line;
} LineStart;

SmBlockWriter sm_block_writer(SmDocument *document, const char *file)
{
    return (SmBlockWriter){.document = document,
                           .phrases = sm_phrases_new(),
                           .file = g_string_chunk_insert(document->strings, file),
                           .text = g_string_new(NULL),
                           .starts = g_array_new(false, false, sizeof(LineStart))};
}

void sm_block_writer_clear(SmBlockWriter *writer)
{
    sm_phrases_free(writer->phrases);
    g_string_free(writer->text, true);
    g_array_unref(writer->starts);
}

void sm_block_set_member(SmBlockWriter *writer, const char *member)
{
    SmDocument *document = writer->document;
    char *kept = member ? g_string_chunk_insert_const(document->strings, member) : NULL;
    if (kept)
        g_hash_table_add(document->members, kept);
    writer->block.member = kept;
}

static bool ends_within_name(const GString *text)
{
    return text->len >= 2 && strchr("-_", text->str[text->len - 1]) &&
           g_ascii_isalnum(text->str[text->len - 2]);
}

void sm_block_add_line(SmBlockWriter *writer, const char *text, size_t line)
{
    GString *words = writer->text;
    text += strspn(text, " ");
    if (!*text)
        return;
    if (words->len && !ends_within_name(words))
        g_string_append_c(words, ' ');
    const LineStart start = {words->len, line};
    g_array_append_val(writer->starts, start);
    for (const char *c = text; *c; c++)
        if (*c != ' ' || (c[1] != ' ' && c[1]))
            g_string_append_c(words, *c);
}

static bool is_abbreviation(const char *word, size_t length)
{
    static const char *const known[] = {"e.g.", "i.e.", "cf.", "vs.", "resp.", "fig.", "al."};
    for (; length && *word == '('; length--)
        word++;
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (strlen(known[i]) == length && g_ascii_strncasecmp(word, known[i], length) == 0)
            return true;
    return false;
}

static bool ends_sentence(const char *word, size_t length)
{
    size_t last = length - 1;
    while (last > 0 && strchr(")\"'", word[last]))
        last--;
    return strchr(".!?", word[last]) && !is_abbreviation(word, length);
}

/* The length of the first sentence. A list that was run into one line, "a) ...; b) ...", counts
 * as a sentence for each item. */
static size_t sentence_length(const char *text, size_t *words)
{
    const char *word = text;
    for (*words = 1;; ++*words) {
        const size_t length = strcspn(word, " ");
        const char *after = word + length;
        if (!*after || ends_sentence(word, length) ||
            (strchr(";:", after[-1]) && g_ascii_islower(after[1]) && after[2] == ')'))
            return (size_t)(after - text);
        word = after + 1;
    }
}

static void add_sentences(SmBlockWriter *writer)
{
    SmDocument *document = writer->document;
    const LineStart *starts = &g_array_index(writer->starts, LineStart, 0);
    size_t row = 0, words = 0;
    for (size_t at = 0, length; at < writer->text->len; at += length + 1) {
        const char *text = writer->text->str + at;
        length = sentence_length(text, &words);
        while (row + 1 < writer->starts->len && starts[row + 1].offset <= at)
            row++;
        if (words > SM_MAX_SENTENCE_WORDS || length > SM_MAX_SENTENCE_BYTES) {
            document->long_sentences++;
            continue;
        }
        const SmPassage sentence = {
            g_string_chunk_insert_len(document->strings, text, (gssize)length), writer->file,
            starts[row].line};
        g_array_append_val(document->sentences, sentence);
    }
}

void sm_block_end(SmBlockWriter *writer)
{
    if (!writer->text->len)
        return;
    writer->block.first = writer->document->sentences->len;
    add_sentences(writer);
    writer->block.end = writer->document->sentences->len;
    if (writer->block.end > writer->block.first)
        g_array_append_val(writer->document->blocks, writer->block);
    g_string_truncate(writer->text, 0);
    g_array_set_size(writer->starts, 0);
}
