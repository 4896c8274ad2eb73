/* The public calls that give the key of a name or of any text. */
#include <encword/display.h>

#include "idna/display/key.h"

static ew_form form_for(uint32_t flags)
{
    return flags & EW_SKELETON_KEEP_MARKS ? EW_FORM_SKELETON : EW_FORM_KEY;
}

/* The key is made apart, so that `out` grows by no more than it needs. */
static void put_exactly(ew_buf *out, ew_str text, ew_form form)
{
    EW_SCRATCH(key, char, EW_KEY_ROOM);
    ew_put_key(&key, text, form);
    ew_put_str(out, ew_buf_text(&key));
    ew_scratch_free(&key, out);
}

ew_status ew_idna_skeleton(const char *name, size_t len, const ew_idna_options *options,
                           ew_buf *out, ew_error *error)
{
    if (!ew_begin(name, len, out, error))
        return EW_ERR_ARGUMENT;
    const ew_form form = form_for(options ? options->flags : 0);
    ew_idna_options for_conversion;
    if (form == EW_FORM_SKELETON) {
        for_conversion = *options;
        for_conversion.flags &= ~(uint32_t)EW_SKELETON_KEEP_MARKS;
        options = &for_conversion;
    }
    const size_t mark = out->len;
    EW_SCRATCH(unicode, char, EW_NAME_TEXT + EW_SHORT_FORM);
    const ew_status status = ew_idna_to_unicode(name, len, options, &unicode, error);
    if (status == EW_OK) {
        const ew_str text = ew_padded_text(&unicode);
        put_exactly(out, form == EW_FORM_KEY ? ew_without_root_dot(text) : text, form);
    }
    ew_scratch_free(&unicode, out);
    return ew_end(out, mark, status, error);
}

ew_status ew_text_skeleton(const char *text, size_t len, const ew_skeleton_options *options,
                           ew_buf *out, ew_error *error)
{
    if (!ew_begin(text, len, out, error))
        return EW_ERR_ARGUMENT;
    if (options && !EW_OPTIONS_OK(options, EW_SKELETON_KEEP_MARKS))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    if (ew_check_input_limit(len, error) != EW_OK)
        return EW_ERR_LIMIT;
    if (ew_utf8_check_short(text, len, error) != EW_OK)
        return EW_ERR_UTF8;
    const size_t mark = out->len;
    EW_SCRATCH(copy, char, EW_NAME_TEXT);
    ew_put(&copy, text, len);
    put_exactly(out, ew_padded_text(&copy), form_for(options ? options->flags : 0));
    ew_scratch_free(&copy, out);
    return ew_end(out, mark, EW_OK, error);
}
