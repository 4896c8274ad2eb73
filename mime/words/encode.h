/* Writing text into a field body. A Subject passes through three files in turn:
 *
 * 1. encode.c checks the options and the text.
 * 2. text.c divides the text into what stays plain, and runs that must be encoded.
 * 3. writer.c splits each run into encoded-words, and opens and closes them.
 *
 * Where the text's own words are to be kept, kept.c first takes them out of it.
 *
 * The last two write through line.h, which folds. Throughout, `room_after` is the number of
 * columns that must stay free on the last line, for punctuation that the caller will add.
 */
#ifndef EW_MIME_WORDS_ENCODE_H
#define EW_MIME_WORDS_ENCODE_H

#include "mime/clean.h"
#include "mime/words/line.h"

#include <stddef.h>

enum { EW_TEXT_PADDING = 64 };

/* Where text is being written, and how. Failures are left in `status` and in the line's buffer. */
typedef struct ew_word_writer {
    ew_line line;
    const ew_charset *charset;
    ew_mime_encoding encoding;
    ew_mime_context context;
    bool is_padded;   /* EW_TEXT_PADDING bytes can be read past the text */
    bool prefers_q;   /* where the choice is ours */
    ew_status status; /* set if ICU failed */
    /* In a charset other than UTF-8: for each length of the text that was last fitted to a B word,
     * whether so much of it would be padded. No word holds 64 characters. */
    bool needs_padding[64 * EW_UTF8_MAX];
} ew_word_writer;

extern const ew_rule ew_rule_bad_field_name;

/* encode.c: sets up a writer from options, which may be NULL, after checking them. */
ew_status ew_word_writer_begin(ew_word_writer *writer, const ew_mime_encode_options *options,
                               ew_buf *out, ew_error *error);

/* text.c: writes checked text in the writer's context. Of `flags` it heeds EW_MIME_KEEP_WORDS. */
void ew_write_text(ew_word_writer *writer, uint32_t flags, const char *text, size_t len,
                   size_t room_after);
void ew_write_text_plain(ew_word_writer *writer, uint32_t flags, const char *text, size_t len,
                         size_t room_after);

/* text.c: writes text that is not empty, and has no word to keep. A kept word may stand before it,
 * or after it; the text then has exactly the blanks that a reader is to see there. */
void ew_write_passage(ew_word_writer *writer, ew_str text, size_t room_after, bool after_word,
                      bool before_word);

/* kept.c: writes text whose encoded-words stand for what they encode. */
void ew_write_keeping_words(ew_word_writer *writer, ew_str text, size_t room_after);

/* kept.c: words may have held characters that the writer's charset lacks; it then becomes UTF-8. */
void ew_choose_charset_for(ew_word_writer *writer, ew_str decoded);

/* text.c: true if the text can be folded at its blanks so that no line passes the hard limit. */
bool ew_can_be_folded(ew_word_writer *writer, ew_str text, size_t room_after);

/* writer.c: writes all of a run, which the charset has, as adjacent encoded-words. */
void ew_write_words(ew_word_writer *writer, const char *text, size_t len, size_t room_after);

#endif
