/* What is held of a message, and what the caller is given of it. */
#include "core/scan.h"
#include "mime/mbox/mbox.h"
#include "mime/mbox/search.h"

/* True if what the caller wants of the message is over the limit, given that it ends at `end`. */
static bool is_too_large(const ew_mbox *mbox, uint64_t end)
{
    return end - mbox->found.header > mbox->options.max_size;
}

/* The message cannot turn out to end before this place. */
static uint64_t earliest_end(const ew_mbox *mbox)
{
    const uint64_t scanned = EW_MIN(mbox->at, mbox->fed);
    return scanned - EW_MIN(scanned - mbox->found.separator, EW_MBOX_HISTORY);
}

uint64_t ew_mbox_first_needed(const ew_mbox *mbox)
{
    if (mbox->phase == EW_MBOX_AT_START)
        return mbox->at;
    const ew_mbox_found *const found = &mbox->found;
    const uint64_t earliest = earliest_end(mbox);
    const bool has_header = mbox->options.headers_only && mbox->phase == EW_MBOX_IN_BODY;
    const uint64_t counted = has_header ? found->header_end : EW_MAX(earliest, found->header);
    return found->is_set_aside || is_too_large(mbox, counted) ? earliest : found->separator;
}

/* The window's bytes from the message's separator to `end`. */
static ew_str text_until(const ew_mbox *mbox, uint64_t end)
{
    const uint64_t start = mbox->found.separator;
    return ew_slice(ew_mbox_text_from(&mbox->window, start), 0, (size_t)(end - start));
}

void ew_mbox_end_header(ew_mbox *mbox, uint64_t end, uint64_t body)
{
    ew_mbox_found *const found = &mbox->found;
    found->header_end = found->wanted_end = end;
    found->body = body;
    mbox->copy.len = 0;
    if (mbox->options.body_sample == 0 || is_too_large(mbox, end))
        return;
    const ew_str header =
        ew_slice_from(text_until(mbox, end), (size_t)(found->header - found->separator));
    if (ew_ascii_prefix(header) < header.len)
        found->wanted_end = body + mbox->options.body_sample;
}

void ew_mbox_set_header_aside(ew_mbox *mbox)
{
    ew_mbox_found *const found = &mbox->found;
    if (mbox->options.headers_only && !found->is_set_aside &&
        earliest_end(mbox) >= found->wanted_end && !is_too_large(mbox, found->header_end)) {
        ew_put_str(&mbox->copy, text_until(mbox, found->wanted_end));
        found->is_set_aside = true;
    }
}

/* The separator and the header, with any sample of the body. */
static ew_str header_text(const ew_mbox *mbox, uint64_t end)
{
    if (mbox->found.is_set_aside)
        return ew_buf_text(&mbox->copy);
    return text_until(mbox, EW_MIN(end, mbox->found.wanted_end));
}

/* Copies the text without the first ">" of each quoted line from `body` on, and returns the length
 * of the copy. `to` may be the text itself. */
static size_t unquote(char *to, ew_str text, size_t body)
{
    size_t len = 0;
    size_t copied = 0;
    for (size_t from = ew_mbox_find_from(text, body); from < text.len;
         from = ew_mbox_find_from(text, from + 1)) {
        size_t line = from;
        while (text.data[line - 1] == '>')
            line--;
        if (line < from && text.data[line - 1] == '\n') {
            memmove(to + len, text.data + copied, line - copied);
            len += line - copied;
            copied = line + 1;
        }
    }
    memmove(to + len, text.data + copied, text.len - copied);
    return len + text.len - copied;
}

/* The separator and the whole message, unquoted if the caller asked for that. */
static ew_str whole_text(ew_mbox *mbox, uint64_t end)
{
    const ew_mbox_found *const found = &mbox->found;
    const ew_str text = text_until(mbox, end);
    if (!(mbox->options.flags & EW_MBOX_UNQUOTE) || !found->may_be_quoted || found->holds_separator)
        return text;
    /* What is held is the reader's own, and is changed in place so that it is not held twice. */
    const bool is_held = mbox->window.text.data == mbox->held.data;
    char *const to =
        is_held ? mbox->held.data + (text.data - mbox->held.data) : ew_room(&mbox->copy, text.len);
    return to ? (ew_str){to, unquote(to, text, (size_t)(found->body - found->separator))} : text;
}

void ew_mbox_end_message(ew_mbox *mbox, uint64_t end)
{
    const ew_mbox_found *const found = &mbox->found;
    const bool headers_only = mbox->options.headers_only;
    ew_mbox_message message = {.bytes = EW_STR(""),
                               .separator = EW_STR(""),
                               .offset = found->header,
                               .length = end - found->header,
                               .has_next = found->has_next,
                               .is_too_large =
                                   is_too_large(mbox, headers_only ? found->header_end : end),
                               .has_unchecked_length = found->has_unchecked_length};
    if (!message.is_too_large) {
        const ew_str text = headers_only ? header_text(mbox, end) : whole_text(mbox, end);
        const size_t separator_len = (size_t)(found->header - found->separator);
        message.separator = ew_slice(text, 0, separator_len);
        message.bytes = ew_slice_from(text, separator_len);
    }
    if (!mbox->copy.failed)
        mbox->visit(&message, mbox->user);
}
