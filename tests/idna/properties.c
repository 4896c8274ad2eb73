#include "properties.h"

#include "fuzz/fuzz.h"
#include "idna/display/key.h"
#include "idna/process.h"
#include "idna/rules.h"

#include <encword/display.h>

typedef ew_status name_call(const char *, size_t, const ew_idna_options *, ew_buf *, ew_error *);

/* The buffer of a result is released by the next conversion into it. */
typedef struct result {
    ew_buf out;
    ew_error error;
} result;

static ew_str text_in(const result *r)
{
    return (ew_str){r->out.data, r->out.len};
}

static bool is_clean(const result *r)
{
    return r->error.status == EW_OK && !r->error.defects;
}

static bool same_text(const result *a, const result *b)
{
    return a->error.status == b->error.status &&
           same_bytes(a->out.data, a->out.len, b->out.data, b->out.len);
}

static bool same_fault(const ew_error *a, const ew_error *b)
{
    return a->rule == b->rule || (a->rule && b->rule && strcmp(a->rule, b->rule) == 0)
               ? a->offset == b->offset && a->length == b->length && a->label == b->label &&
                     a->code_point == b->code_point
               : false;
}

static const result *convert(result *r, name_call *call, ew_str name, ew_idna_options options)
{
    const bool is_default = !options.profile && !options.flags && !options.without;
    ew_buf_append(&r->out, "", 0); /* the quickest path needs room at hand */
    ew_buf_clear(&r->out);
    const ew_status status =
        call(name.data, name.len, is_default ? NULL : &options, &r->out, &r->error);
    require_sound_result(status, &r->error, name, &r->out);
    return r;
}

static void require_paths_agree(const result *quick, ew_str name, uint32_t rules, result *plain)
{
    ew_buf_clear(&plain->out);
    plain->error = (ew_error){0};
    ew_end(&plain->out, 0, ew_idna_process(name, rules, &plain->out, &plain->error), &plain->error);
    REQUIRE(same_text(quick, plain));
    REQUIRE(same_fault(&quick->error, &plain->error) &&
            quick->error.defects == plain->error.defects);
}

static void require_best_effort_agrees(const result *r, name_call *call, ew_str name,
                                       ew_idna_options options, result *effort)
{
    options.flags |= EW_IDNA_BEST_EFFORT;
    options.without &= ~EW_IDNA_BEST_EFFORT;
    convert(effort, call, name, options);
    REQUIRE(is_clean(effort) == is_clean(r));
    REQUIRE(!is_clean(r) || same_text(r, effort));
}

static void require_idempotence(const result *ascii, const result *unicode, ew_idna_options options,
                                result *again)
{
    /* With empty labels allowed, each pass would drop another dot. */
    options.flags &= ~EW_IDNA_DROP_ROOT_DOT;
    if (is_clean(ascii))
        REQUIRE(same_text(ascii, convert(again, ew_idna_to_ascii, text_in(ascii), options)));
    /* A decoded label keeps the characters that transitional processing would then map. */
    if (!is_clean(unicode) || options.flags & EW_IDNA_TRANSITIONAL)
        return;
    REQUIRE(same_text(unicode, convert(again, ew_idna_to_unicode, text_in(unicode), options)));
    if (is_clean(ascii))
        REQUIRE(same_text(ascii, convert(again, ew_idna_to_ascii, text_in(unicode), options)));
}

/* What is shown is the same name, has no controls, and has the same skeleton. */
static void require_faithful_display(ew_str name, result work[3])
{
    static const ew_idna_options defaults;
    const result *const shown = convert(&work[0], ew_idna_display, name, defaults);
    for (size_t at = 0; at < shown->out.len;) {
        const ew_char c = ew_utf8_read(shown->out.data + at, shown->out.len - at);
        REQUIRE(!ew_is_control(c.code_point) && !ew_is_bidi_override(c.code_point));
        at += c.len;
    }
    work[1].out.len = 0; /* any options but NULL take the plain path */
    ew_idna_display(name.data, name.len, &defaults, &work[1].out, &work[1].error);
    REQUIRE(same_text(shown, &work[1]) && same_fault(&shown->error, &work[1].error) &&
            shown->error.defects == work[1].error.defects);
    if (!is_clean(convert(&work[1], ew_idna_to_ascii, name, defaults)))
        return;
    REQUIRE(same_text(&work[1], convert(&work[2], ew_idna_to_ascii, text_in(shown), defaults)));
    REQUIRE(is_clean(convert(&work[1], ew_idna_skeleton, name, defaults)));
    REQUIRE(same_text(&work[1], convert(&work[2], ew_idna_skeleton, text_in(shown), defaults)));
}

static void require_keys_agree(ew_str text, result *quick)
{
    for (ew_form form = EW_FORM_KEY; form <= EW_FORM_SKELETON; form++) {
        const ew_skeleton_options options = {.flags =
                                                 form == EW_FORM_KEY ? 0 : EW_SKELETON_KEEP_MARKS};
        ew_buf_clear(&quick->out);
        const ew_status status =
            ew_text_skeleton(text.data, text.len, &options, &quick->out, &quick->error);
        require_sound_result(status, &quick->error, text, &quick->out);
        if (status != EW_OK)
            return;
        ew_buf plain = {0};
        ew_buf seen = {0};
        ew_put_in_visual_order(&seen, text);
        ew_put_key_plain(&plain, ew_buf_text(&seen), form);
        ew_buf_free(&seen);
        REQUIRE(same_bytes(plain.data, plain.len, quick->out.data, quick->out.len));
        ew_buf_free(&plain);
    }
}

void require_name_properties(ew_str name, ew_idna_options options)
{
    result work[3] = {0};
    const result *const ascii = convert(&work[0], ew_idna_to_ascii, name, options);
    const result *const unicode = convert(&work[1], ew_idna_to_unicode, name, options);
    REQUIRE(ew_is_ascii(text_in(ascii)));
    require_paths_agree(ascii, name, ew_idna_rules(&options, EW_IDNA_TO_ASCII), &work[2]);
    require_paths_agree(unicode, name, ew_idna_rules(&options, 0), &work[2]);
    require_best_effort_agrees(ascii, ew_idna_to_ascii, name, options, &work[2]);
    require_best_effort_agrees(unicode, ew_idna_to_unicode, name, options, &work[2]);
    require_idempotence(ascii, unicode, options, &work[2]);
    convert(&work[0], ew_idna_display, name, options);
    convert(&work[0], ew_idna_skeleton, name, options);
    require_faithful_display(name, work);
    require_keys_agree(name, &work[0]);
    for (size_t i = 0; i < EW_COUNT(work); i++)
        ew_buf_free(&work[i].out);
}
