/* Plain text: drops the furniture of an RFC's pages, and finds blocks by their layout. */
#include "prose/blocks.h"

enum {
    HEADER_LINES = 4, /* at most, at the top of a page */
    SHORT_LINE = 45,  /* with the next word it would still be shorter: broken on purpose */
    LONG_LINE = 110,  /* wider than any page: the text is not wrapped */
    LEVEL_DEPTH = 8,  /* the indent that one level of "3>" stands for */
};

#define FOOTER "\\[Page \\w+\\]$"
#define DRAWING                                                                                    \
    "[-=]{2}(?:>|&gt;)|(?:<|&lt;)[-=]{2}|<->|\\+--|--\\+|(?:^| )\\|(?: |$)|^ *[-=_*~ ]{4,}$"
/* The first group is the level, where a standard numbers its levels. */
#define BULLET "^ *(?:(\\d) ?(?:>|&gt;)|[-*o•]|#+|\\(?(?:[A-Za-z]\\d?|\\d{1,2})\\)|\\d{1,2}\\.) +"
#define SECTION "^ {0,3}(?:\\d+(?:\\.\\w+)+\\.? +[A-Z]|#+ )"
#define SIGNATURE                                                                                  \
    "^[ #`*]*(?:[\\w.<>\\[\\],*]+ \\*?){0,3}(?:\\w+\\.)*([A-Za-z_]\\w*)\\([^()]*\\)[`*]*"          \
    "(?: throws [\\w., ]+)?(?:;?$|:(?: |$)| +- )"

typedef struct {
    SmBlockWriter *writer;
    const char *previous; /* the block's last line; NULL if the next one must start a block */
    bool hanging;         /* that line had a bullet */
    size_t figure_end;    /* the rows before this one belong to a drawing of boxes */
    size_t run_end;       /* the rows before this one have been searched for boxes */
} Layout;

static size_t indent_of(const char *line)
{
    return strspn(line, " ");
}

static bool ends_with_any(const char *line, const char *marks)
{
    return *line && strchr(marks, line[strlen(line) - 1]);
}

static bool continues_block(const Layout *layout, const char *line)
{
    const char *previous = layout->previous;
    if (!previous)
        return false;
    const size_t indent = indent_of(line), before = indent_of(previous);
    const size_t width = strlen(previous);
    if (width > LONG_LINE && ends_with_any(previous, ".:;"))
        return false;
    const bool broken = width - before + strcspn(line + indent, " ") < SHORT_LINE;
    if (!broken && g_ascii_islower(line[indent]) && !ends_with_any(previous, ".:/"))
        return true; /* in mid-sentence, however ragged the margin */
    if (indent > before)
        return layout->hanging || !(broken || ends_with_any(previous, ".:,"));
    if (indent < before)
        return layout->writer->starts->len == 1 && !broken && !ends_with_any(previous, ".:;");
    return !(broken && g_ascii_isupper(line[indent]) && !ends_with_any(previous, ".,"));
}

/* Starts a block, and returns the line less its bullet. */
static const char *start_block(SmBlockWriter *writer, const char *line, const GMatchInfo *bullet)
{
    sm_block_end(writer);
    writer->block.item = bullet != NULL;
    writer->block.depth = indent_of(line);
    if (!bullet)
        return line;
    int level = -1, end = 0;
    g_match_info_fetch_pos(bullet, 0, NULL, &end);
    if (g_match_info_fetch_pos(bullet, 1, &level, NULL) && level >= 0)
        writer->block.depth = LEVEL_DEPTH * (size_t)g_ascii_digit_value(line[level]);
    else
        writer->block.depth++; /* so that a list lies under the sentence that leads into it */
    return line + end;
}

/* A heading such as "void close()" names the member that the text under it documents. */
static char *heading_member(const Layout *layout, const char *line)
{
    const bool mid_sentence = layout->previous && !ends_with_any(layout->previous, ".:");
    return mid_sentence ? NULL : sm_phrase_first(layout->writer->phrases, SIGNATURE, line);
}

static void lay_out(Layout *layout, const char *line, size_t number)
{
    SmBlockWriter *writer = layout->writer;
    if (number <= layout->figure_end ||
        (strlen(line) < LONG_LINE && sm_phrase_in(writer->phrases, DRAWING, line))) {
        layout->previous = NULL;
        return;
    }
    g_autoptr(GMatchInfo) bullet = sm_phrase_match(writer->phrases, BULLET, line);
    g_autofree char *member = heading_member(layout, line);
    const bool section = sm_phrase_in(writer->phrases, SECTION, line);
    const char *words = line;
    if (bullet || member || section || !continues_block(layout, line))
        words = start_block(writer, line, bullet);
    if (member || section)
        sm_block_set_member(writer, member);
    writer->block.title = section;
    sm_block_add_line(writer, words, number);
    layout->previous = section || (member && ends_with_any(line, ")`*;:")) ? NULL : line;
    layout->hanging = bullet != NULL;
}

static size_t skip_blank(char *const *lines, size_t row)
{
    while (lines[row] && !*lines[row])
        row++;
    return row;
}

/* The first row of text after a footer and the header that follows it. */
static size_t next_page(char *const *lines, size_t footer)
{
    size_t row = skip_blank(lines, footer + 1);
    for (size_t i = 0; i < HEADER_LINES && lines[row] && *lines[row]; i++)
        row++;
    return skip_blank(lines, row);
}

/* The next row to read from this one on: past a page break, if only blank lines lead to one. */
static size_t skip_page_break(Layout *layout, char *const *lines, size_t row)
{
    const size_t text = skip_blank(lines, row);
    if (!lines[text] || !sm_phrase_in(layout->writer->phrases, FOOTER, lines[text])) {
        if (text > row)
            layout->previous = NULL;
        return text;
    }
    if (layout->previous && ends_with_any(layout->previous, ".:"))
        layout->previous = NULL;
    return next_page(lines, text);
}

/* The labels in a drawing of boxes are no sentences, though they may have lines to themselves. */
static void find_figure(Layout *layout, char *const *lines, size_t row)
{
    if (row < layout->run_end)
        return;
    bool boxes = false;
    for (; lines[row] && *lines[row]; row++)
        boxes |= strlen(lines[row]) < LONG_LINE && strstr(lines[row], "--+");
    layout->run_end = row;
    if (boxes)
        layout->figure_end = row;
}

void sm_read_plain_text(SmBlockWriter *writer, char *const *lines)
{
    Layout layout = {.writer = writer};
    SmDocument *document = writer->document;
    for (size_t row = 0; lines[row = skip_page_break(&layout, lines, row)]; row++) {
        const SmPassage line = {g_string_chunk_insert(document->strings, lines[row]), writer->file,
                                row + 1};
        g_array_append_val(document->lines, line);
        find_figure(&layout, lines, row);
        lay_out(&layout, line.text, line.line);
    }
}
