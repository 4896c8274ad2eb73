/* What editing and composing promise, for the property tests and the fuzz harnesses. Each check
 * returns the promise that is broken, or NULL. */
#ifndef TESTS_MIME_WRITE_PROMISES_H
#define TESTS_MIME_WRITE_PROMISES_H

#include "core/buf.h"
#include "core/utf8.h"
#include "mime/chars.h"

#include <encword/mime.h>

enum { MAX_SENT_FILES = 5 };

/* What goes into a message. The files are in the order in which they are sent. */
typedef struct letter {
    ew_str draft;
    ew_str text; /* the draft's body */
    ew_file files[MAX_SENT_FILES];
    size_t count;
} letter;

static inline ew_str text_in(const ew_buf *buf)
{
    return buf->data ? ew_buf_text(buf) : EW_STR("");
}

/* The next byte of text, passing over each CR that is part of a line end; or -1. */
static inline int next_of_text(ew_str text, size_t *at)
{
    size_t end = *at;
    while (ew_peek(text, end) == '\r')
        end++;
    if (ew_peek(text, end) == '\n')
        *at = end;
    return *at < text.len ? (unsigned char)text.data[(*at)++] : -1;
}

static inline bool same_but_for_line_ends(ew_str a, ew_str b)
{
    for (size_t in_a = 0, in_b = 0; in_a < a.len || in_b < b.len;)
        if (next_of_text(a, &in_a) != next_of_text(b, &in_b))
            return false;
    return true;
}

static inline bool is_fit_to_send(ew_str message, bool has_crlf)
{
    size_t column = 0;
    for (size_t i = 0; i < message.len; i++) {
        const unsigned char c = (unsigned char)message.data[i];
        if (c == '\n' && (column > 0 && message.data[i - 1] == '\r') != has_crlf)
            return false;
        if (c == 0 || c > 127 || (c == '\r' && ew_peek(message, i + 1) != '\n'))
            return false;
        column = c == '\n' ? 0 : column + 1;
        if (column > 998 && c != '\r')
            return false;
    }
    return column == 0;
}

static inline const char *broken_by_leaf(const ew_part *leaf, const ew_file *sent)
{
    static const ew_mime_decode_options strict = {.flags = EW_MIME_STRICT};
    const bool is_text = sent->role == EW_FILE_HTML;
    EW_SCRATCH(got, char, 256);
    size_t size;
    const char *broken = NULL;
    if (ew_part_size(leaf, &strict, &size, NULL) != EW_OK ||
        (is_text ? ew_part_text(leaf, &strict, &got, NULL) : ew_part_bytes(leaf, &got, NULL)))
        broken = "every body decodes without a defect";
    else if (is_text && !same_but_for_line_ends(
                            text_in(&got), ew_slice_from(sent->bytes, ew_bom_len(sent->bytes))))
        broken = "text comes back";
    else if (!is_text && !ew_str_equal(text_in(&got), sent->bytes))
        broken = "a file comes back byte for byte";
    else if (!is_text && (sent->role == EW_FILE_INLINE) != ew_str_is(leaf->disposition, "inline"))
        broken = "a file keeps its role";
    ew_buf_free(&got);
    return broken;
}

/* Lists the leaves that the message must have, with both kinds of text in the role of HTML. */
static inline size_t expected_leaves(const letter *sent, ew_file leaves[MAX_SENT_FILES + 1])
{
    const bool was_given_html = sent->count > 0 && sent->files[0].role == EW_FILE_HTML;
    const ew_str html = was_given_html ? sent->files[0].bytes : EW_STR("");
    const bool has_html = ew_skip_spaces(html, html.len > 0 ? ew_bom_len(html) : 0) < html.len;
    size_t count = 0;
    if (!has_html || ew_skip_spaces(sent->text, 0) < sent->text.len)
        leaves[count++] = (ew_file){.role = EW_FILE_HTML, .bytes = sent->text};
    for (size_t i = was_given_html && !has_html ? 1 : 0; i < sent->count; i++)
        leaves[count++] = sent->files[i];
    return count;
}

static inline const char *broken_by_message(const letter *sent, ew_str message)
{
    static const ew_mime_decode_options strict = {.flags = EW_MIME_STRICT};
    const char *const feed = memchr(sent->draft.data, '\n', sent->draft.len);
    if (!is_fit_to_send(message, feed && feed > sent->draft.data && feed[-1] == '\r'))
        return "a message is 7-bit, in short lines that end as the draft's do";
    ew_file leaves[MAX_SENT_FILES + 1];
    const size_t count = expected_leaves(sent, leaves);
    size_t found = 0;
    ew_message read = {0};
    const char *broken = NULL;
    if (ew_message_parse(message.data, message.len, &strict, &read, NULL) != EW_OK)
        broken = "the strict reader takes the message";
    for (size_t i = 0; i < read.count && !broken; i++)
        if (!read.parts[i].is_container && found++ < count)
            broken = broken_by_leaf(&read.parts[i], &leaves[found - 1]);
    ew_message_free(&read);
    return broken || found == count ? broken : "there is one part for each thing that was sent";
}

/* Copies all of a message but its fields of this name, and returns how many those are. */
static inline size_t without_fields(ew_str message, ew_str name, ew_buf *rest)
{
    size_t copied = 0;
    size_t count = 0;
    ew_field field;
    for (size_t at = 0; ew_header_next(message.data, message.len, &at, &field);) {
        if (ew_str_alike(field.name, name, true)) {
            ew_put_str(rest, ew_slice(message, copied, at - field.raw.len));
            copied = at;
            count++;
        }
    }
    ew_put_str(rest, ew_slice_from(message, copied));
    return count;
}

/* True if `longer` is `text` with nothing more than one line end put in. */
static inline bool has_only_a_line_end_more(ew_str text, ew_str longer)
{
    size_t at = 0;
    while (at < text.len && at < longer.len && text.data[at] == longer.data[at])
        at++;
    const size_t added = ew_str_has_at(longer, at, "\r\n") ? 2 : 1;
    return ew_peek(longer, at + added - 1) == '\n' &&
           ew_str_equal(ew_slice_from(text, at), ew_slice_from(longer, at + added));
}

/* A message that is left as one line with a stray CR is refused, since its lines seem to end so. */
static inline bool changes_again(ew_str message, const ew_header_change *change)
{
    EW_SCRATCH(again, char, 256);
    ew_error error;
    const bool changes =
        ew_header_edit(message.data, message.len, change, 1, NULL, &again, &error) == EW_OK
            ? !ew_str_equal(text_in(&again), message)
            : strcmp(error.rule, "cr-line-ends") != 0;
    ew_buf_free(&again);
    return changes;
}

static inline const char *broken_by_edit(ew_str before, const ew_header_change *change,
                                         ew_str after)
{
    EW_SCRATCH(old_rest, char, 256);
    EW_SCRATCH(new_rest, char, 256);
    const size_t old_count = without_fields(before, change->name, &old_rest);
    const size_t new_count = without_fields(after, change->name, &new_rest);
    const bool has_text = ew_trim(change->text.data, change->text.len).len > 0;
    const size_t expected[] = {[EW_HEADER_SET] = 1,
                               [EW_HEADER_ADD] = old_count + 1,
                               [EW_HEADER_REMOVE] = 0,
                               [EW_HEADER_PREFIX] = old_count == 0 && has_text ? 1 : old_count};
    const char *broken = NULL;
    if (new_count != expected[change->action])
        broken = "an edit leaves the right number of its fields";
    else if (!ew_str_equal(text_in(&old_rest), text_in(&new_rest)) &&
             !(new_count > old_count &&
               has_only_a_line_end_more(text_in(&old_rest), text_in(&new_rest))))
        broken = "an edit changes no other byte";
    else if (change->action == EW_HEADER_PREFIX && changes_again(after, change))
        broken = "a prefix is not added twice";
    ew_buf_free(&old_rest);
    ew_buf_free(&new_rest);
    return broken;
}

#endif
