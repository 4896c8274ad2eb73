/* Finding where messages start and end. Each step either decides something from the bytes at hand,
 * or returns false and is tried again when more have come. A step decides only what more bytes
 * could not change, which is why the chunks make no difference. */
#include "core/utf8.h"
#include "mime/chars.h"
#include "mime/mbox/mbox.h"
#include "mime/mbox/search.h"
#include "mime/mbox/separator.h"

typedef enum verdict { NO, YES, UNDECIDED } verdict;

enum {
    BOM_LEN = 3,
    CRLF_LEN = 2,
    LENGTH_FIELD_ROOM = 80 /* a Content-Length field is read from this many bytes */
};

/* The length of the empty line that `text` starts with, or 0. */
static size_t empty_line_len(ew_str text)
{
    const size_t feed = ew_skip_byte(text, 0, '\r');
    return ew_peek(text, feed) == '\n' ? feed + 1 : 0;
}

/* Judges the line at `line`, and sets `*len` to its length as a separator, or 0. */
static verdict judge_separator(const ew_mbox_window *window, uint64_t line, size_t *len)
{
    const ew_str text = ew_mbox_text_from(window, line);
    *len = ew_mbox_separator_len(text);
    if (*len > 0)
        return YES;
    const bool lacks_from = text.len >= BOM_LEN + EW_MBOX_FROM_LEN &&
                            !ew_str_has_at(text, ew_bom_len(text), EW_MBOX_FROM);
    return lacks_from || window->is_last || text.len >= EW_MBOX_SEPARATOR_ROOM ? NO : UNDECIDED;
}

static void begin_message(ew_mbox *mbox, uint64_t separator, size_t separator_len)
{
    mbox->found = (ew_mbox_found){.separator = separator, .header = separator + separator_len};
    mbox->phase = EW_MBOX_IN_HEADER;
    /* The search for notable lines starts at the LF that ends the separator. */
    mbox->at = separator_len > 0 ? mbox->found.header - 1 : separator;
}

/* Passes what people leave at the top of a file, and sees whether a separator comes next. */
static bool scan_start(ew_mbox *mbox)
{
    const ew_str text = ew_mbox_text_from(&mbox->window, mbox->at);
    const size_t bom_len = ew_bom_len(text);
    const size_t empty_len = empty_line_len(ew_slice_from(text, bom_len));
    if (empty_len > 0) {
        mbox->at += bom_len + empty_len;
        return true;
    }
    size_t len;
    if (text.len == bom_len || judge_separator(&mbox->window, mbox->at, &len) == UNDECIDED)
        return false;
    mbox->has_separators = len > 0;
    begin_message(mbox, mbox->at, len);
    return true;
}

/* Takes the value of the field that `text` starts with, if that is a Content-Length with a number.
 * The digits that a number of 64 bits cannot hold are past the end of any input. */
static void read_content_length(ew_mbox_found *found, ew_str text)
{
    enum { MOST_DIGITS = 18 };
    const ew_str name = EW_STR("content-length");
    text.len = EW_MIN(text.len, (size_t)LENGTH_FIELD_ROOM);
    if (text.len <= name.len || ew_lower((unsigned char)text.data[name.len - 1]) != 'h' ||
        !ew_str_starts_with(text, name, true))
        return;
    const size_t colon = ew_skip_class(text.data, name.len, text.len, EW_CHAR_BLANK);
    if (ew_peek(text, colon) != ':')
        return;
    size_t at = ew_skip_folding_space(text.data, text.len, colon + 1);
    const size_t end = ew_skip_digits(text, at);
    const size_t line_end = ew_skip_class(text.data, end, text.len, EW_CHAR_BLANK);
    if (end == at || end - at > MOST_DIGITS || empty_line_len(ew_slice_from(text, line_end)) == 0)
        return;
    found->has_content_length = true;
    for (found->content_length = 0; at < end; at++)
        found->content_length = found->content_length * 10 + (unsigned)(text.data[at] - '0');
}

/* Goes to the next line of a header that matters. A separator ends a header too. */
static bool scan_header(ew_mbox *mbox)
{
    const ew_mbox_window *const window = &mbox->window;
    const size_t index = (size_t)(mbox->at - window->start);
    const uint64_t line = window->start + ew_mbox_find_notable_line(window->text, index);
    const ew_str text = ew_mbox_text_from(window, line);
    if (text.len == 0 && window->is_last) {
        ew_mbox_end_header(mbox, line, line);
        ew_mbox_end_message(mbox, line);
        return false;
    }
    mbox->at = EW_MAX(mbox->at + 1, line) - 1; /* the LF before the line, or the last byte */
    const size_t empty_len = empty_line_len(text);
    if (empty_len > 0) {
        mbox->phase = EW_MBOX_IN_BODY;
        mbox->at = line + empty_len;
        ew_mbox_end_header(mbox, line, mbox->at);
        return true;
    }
    size_t len = 0;
    if ((text.len < LENGTH_FIELD_ROOM && !window->is_last) ||
        (mbox->has_separators && judge_separator(window, line, &len) == UNDECIDED))
        return false;
    if (len > 0) {
        mbox->found.has_next = true;
        ew_mbox_end_header(mbox, line, line);
        ew_mbox_end_message(mbox, line);
        begin_message(mbox, line, len);
    } else {
        read_content_length(&mbox->found, text);
        mbox->at = line;
    }
    return true;
}

static uint64_t declared_end(const ew_mbox_found *found)
{
    return found->body + found->content_length;
}

/* Judges whether a separator or the end stands at `place`, or one empty line before either. The
 * window must start before `place`. */
static verdict judge_landing(const ew_mbox_window *window, uint64_t place)
{
    const uint64_t end = ew_mbox_window_end(window);
    if (place > end)
        return window->is_last ? NO : UNDECIDED;
    const uint64_t line = place + empty_line_len(ew_mbox_text_from(window, place));
    if (line == end && window->is_last)
        return YES;
    size_t len;
    const verdict is_separator = judge_separator(window, line, &len);
    const bool starts_line = ew_mbox_text_from(window, line - 1).data[0] == '\n';
    return is_separator == YES && !starts_line ? NO : is_separator;
}

/* The same for a place that the window does not reach, through the caller's `read_at`. */
static verdict judge_distant_landing(const ew_mbox *mbox, uint64_t place)
{
    char block[1 + CRLF_LEN + EW_MBOX_SEPARATOR_ROOM];
    const size_t len = mbox->options.read_at(place - 1, block, sizeof block, mbox->user);
    return judge_landing(&(ew_mbox_window){{block, len}, place - 1, len < sizeof block}, place);
}

/* Judges whether the separator at `line` is only text, because a Content-Length that is right takes
 * it in. One that is wrong is forgotten, or a sender could hide the messages that follow. */
static verdict judge_content_length(ew_mbox *mbox, uint64_t line)
{
    ew_mbox_found *const found = &mbox->found;
    if (!found->has_content_length || declared_end(found) <= line)
        return NO;
    ew_mbox_window ahead = {ew_mbox_text_from(&mbox->window, line), line, mbox->window.is_last};
    const bool is_cut = ahead.text.len > EW_MBOX_MAX_LOOKAHEAD;
    if (is_cut)
        ahead = (ew_mbox_window){ew_slice(ahead.text, 0, EW_MBOX_MAX_LOOKAHEAD), line, false};
    verdict is_right = judge_landing(&ahead, declared_end(found));
    if (is_right == UNDECIDED && mbox->options.read_at)
        is_right = judge_distant_landing(mbox, declared_end(found));
    if (is_right == UNDECIDED && is_cut) {
        found->has_unchecked_length = true;
        is_right = NO;
    }
    found->has_content_length = is_right != NO;
    return is_right;
}

/* True if `text` stands just before `place`, and after the start of the message's header. */
static bool follows(const ew_mbox *mbox, uint64_t place, ew_str text)
{
    return place - mbox->found.header >= text.len &&
           ew_str_starts_with(ew_mbox_text_from(&mbox->window, place - text.len), text, false);
}

/* Where a message ends that a separator or the end of the input follows at `next`. The empty line
 * before that is the mbox's own, unless the message's Content-Length counts it. */
static uint64_t end_of_body(const ew_mbox *mbox, uint64_t next)
{
    if (mbox->found.has_content_length) {
        const uint64_t end = declared_end(&mbox->found);
        if (end == next || (end == next - 1 && follows(mbox, next, EW_STR("\n"))) ||
            (end == next - CRLF_LEN && follows(mbox, next, EW_STR("\r\n"))))
            return end;
    }
    if (follows(mbox, next, EW_STR("\n\r\n")))
        return next - CRLF_LEN;
    return follows(mbox, next, EW_STR("\n\n")) ? next - 1 : next;
}

/* Judges the "From " at `from` in a body. */
static bool scan_from(ew_mbox *mbox, uint64_t from)
{
    mbox->at = from;
    const uint64_t line = follows(mbox, from, EW_STR("\xEF\xBB\xBF")) ? from - BOM_LEN : from;
    size_t len = 0;
    if (follows(mbox, line, EW_STR("\n")) &&
        judge_separator(&mbox->window, line, &len) == UNDECIDED)
        return false;
    if (len == 0) {
        mbox->found.may_be_quoted |= follows(mbox, from, EW_STR(">"));
        mbox->at = from + EW_MBOX_FROM_LEN;
        return true;
    }
    const verdict is_text = judge_content_length(mbox, line);
    if (is_text == YES) {
        mbox->found.holds_separator = true;
        mbox->at = EW_MAX(declared_end(&mbox->found), from + 1);
    } else if (is_text == NO) {
        mbox->found.has_next = true;
        ew_mbox_end_message(mbox, end_of_body(mbox, line));
        begin_message(mbox, line, len);
    }
    return is_text != UNDECIDED;
}

static bool scan_body(ew_mbox *mbox)
{
    const ew_mbox_window *const window = &mbox->window;
    const uint64_t end = ew_mbox_window_end(window);
    if (mbox->has_separators && mbox->at < end) {
        const size_t index = ew_mbox_find_from(window->text, (size_t)(mbox->at - window->start));
        if (index < window->text.len)
            return scan_from(mbox, window->start + index);
    }
    if (mbox->at + EW_MBOX_FROM_LEN < end) /* a "From " may be cut short by the window's end */
        mbox->at = end - EW_MBOX_FROM_LEN;
    if (window->is_last)
        ew_mbox_end_message(mbox, mbox->has_separators ? end_of_body(mbox, end) : end);
    else
        ew_mbox_set_header_aside(mbox);
    return false;
}

static bool take_step(ew_mbox *mbox)
{
    if (mbox->phase == EW_MBOX_AT_START)
        return scan_start(mbox);
    return mbox->phase == EW_MBOX_IN_HEADER ? scan_header(mbox) : scan_body(mbox);
}

void ew_mbox_scan(ew_mbox *mbox)
{
    while (!mbox->copy.failed && take_step(mbox))
        continue;
}
