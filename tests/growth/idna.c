/* Names that make a naive implementation quadratic. No length is verified, so none stops early. */
#include "growth.h"

#include "core/utf8.h"

#include <encword/display.h>

static const ew_idna_options url = {.profile = EW_IDNA_URL};
static const ew_idna_options registration = {.profile = EW_IDNA_REGISTER,
                                             .flags = EW_IDNA_BEST_EFFORT};

#define CALL(name, call, options)                                                                  \
    static ew_status name(const char *input, size_t len, ew_buf *out)                              \
    {                                                                                              \
        return call(input, len, options, out, NULL);                                               \
    }

CALL(to_ascii, ew_idna_to_ascii, &url)
CALL(to_unicode, ew_idna_to_unicode, &url)
CALL(to_register, ew_idna_to_unicode, &registration)
CALL(display, ew_idna_display, NULL)
CALL(skeleton, ew_idna_skeleton, NULL)

static ew_status encode(const char *input, size_t len, ew_buf *out)
{
    return ew_punycode_encode(input, len, out, NULL);
}

static ew_status decode(const char *input, size_t len, ew_buf *out)
{
    return ew_punycode_decode(input, len, out, NULL);
}

static ew_status text_skeleton(const char *input, size_t len, ew_buf *out)
{
    return ew_text_skeleton(input, len, NULL, out, NULL);
}

static bool go_on(size_t index, void *user)
{
    (void)index;
    (void)user;
    return true;
}

static ew_status lookalike(const char *input, size_t len, ew_buf *out)
{
    (void)out;
    const ew_str names[] = {EW_STR("paypal.example"), EW_STR("אב.example")};
    ew_watch_list *list;
    ew_status status = ew_watch_list_new(names, EW_COUNT(names), &list, NULL);
    if (status == EW_OK)
        status = ew_watch_list_find(list, input, len, go_on, NULL, NULL);
    ew_watch_list_free(list);
    return status;
}

/* Protects `len` names with one first label, and looks up as many names with that very label. */
static ew_status crowded_list(const char *input, size_t len, ew_buf *out)
{
    (void)input;
    enum { NAME_SIZE = sizeof "shop.0000000" - 1 };
    ew_str *const names = calloc(len, sizeof *names);
    for (size_t i = 0; i < len; i++) {
        ew_put_string(out, "shop.");
        ew_put_number(out, i, 10, NAME_SIZE - strlen("shop."));
    }
    for (size_t i = 0; i < len; i++)
        names[i] = (ew_str){out->data + i * NAME_SIZE, NAME_SIZE};
    ew_watch_list *list;
    ew_status status = ew_watch_list_new(names, len, &list, NULL);
    for (size_t i = 0; i < len && status == EW_OK; i++)
        status = ew_watch_list_find(list, LITERAL("shop.test"), go_on, NULL, NULL);
    ew_watch_list_free(list);
    free(names);
    return status;
}

/* Falling, so that each is inserted before all the others. */
static void ideographs(size_t n, ew_buf *input)
{
    for (size_t i = 0; i < n; i++)
        ew_put_code_point(input, (uint32_t)(0x9FA5 - i));
}

static void encoded_ideographs(size_t n, ew_buf *input)
{
    ew_buf text = {0};
    ideographs(n, &text);
    encode(text.data, text.len, input);
    ew_buf_free(&text);
}

static void a_label(size_t n, ew_buf *input)
{
    ew_put_string(input, "xn--");
    encoded_ideographs(n, input);
}

const growth_case growth_cases[] = {
    {"distinct ideographs", to_ascii, 2000, .make = ideographs},
    {"their A-label", to_unicode, 2000, .make = a_label},
    {"raw encoding", encode, 2000, .make = ideographs},
    {"raw decoding", decode, 2000, .make = encoded_ideographs},
    {"marks out of order", to_ascii, 1500, "a", "\u0301\u0316", "", .expected = EW_OK},
    {"short runs out of order", to_ascii, 1000, "", "a\u0301\u0316", "", .expected = EW_OK},
    {"long mappings", to_unicode, 1000, "", "㌖", "", .expected = EW_OK},
    {"ignored characters", to_ascii, 3000, "a", "\u00AD", "", .expected = EW_OK},
    {"many labels", to_ascii, 2000, "", "ö.", "", .expected = EW_OK},
    {"empty labels", to_ascii, 2000, "ö", ".", "", .expected = EW_OK},
    {"right-to-left at the end", to_ascii, 2000, "", "a.", "א", .expected = EW_OK},
    {"joiners among transparent marks", to_ascii, 500, "ب", "\u064E\u200C\u064Eب", "",
     .expected = EW_OK},
    {"stray joiners", to_register, 1000, "ب", "\u064E\u200C", "", .expected = EW_OK},
    {"katakana middle dots", to_register, 2000, "", "・", "ア", .expected = EW_OK},
    {"Arabic digits", to_register, 2000, "ب", "\u0661", "", .expected = EW_OK},
    {"many faults", to_register, 1000, "", "xn--0.", "", .expected = EW_OK},
    {"many unsafe labels", display, 300, "", "☂.", "com", .expected = EW_OK},
    {"a skeleton of marks", skeleton, 800, "a", "\u0316\u05B4\u0301\u05B9", "", .expected = EW_OK},
    {"a fault after ignored characters", display, 2000, "g", "\u00AD", "\u0430", .expected = EW_OK},
    {"a text of numbers right to left", text_skeleton, 1000, "", "א1-2 ", "", .expected = EW_OK},
    {"a text of short runs", text_skeleton, 1000, "", "א a ", "", .expected = EW_OK},
    /* NOLINTNEXTLINE(misc-misleading-bidirectional): they are left open on purpose */
    {"isolates without a letter", text_skeleton, 2000, "", "\u2068", "", .expected = EW_OK},
    {"many imitating labels", lookalike, 600, "", "paypaI.", "test", .expected = EW_OK},
    {"many right-to-left parents", lookalike, 1000, "", "אב.", "test", .expected = EW_OK},
    {"names with one first label", crowded_list, 500, "", "a", "", .expected = EW_OK},
    {0}};
