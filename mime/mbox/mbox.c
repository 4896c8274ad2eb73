/* The public calls, which keep the scanner's window. A chunk is scanned where it lies, and only the
 * tail that is still needed is copied. The next chunk is added to that tail a little at a time,
 * until the scanner needs nothing older and can move on to the chunk itself. */
#include "mime/mbox/mbox.h"

#include "core/alloc.h"
#include "core/call.h"

enum { STEP = 8192 }; /* bytes of a chunk that are added to the tail at a time */

ew_status ew_mbox_new(const ew_mbox_options *options, ew_mbox_visitor *visit, void *user,
                      ew_mbox **out, ew_error *error)
{
    if (out)
        *out = NULL;
    if (!ew_begin_call(visit && out, error))
        return EW_ERR_ARGUMENT;
    ew_mbox_options chosen = options ? *options : (ew_mbox_options){0};
    if (!EW_OPTIONS_OK(&chosen, EW_MBOX_UNQUOTE) || chosen.max_size > EW_MBOX_MAX_SIZE ||
        chosen.body_sample > EW_MBOX_MAX_SIZE)
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    if (chosen.max_size == 0)
        chosen.max_size = EW_MBOX_MAX_SIZE;
    ew_mbox *const mbox = ew_realloc(NULL, sizeof *mbox);
    if (!mbox)
        return ew_fail(error, &ew_rule_no_memory, 0, 0);
    *mbox = (ew_mbox){.options = chosen, .visit = visit, .user = user};
    *out = mbox;
    return EW_OK;
}

static bool has_failed(const ew_mbox *mbox)
{
    return mbox->held.failed || mbox->copy.failed;
}

static void scan_held(ew_mbox *mbox, bool is_last)
{
    const ew_str text = mbox->held.len > 0 ? ew_buf_text(&mbox->held) : EW_STR("");
    mbox->window = (ew_mbox_window){text, mbox->fed - text.len, is_last};
    if (!has_failed(mbox))
        ew_mbox_scan(mbox);
}

/* Drops the held bytes that are no longer needed. It waits until they are a third of all, so that
 * the time spent on moving the rest stays linear. */
static void drop_unneeded(ew_mbox *mbox)
{
    ew_buf *const held = &mbox->held;
    const size_t needed = (size_t)(mbox->fed - ew_mbox_first_needed(mbox));
    if (held->len - needed >= needed / 2) {
        memmove(held->data, held->data + held->len - needed, needed);
        held->len = needed;
    }
}

static void feed(ew_mbox *mbox, ew_str chunk)
{
    const uint64_t start = mbox->fed;
    for (size_t at = 0; ew_mbox_first_needed(mbox) < start;) {
        if (at == chunk.len)
            return;
        const size_t len = EW_MIN(chunk.len - at, (size_t)STEP);
        ew_put(&mbox->held, chunk.data + at, len);
        at += len;
        mbox->fed += len;
        scan_held(mbox, false);
        if (has_failed(mbox))
            return;
        drop_unneeded(mbox);
    }
    mbox->fed = start + chunk.len;
    mbox->held.len = 0;
    mbox->window = (ew_mbox_window){chunk, start, false};
    ew_mbox_scan(mbox);
    ew_put_str(&mbox->held, ew_mbox_text_from(&mbox->window, ew_mbox_first_needed(mbox)));
}

ew_status ew_mbox_feed(ew_mbox *mbox, const char *chunk, size_t len, ew_error *error)
{
    if (!ew_begin_call(mbox && (chunk || len == 0), error))
        return EW_ERR_ARGUMENT;
    if (len > 0 && !has_failed(mbox))
        feed(mbox, (ew_str){chunk, len});
    return has_failed(mbox) ? ew_fail(error, &ew_rule_no_memory, 0, 0) : EW_OK;
}

ew_status ew_mbox_finish(ew_mbox *mbox, ew_error *error)
{
    if (!ew_begin_call(mbox, error))
        return EW_ERR_ARGUMENT;
    scan_held(mbox, true);
    const bool failed = has_failed(mbox);
    mbox->held.failed = mbox->copy.failed = false;
    mbox->held.len = 0;
    mbox->fed = mbox->at = 0;
    mbox->phase = EW_MBOX_AT_START;
    return failed ? ew_fail(error, &ew_rule_no_memory, 0, 0) : EW_OK;
}

void ew_mbox_free(ew_mbox *mbox)
{
    if (!mbox)
        return;
    ew_buf_free(&mbox->held);
    ew_buf_free(&mbox->copy);
    ew_free(mbox);
}
