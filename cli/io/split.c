#include "cli/io/split.h"

#include <string.h>

enum { MAX_HELD = CLI_MAX_RECORD + 3 }; /* with its line end and the byte after that */

/* Most records are short, so the last separator is near the end. A stretch without one is passed
 * over by memchr(). */
static const char *find_last(const char *text, char separator, size_t len)
{
    enum { STEP = 256 };
    while (len > STEP && !memchr(text + len - STEP, separator, STEP))
        len -= STEP;
    while (len > 0)
        if (text[--len] == separator)
            return text + len;
    return NULL;
}

/* The first or last separator in [from, end) that is known to end a record, or NULL. */
static const char *find_end(const cli_splitter *s, const char *from, bool is_first)
{
    if (s->separator == CLI_NO_SEPARATOR)
        return NULL;
    const char *end = s->input.end;
    if (s->joins_folds && from < end) /* the byte after the last one may yet be a blank */
        end--;
    for (;;) {
        const size_t len = (size_t)(end - from);
        const char *const found =
            is_first ? memchr(from, s->separator, len) : find_last(from, (char)s->separator, len);
        if (!found || !s->joins_folds || !cli_is_blank(found[1]))
            return found;
        if (is_first)
            from = found + 1;
        else
            end = found;
    }
}

static void drop_until(cli_splitter *s, const char *end)
{
    for (; s->input.next < end; s->input.next++)
        if (*s->input.next == s->separator)
            s->dropped_separators++;
}

static void drop_record(cli_splitter *s)
{
    cli_input *const in = &s->input;
    const char *end;
    while (!(end = find_end(s, in->next, true))) {
        drop_until(s, in->end - 1);
        if (!cli_input_fill(in))
            break;
    }
    drop_until(s, end ? end + 1 : in->end);
}

ew_str cli_take_records(cli_splitter *s)
{
    cli_input *const in = &s->input;
    const char *end;
    for (size_t searched = 0; !(end = find_end(s, in->next + searched, false));) {
        const size_t held = cli_input_len(in);
        if (held > MAX_HELD) {
            drop_record(s);
            return (ew_str){NULL, held};
        }
        searched = held > 0 ? held - 1 : 0;
        if (!cli_input_fill(in))
            break;
    }
    const ew_str records = {in->next,
                            in->failed ? 0 : (size_t)((end ? end + 1 : in->end) - in->next)};
    in->next += records.len;
    return records;
}

typedef uint8_t bytes __attribute__((vector_size(16)));
typedef uint64_t halves __attribute__((vector_size(16)));

/* A bit for each of 64 bytes that is `separator`. The multiplication adds up eight lanes. For
 * "ab\nc\n...", the lanes' weights are 0 0 4 0 16 0 0 0, which gives the mask's first byte, 20. */
static inline uint64_t mask_of(const char *text, char separator)
{
    const bytes weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint64_t mask = 0;
    for (unsigned at = 0; at < 64; at += sizeof(bytes)) {
        bytes v;
        memcpy(&v, text + at, sizeof v);
        const halves bits = (halves)((bytes)(v == (uint8_t)separator) & weights);
        mask |= (bits[0] * 0x0101010101010101 >> 56 | bits[1] * 0x0101010101010101 >> 56 << 8)
                << at;
    }
    return mask;
}

/* A call of memchr() for each line would take longer than converting the line, since each must
 * wait for the one before. This lists four places at a time, whether or not they are there. */
size_t cli_find_separators(const char *text, size_t len, char separator,
                           uint16_t places[CLI_STRETCH + 4])
{
    size_t count = 0;
    for (size_t at = 0; at < len; at += CLI_INPUT_PADDING) {
        uint64_t mask = mask_of(text + at, separator);
        if (len - at < CLI_INPUT_PADDING)
            mask &= ((uint64_t)1 << (len - at)) - 1;
        do
            for (int i = 0; i < 4; i++, mask &= mask - 1) {
                places[count] = (uint16_t)(at + (size_t)__builtin_ctzll(mask | (uint64_t)1 << 63));
                count += mask != 0;
            }
        while (mask);
    }
    return count;
}
