/* Parsing a page: the arguments, the limits and the report. The syntax's own code does the rest. */
#include "page/page.h"

#include "core/alloc.h"
#include "page/encoding.h"

/* Real pages take up to 2 steps and 13 bytes for each of their own bytes, and a bare table 52. */
enum {
    BASE_STEPS = 100 * 1000 * 1000,
    STEPS_PER_BYTE = 32,
    BASE_MEMORY = 32 * 1024 * 1024,
    MEMORY_PER_BYTE = 128
};

const ew_rule ew_rule_page_work = EW_RULE(
    EW_ERR_LIMIT, "page-work-limit",
    "the page is over the limit on its parser's work: it nests too deep, or has too many names");
const ew_rule ew_rule_page_memory =
    EW_RULE(EW_ERR_LIMIT, "page-memory-limit", "the page is over the limit on its parser's memory");
static const ew_rule too_long =
    EW_RULE(EW_ERR_LIMIT, "page-too-long", "the page is over the limit of 32 MiB");
static const ew_rule unknown_charset =
    EW_RULE(EW_ERR_CHARSET, "unknown-page-charset", "the charset is not one that browsers know");

static const ew_rule defects[] = {
    EW_RULE(EW_ERR_DEFECT, "page-malformed-bytes",
            "bytes that are not valid in the page's charset were read as U+FFFD",
            .defect = EW_PAGE_DEFECT_MALFORMED),
    EW_RULE(EW_ERR_DEFECT, "page-looks-like-xml", "the page looks like XML, but was read as HTML",
            .defect = EW_PAGE_DEFECT_XML)};

/* On a 32-bit machine, one page may not take the address space that the program needs. */
static uint64_t memory_for(size_t len)
{
    const uint64_t in_step = BASE_MEMORY + (uint64_t)len * MEMORY_PER_BYTE;
    return EW_MIN(in_step, (uint64_t)SIZE_MAX / 4);
}

/* Leaves `page` empty, with storage for the format. */
static bool prepare(ew_page *page, const ew_page_format *format)
{
    if (page->storage && page->storage->format != format)
        ew_page_free(page);
    if (page->storage)
        return true;
    page->storage = ew_realloc(NULL, sizeof *page->storage);
    if (page->storage)
        *page->storage = (struct ew_page_storage){.format = format};
    return page->storage != NULL;
}

static const ew_rule *read_page(ew_page_reader *reader, const ew_page_options *options)
{
    if (reader->bytes.len > EW_PAGE_MAX_BYTES)
        return &too_long;
    if (options->charset.len > 0) {
        reader->given_charset = ew_page_charset_named(options->charset);
        if (!reader->given_charset)
            return &unknown_charset;
    }
    const ew_page_format *const format =
        options->syntax == EW_PAGE_XML ? &ew_page_xml : &ew_page_html;
    if (!prepare(reader->page, format))
        return &ew_rule_no_memory;
    format->parse(reader);
    return reader->failure;
}

ew_status ew_page_parse(const char *bytes, size_t len, const ew_page_options *options, ew_page *out,
                        ew_error *error)
{
    static const ew_page_options defaults = {0};
    options = options ? options : &defaults;
    const bool has_label = options->charset.data || options->charset.len == 0;
    if (!ew_begin_call((bytes || len == 0) && out && has_label, error))
        return EW_ERR_ARGUMENT;
    if (!EW_OPTIONS_OK(options, 0) || (unsigned)options->syntax > EW_PAGE_XML)
        return ew_fail(error, &ew_rule_bad_option, 0, 0);

    *out = (ew_page){.storage = out->storage};
    ew_page_reader reader = {.page = out,
                             .bytes = {len > 0 ? bytes : "", len},
                             .steps_left = BASE_STEPS + (uint64_t)len * STEPS_PER_BYTE,
                             .memory_left = memory_for(len)};
    const ew_rule *const failure = read_page(&reader, options);
    ew_buf_free(&reader.decoded);
    if (failure)
        return ew_fail(error, failure, 0, 0);
    for (size_t i = 0; i < EW_COUNT(defects); i++)
        if (reader.defects & defects[i].defect)
            ew_record_defect(error, &defects[i], 0, 0);
    return EW_OK;
}

void ew_page_free(ew_page *page)
{
    if (!page || !page->storage)
        return;
    page->storage->format->free(page->storage);
    ew_buf_free(&page->storage->detail);
    ew_free(page->storage);
    *page = (ew_page){0};
}
