/* Any page is parsed within the limits or refused, and what is printed from it is sound. XML reads
 * back as it was written.
 * The input is a byte of options, a byte that says how often to repeat the page, and the page. */
#include "fuzz.h"

#include "selector/match/text.h"

#include <encword/page.h>

enum { AS_XML = 1, WITH_CHARSET = 2, REPEATS = 4, MOST_ELEMENTS = 50 };

static void check_text(const ew_page *page, void *element)
{
    ew_buf readable = {0};
    ew_buf raw = {0};
    REQUIRE(ew_page_text(page, element, NULL, &readable, NULL) == EW_OK);
    REQUIRE(ew_page_text(page, element, &(ew_text_options){.flags = EW_TEXT_RAW}, &raw, NULL) ==
            EW_OK);
    REQUIRE(is_utf8(readable.data, readable.len) && is_utf8(raw.data, raw.len));
    REQUIRE(strlen(readable.data) == readable.len && strlen(raw.data) == raw.len);
    REQUIRE(!strpbrk(readable.data, "\t\n\f\r") && !strstr(readable.data, "  "));
    REQUIRE(readable.len == 0 ||
            (readable.data[0] != ' ' && readable.data[readable.len - 1] != ' '));
    ew_buf_free(&readable);
    ew_buf_free(&raw);
}

static void check_attributes(const ew_page *page, void *element)
{
    for (ew_attribute each = {0}; ew_page_next_attribute(page, element, &each);) {
        const ew_str name = each.name.local;
        REQUIRE(is_utf8(name.data, name.len) && is_utf8(each.value.data, each.value.len));
        REQUIRE(!memchr(each.value.data, '\0', each.value.len));
        if (each.name.prefix.len == 0)
            REQUIRE(ew_page_attribute(page, element, name.data, name.len).data);
    }
}

/* The markup of an XML element stands alone, and reads back as itself. */
static void check_xml_round_trip(ew_str markup)
{
    const ew_page_options options = {.syntax = EW_PAGE_XML};
    ew_page page = {0};
    ew_buf again = {0};
    const ew_status status = ew_page_parse(markup.data, markup.len, &options, &page, NULL);
    REQUIRE(status == EW_OK || status == EW_ERR_LIMIT);
    if (status == EW_OK) {
        REQUIRE(ew_page_markup(&page, page.document, &again, NULL) == EW_OK);
        REQUIRE(same_bytes(again.data, again.len, markup.data, markup.len));
    }
    ew_buf_free(&again);
    ew_page_free(&page);
}

static void check_markup(const ew_page *page, void *element, bool is_xml)
{
    ew_buf markup = {0};
    REQUIRE(ew_page_markup(page, element, &markup, NULL) == EW_OK);
    const ew_qualified_name name = ew_page_name(page, element);
    const ew_str start = name.prefix.len > 0 ? name.prefix : name.local;
    REQUIRE(is_utf8(markup.data, markup.len) && strlen(markup.data) == markup.len);
    REQUIRE(markup.data[0] == '<' && markup.data[markup.len - 1] == '>');
    REQUIRE(ew_str_starts_with(ew_slice_from(ew_buf_text(&markup), 1), start, false));
    if (is_xml)
        check_xml_round_trip(ew_buf_text(&markup));
    ew_buf_free(&markup);
}

/* Reads the first elements, and then removes the last of those and reads the root again. */
static void check_page(ew_page *page, bool is_xml, size_t most_elements)
{
    void *const root = page->tree->first_child(page->document);
    void *last = root;
    ew_text_walk walk = {page->tree, root, .node = root};
    do {
        if (walk.is_tail)
            continue;
        last = walk.node;
        most_elements--;
        check_text(page, last);
        check_attributes(page, last);
        check_markup(page, last, is_xml);
    } while (most_elements > 0 && ew_next_text(&walk, true));
    ew_page_remove(page, last);
    REQUIRE(ew_page_is_removed(page, last) && ew_page_is_removed(page, root) == (last == root));
    check_markup(page, root, is_xml);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str input = {(const char *)data, size};
    const uint8_t flags = take_byte(&input);
    const uint8_t repeats = take_byte(&input);
    ew_buf repeated = {0};
    if (flags & REPEATS) {
        for (unsigned i = 0; i <= repeats % 64U; i++)
            ew_put_str(&repeated, input);
        input = ew_buf_text(&repeated);
    }
    const ew_page_options options = {.syntax = flags & AS_XML ? EW_PAGE_XML : EW_PAGE_HTML,
                                     .charset = flags & WITH_CHARSET ? EW_STR("sjis") : EW_STR("")};
    static ew_page pages[2]; /* one for each syntax, which serves for all inputs as in a batch */
    ew_page *const page = &pages[options.syntax];
    ew_error error;
    const ew_status status = ew_page_parse(input.data, input.len, &options, page, &error);
    require_sound_error(status, &error, input);
    REQUIRE(status != EW_ERR_NO_MEMORY && (status == EW_OK) == (page->document != NULL));
    REQUIRE(flags & AS_XML || status != EW_ERR_SYNTAX);
    if (status == EW_OK)
        check_page(page, flags & AS_XML, flags & REPEATS ? 2 : MOST_ELEMENTS);
    ew_buf_free(&repeated);
    return 0;
}
