/* Writes down what an mbox reader gives, as "[message][message]". A message that is too large is
 * "[!]", and a "?" follows one whose Content-Length went unchecked. */
#ifndef TESTS_MIME_MBOX_TRANSCRIPT_H
#define TESTS_MIME_MBOX_TRANSCRIPT_H

#include "core/str.h"
#include "tests/support/test.h"

#include <encword/mime/mbox.h>

#define POSTMARK "From a@example.org Sat Jan  2 07:45:28 2027\n"

typedef struct transcript {
    ew_str input;
    ew_buf *text; /* NULL to count only */
    size_t count;
    size_t unchecked;
} transcript;

static inline void write_down(const ew_mbox_message *message, void *user)
{
    transcript *const t = user;
    t->count++;
    t->unchecked += message->has_unchecked_length;
    if (!t->text)
        return;
    ew_buf_append(t->text, LITERAL("["));
    ew_buf_append(t->text, message->bytes.data, message->bytes.len);
    ew_buf_append(t->text, "!", message->is_too_large);
    ew_buf_append(t->text, "]?", message->has_unchecked_length ? 2 : 1);
}

static inline size_t read_input_at(uint64_t offset, char *to, size_t len, void *user)
{
    const ew_str input = ((const transcript *)user)->input;
    if (offset >= input.len)
        return 0;
    len = EW_MIN(len, input.len - (size_t)offset);
    memcpy(to, input.data + offset, len);
    return len;
}

/* Feeds the transcript's input in chunks of `step` bytes. */
static inline ew_status transcribe(transcript *t, const ew_mbox_options *options, size_t step)
{
    ew_mbox *mbox;
    ew_status status = ew_mbox_new(options, write_down, t, &mbox, NULL);
    if (status != EW_OK)
        return status;
    for (size_t at = 0; at < t->input.len; at += step)
        ew_mbox_feed(mbox, t->input.data + at, EW_MIN(step, t->input.len - at), NULL);
    status = ew_mbox_finish(mbox, NULL);
    ew_mbox_free(mbox);
    return status;
}

#endif
