/* Parameters: decoding keeps every value, and so does writing them and reading them back. */
#include "fields.h"

#include <strings.h>

static ew_params first;
static ew_params second;
static ew_buf out;

static bool same_name(ew_str a, ew_str b)
{
    return a.len == b.len && strncasecmp(a.data, b.data, a.len) == 0;
}

static void require_sound_params(const ew_params *params, ew_str body, uint32_t defects)
{
    require_clean(params->value);
    for (size_t i = 0; i < params->count; i++) {
        const ew_param *const p = &params->items[i];
        require_clean(p->name);
        require_clean(p->value);
        require_clean(p->charset);
        require_clean(p->language);
        REQUIRE(is_within(p->span, body) && (p->defects & ~defects) == 0);
        const ew_param *const counted = ew_params_find(params, p->name.data);
        REQUIRE(counted && !counted->is_overridden && p->is_overridden == (counted != p));
        REQUIRE(same_text(p->value, counted->value) ||
                p->defects & counted->defects & EW_MIME_DEFECT_DUPLICATE);
    }
}

static void check_decoding(ew_str body, const ew_mime_decode_options *options, uint32_t defects)
{
    enum {
        NOT_TEXT = EW_MIME_DEFECT_RAW_CHARSET | EW_MIME_DEFECT_MALFORMED | EW_MIME_DEFECT_CONTROL
    };
    ew_error error;
    ew_buf_clear(&out);
    REQUIRE(ew_field_decode("Content-Type", 12, body.data, body.len, options, &out, &error) ==
            EW_OK);
    require_sound_result(EW_OK, &error, body, &out);
    require_clean((ew_str){out.data, out.len});
    /* A body with stray text is only cleaned, and a space can part what a control did not. */
    if (defects & EW_MIME_DEFECT_BAD_PARAMETER && error.defects & NOT_TEXT)
        return;
    REQUIRE(ew_params_parse(out.data, out.len, NULL, &second, NULL) == EW_OK);
    REQUIRE(same_text(first.value, second.value) && first.count == second.count);
    for (size_t i = 0; i < first.count; i++)
        REQUIRE(same_text(first.items[i].name, second.items[i].name) &&
                same_text(first.items[i].value, second.items[i].value));
}

static void read_back(const ew_mime_encode_options *options)
{
    ew_error error;
    require_one_field(&out, options);
    REQUIRE(ew_params_parse(out.data, out.len, NULL, &second, &error) == EW_OK);
    REQUIRE(!(error.defects & ~(uint32_t)EW_MIME_DEFECT_BIDI_OVERRIDE));
}

static void check_writing(ew_str type, const ew_param *params, size_t count,
                          ew_mime_encode_options options)
{
    ew_error error;
    options.flags = 0;
    ew_buf_clear(&out);
    if (ew_params_write(type.data, type.len, params, count, &options, &out, &error) != EW_OK) {
        REQUIRE(out.len == 0 && error.rule && error.offset <= count);
        return;
    }
    read_back(&options);
    REQUIRE(same_name(type, second.value));
    size_t read = 0;
    for (size_t i = 0; i < count; i++) {
        if (params[i].is_overridden)
            continue;
        REQUIRE(read < second.count && same_name(params[i].name, second.items[read].name));
        REQUIRE(same_text(params[i].value, second.items[read++].value));
    }
    REQUIRE(read == second.count);
}

/* A fallback charset that changes nothing makes the call take the plain path. */
static void require_paths_agree(ew_str body)
{
    ew_error errors[2];
    const ew_mime_decode_options plain = {.fallback_charset = "utf-8"};
    REQUIRE(ew_params_parse(body.data, body.len, NULL, &first, &errors[0]) ==
            ew_params_parse(body.data, body.len, &plain, &second, &errors[1]));
    REQUIRE(errors[0].defects == errors[1].defects && same_text(first.value, second.value) &&
            first.count == second.count);
    for (size_t i = 0; i < first.count; i++) {
        const ew_param *const a = &first.items[i];
        const ew_param *const b = &second.items[i];
        REQUIRE(same_text(a->name, b->name) && same_text(a->value, b->value) &&
                a->span.offset == b->span.offset && a->span.length == b->span.length &&
                a->is_overridden == b->is_overridden);
    }
}

static void check_reading(ew_str body, ew_mime_decode_options options,
                          const ew_mime_encode_options *writing)
{
    ew_error error;
    const ew_status status = ew_params_parse(body.data, body.len, &options, &first, &error);
    require_sound_error(status, &error, body);
    if (status != EW_OK) {
        REQUIRE(status == EW_ERR_LIMIT && first.count == 0);
        return;
    }
    require_sound_params(&first, body, error.defects);
    check_decoding(body, &options, error.defects);
    check_writing(first.value, first.items, first.count, *writing);
    options.flags = EW_MIME_STRICT;
    REQUIRE(ew_params_parse(body.data, body.len, &options, &second, NULL) ==
            (error.defects ? EW_ERR_DEFECT : EW_OK));
}

static void check_typing(ew_str text, const ew_mime_encode_options *options)
{
    ew_error error;
    ew_buf_clear(&out);
    const ew_status status = ew_params_encode(text.data, text.len, options, &out, &error);
    require_sound_result(status, &error, text, &out);
    if (status == EW_OK)
        read_back(options);
}

static void check_pairs(ew_str input, const ew_mime_encode_options *options)
{
    ew_param params[12] = {0};
    const ew_str type = take_string(&input);
    size_t count = 0;
    for (; input.len > 0 && count < 12; count++) {
        params[count].name = take_string(&input);
        params[count].value = take_string(&input);
        params[count].language = take_string(&input);
    }
    check_writing(type, params, count, *options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str input = {(const char *)data, size};
    const ew_mime_decode_options reading = take_reading_options(&input);
    const ew_mime_encode_options writing = take_writing_options(&input);
    require_paths_agree(input);
    check_reading(input, reading, &writing);
    check_typing(input, &writing);
    check_pairs(input, &writing);
    ew_params_free(&first);
    ew_params_free(&second);
    ew_buf_free(&out);
    return 0;
}
