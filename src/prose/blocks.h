#ifndef SM_PROSE_BLOCKS_H
#define SM_PROSE_BLOCKS_H
#include "prose/document.h"

/* How the reader of each kind of file adds to a document: line by line, a block at a time. */
typedef struct {
    SmDocument *document;
    SmPhrases *phrases;
    const char *file;
    SmBlock block;  /* the one being written; the reader sets its depth, item and member */
    GString *text;  /* its words so far, between single spaces */
    GArray *starts; /* where in text each of its lines starts */
} SmBlockWriter;

SmBlockWriter sm_block_writer(SmDocument *document, const char *file);
void sm_block_writer_clear(SmBlockWriter *writer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SmBlockWriter, sm_block_writer_clear)

/* text must be printable UTF-8. */
void sm_block_add_line(SmBlockWriter *writer, const char *text, size_t line);
/* Cuts the lines so far into sentences, and adds the block if it has any. */
void sm_block_end(SmBlockWriter *writer);
/* Makes the blocks that follow document this member, or none if it is NULL. */
void sm_block_set_member(SmBlockWriter *writer, const char *member);

/* The readers. lines holds a whole file as printable UTF-8, and is NULL-terminated. */
void sm_read_plain_text(SmBlockWriter *writer, char *const *lines);
void sm_read_javadoc(SmBlockWriter *writer, char *const *lines);
#endif
