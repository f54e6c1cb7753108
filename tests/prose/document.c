#include "prose/document.h"
#include "support/support.h"

/* Each sentence as "LINE MEMBER: TEXT", one a line. */
static void assert_sentences(const char *file, const char *text, const char *expected)
{
    g_autoptr(SmDocument) document = sm_document_new();
    sm_document_add(document, file, text);
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t b = 0; b < document->blocks->len; b++) {
        const SmBlock *block = &g_array_index(document->blocks, SmBlock, b);
        for (size_t i = block->first; i < block->end; i++)
            g_string_append_printf(found, "%zu %s: %s\n", sm_document_sentence(document, i)->line,
                                   block->member ? block->member : "-",
                                   sm_document_sentence(document, i)->text);
    }
    cr_assert_str_eq(found->str, expected);
}

Test(prose_document, a_sentence_keeps_the_line_it_starts_on)
{
    assert_sentences("a.txt",
                     "The first sentence is a long one, e.g. this, and so it runs\n"
                     "on.  The second\tone has a name that is broken, the Ring-\n"
                     "Reply.\n\nThird.\n",
                     "1 -: The first sentence is a long one, e.g. this, and so it runs on.\n"
                     "2 -: The second one has a name that is broken, the Ring-Reply.\n"
                     "5 -: Third.\n");
}

Test(prose_document, a_sentence_runs_over_a_page_break)
{
    assert_sentences("rfc.txt",
                     "   A sentence that has not yet come to its end when the page\n\n\n"
                     "Author          Standards Track          [Page 3]\n\f\n"
                     "RFC 0           A Title                  May 2001\n\n\n"
                     "   ends goes on.\n",
                     "1 -: A sentence that has not yet come to its end when the page ends goes "
                     "on.\n");
}

Test(prose_document, drawings_are_no_sentences)
{
    assert_sentences("a.txt", "Before.\n\nSend Ring\n+------+\n| IDLE |\n+------+\n\nAfter.\n",
                     "1 -: Before.\n8 -: After.\n");
}

Test(prose_document, a_heading_names_the_member)
{
    assert_sentences("a.txt", "int read(byte[] into)\n  Reads.\n\n2.1 Other matters\nText.\n",
                     "1 read: int read(byte[] into)\n2 read: Reads.\n4 -: 2.1 Other matters\n"
                     "5 -: Text.\n");
}

Test(prose_document, javadoc_is_read_without_its_markup_and_code)
{
    assert_sentences("Pipe.JAVA",
                     "/** A pipe. */ class Pipe { // /** Not this. */\n"
                     "  String s = \"/** Nor this. */\"; char c = '\"';\n"
                     "  /** Makes one. */ public Pipe() {}\n"
                     "  /**\n"
                     "   * Unlike {@link Pipe#peek(int,\n"
                     "   * int) peeking}, <b>takes</b> {@code n} &lt; 3.\n"
                     "   * <pre>x.take(); y.\n"
                     "   * </pre>\n"
                     "   * @throws Oops if empty\n"
                     "   */\n"
                     "  @Note(text = \"f(\") public <T> T take(int n) {}\n"
                     "  /** A field. */ int size = count();\n}\n",
                     "1 -: A pipe.\n3 <init>: Makes one.\n"
                     "5 take: Unlike peek() , takes n < 3.\n9 take: @throws Oops if empty\n"
                     "12 -: A field.\n");
}

Test(prose_document, control_characters_and_bad_bytes_are_escaped)
{
    assert_sentences("a.txt", "Red\x1b[31m caf\xe9.\r\n", "1 -: Red\\x1b[31m caf\\xe9.\n");
}

Test(prose_document, overlong_sentences_are_counted_and_left_out)
{
    g_autoptr(GString) text = g_string_new("Short. ");
    for (size_t i = 0; i <= SM_MAX_SENTENCE_WORDS; i++)
        g_string_append(text, "word ");
    g_autoptr(SmDocument) document = sm_document_new();
    sm_document_add(document, "a.txt", text->str);
    cr_assert_eq(document->sentences->len, 1);
    cr_assert_eq(document->long_sentences, 1);
}
