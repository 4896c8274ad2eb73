/* Calls that take every path of writing which needs memory. */
#ifndef TESTS_MIME_WRITE_CALLS_H
#define TESTS_MIME_WRITE_CALLS_H

#include "promises.h"
#include "tests/support/test.h"

static const unsigned char zeros[EW_COMPOSE_RANDOM_SIZE];
static const ew_date epoch;

/* A file that repeats `unit` up to `len`, and cannot be read past `readable`. */
typedef struct pattern {
    const char *unit;
    uint64_t len;
    uint64_t readable;
} pattern;

static inline size_t read_pattern(uint64_t offset, char *to, size_t room, void *user)
{
    const pattern *const file = user;
    const size_t len = (size_t)EW_MIN(room, file->len - offset);
    const size_t period = strlen(file->unit);
    for (size_t i = 0; i < len; i++)
        to[i] = file->unit[(offset + i) % period];
    return offset + len > file->readable ? EW_FILE_FAILED : len;
}

static inline ew_status compose_everything(const void *draft, ew_buf *out)
{
    pattern html = {"<img src='cid:a b'>", 19 * 400, UINT64_MAX};
    pattern bytes = {"abc", 3000, UINT64_MAX};
    const ew_file files[] = {
        {EW_FILE_HTML, .read = read_pattern, .user = &html},
        {EW_FILE_INLINE, .name = EW_STR("a b")},
        {.name = EW_STR("é"),
         .type = EW_STR("text/plain; a=1; b=2; c=3; d=4; e=5; f=6; g=7; h=8; i=9"),
         .read = read_pattern,
         .user = &bytes}};
    const ew_compose_options options = {.charset = "koi8-r", .date = &epoch, .random = zeros};
    return ew_compose(draft, strlen(draft), files, EW_COUNT(files), &options, out, NULL);
}

static inline ew_status edit_everything(const void *text, ew_buf *out)
{
    const ew_header_change changes[] = {
        {EW_HEADER_SET, EW_STR("Subject"), ew_str_of(text), {0}},
        {EW_HEADER_PREFIX, EW_STR("Subject"), EW_STR("é "), {0}},
        {EW_HEADER_PREFIX, EW_STR("Subject"), ew_str_of(text), {0}},
        {EW_HEADER_PREFIX, EW_STR("Comments"), ew_str_of(text), {0}}};
    return ew_header_edit(LITERAL("A: 1\n\nbody"), changes, EW_COUNT(changes), NULL, out, NULL);
}

#endif
