/* The mbox reader: the messages tile the input, and any chunking gives the same ones. So does
 * asking for headers only, or letting the reader read ahead. */
#include "fuzz.h"

#include "mime/mbox/search.h"

#include <encword/mime/mbox.h>

typedef struct run {
    ew_str input;
    ew_mbox_options options;
    uint64_t end;  /* of the last message */
    ew_buf places; /* each message's offset and length */
    ew_buf texts;  /* and what was given of it */
} run;

static void require_only_line_ends(ew_str input, size_t start, size_t end)
{
    for (size_t at = start; at < end; at++)
        REQUIRE(input.data[at] == '\n' || input.data[at] == '\r' ||
                (start == 0 && (unsigned char)input.data[at] >= 0xBB)); /* a byte order mark */
}

static void check_bytes(const run *r, const ew_mbox_message *m)
{
    const size_t separator = (size_t)m->offset - m->separator.len;
    require_only_line_ends(r->input, (size_t)r->end, separator);
    REQUIRE(ew_str_starts_with(ew_slice_from(r->input, separator), m->separator, false));
    REQUIRE(m->bytes.len <= m->length);
    if (r->options.headers_only || !r->options.flags)
        REQUIRE(ew_str_starts_with(ew_slice_from(r->input, (size_t)m->offset), m->bytes, false));
    if (!r->options.headers_only && !r->options.flags)
        REQUIRE(m->bytes.len == m->length);
}

static void note(const ew_mbox_message *m, void *user)
{
    run *const r = user;
    REQUIRE(m->offset >= r->end && m->length <= r->input.len - m->offset);
    if (!m->is_too_large)
        check_bytes(r, m);
    r->end = m->offset + m->length;
    const uint64_t place[] = {m->offset, m->length};
    const size_t lengths[] = {m->separator.len, m->bytes.len, m->is_too_large};
    ew_buf_append(&r->places, (const char *)place, sizeof place);
    ew_buf_append(&r->texts, (const char *)lengths, sizeof lengths);
    ew_buf_append(&r->texts, m->bytes.data, m->bytes.len);
}

static size_t read_at(uint64_t offset, char *to, size_t len, void *user)
{
    const ew_str input = ((const run *)user)->input;
    if (offset >= input.len)
        return 0;
    len = EW_MIN(len, input.len - (size_t)offset);
    memcpy(to, input.data + offset, len);
    return len;
}

/* Each chunk is a block of its own, so that a look outside it or a later use of it is caught. */
static run read_in_chunks(ew_str input, ew_mbox_options options, size_t first, size_t step)
{
    run r = {.input = input, .options = options};
    ew_mbox *mbox;
    REQUIRE(ew_mbox_new(&options, note, &r, &mbox, NULL) == EW_OK);
    for (size_t at = 0, len = first; at < input.len; at += len, len = step) {
        len = EW_MIN(len, input.len - at);
        char *const chunk = malloc(len);
        REQUIRE(chunk);
        memcpy(chunk, input.data + at, len);
        REQUIRE(ew_mbox_feed(mbox, chunk, len, NULL) == EW_OK);
        free(chunk);
    }
    REQUIRE(ew_mbox_finish(mbox, NULL) == EW_OK);
    ew_mbox_free(mbox);
    require_only_line_ends(input, (size_t)r.end, input.len);
    return r;
}

static bool same_buffers(const ew_buf *a, const ew_buf *b)
{
    return same_bytes(a->data, a->len, b->data, b->len);
}

static void free_run(run *r)
{
    ew_buf_free(&r->places);
    ew_buf_free(&r->texts);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str input = {(const char *)data, size};
    const uint8_t choices = take_byte(&input);
    const size_t first = 1 + (size_t)take_byte(&input);
    const size_t step = 1 + (size_t)take_byte(&input);
    if (input.len == 0)
        return 0;
    REQUIRE(ew_mbox_find_from(input, 0) == ew_mbox_find_from_plain(input, 0));
    REQUIRE(ew_mbox_find_notable_line(input, 0) == ew_mbox_find_notable_line_plain(input, 0));

    ew_mbox_options options = {.flags = choices & 1 ? EW_MBOX_UNQUOTE : 0,
                               .headers_only = choices & 2,
                               .max_size = (size_t)(choices >> 4) * 6,
                               .body_sample = choices & 8 ? step : 0};
    run plain = read_in_chunks(input, (ew_mbox_options){0}, input.len, 1);
    run whole = read_in_chunks(input, options, input.len, 1);
    options.read_at = choices & 4 ? read_at : NULL;
    run cut = read_in_chunks(input, options, first, step);
    REQUIRE(same_buffers(&plain.places, &whole.places));
    REQUIRE(same_buffers(&whole.places, &cut.places) && same_buffers(&whole.texts, &cut.texts));
    free_run(&plain);
    free_run(&whole);
    free_run(&cut);
    return 0;
}
