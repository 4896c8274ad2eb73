/* The two halves of ew_write_text_plain(). Each leaves `tail` columns after its text. */
#ifndef EW_MIME_WORDS_TEXT_H
#define EW_MIME_WORDS_TEXT_H

#include "mime/words/writer.h"

/* Writes text in which nothing is kept, and which a kept word may precede or follow. */
void ew_write_piece(ew_writer *writer, ew_str text, size_t tail, bool after_word, bool before_word);

void ew_write_keeping_words(ew_writer *writer, ew_str text, size_t tail);

#endif
