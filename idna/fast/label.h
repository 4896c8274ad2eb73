/* What punycode/order.c does, for a label of DNS length, where quadratic steps on vectors are
 * quicker. */
#ifndef EW_IDNA_FAST_LABEL_H
#define EW_IDNA_FAST_LABEL_H

#include "idna/fast/window.h"
#include "idna/process.h"
#include "idna/punycode/punycode.h"

/* The most characters, and the room that each array here must have. */
enum { EW_FEW = 64, EW_FEW_ROOM = EW_FEW + EW_VEC_SIZE };

/* A non-basic character and its place in the label, as a number that sorts by both. */
EW_INLINE uint32_t ew_insertion_key(uint32_t code_point, size_t place)
{
    return code_point * EW_FEW + (uint32_t)place;
}

/* A character's index is its place, less the `later` ones: those before it with greater keys. */
EW_INLINE ew_insertion ew_insertion_of(uint32_t key, uint32_t later)
{
    return (ew_insertion){key / EW_FEW, key % EW_FEW - later};
}

#if EW_VECTOR

/* Sorts by comparing all pairs, eight keys at a time. A character's turn to be inserted is the
 * number of smaller keys, and its `later` the number of greater keys that stand before it.
 *
 *     label          ü    b    ä    ö
 *     key's place    0         2    3
 *     turn           2         0    1
 *     later          0         1    1     so ä goes in at index 1, then ö at 2, then ü at 0
 */
EW_INLINE void ew_sort_by_counting(uint32_t *keys, size_t count, ew_insertion *to)
{
    enum { LANES = 4, VECTORS = 2 };
    memset(keys + count, 0, VECTORS * sizeof(ew_vec));
    uint32_t turns[EW_FEW];
    uint32_t laters[EW_FEW];
    for (size_t first = 0; first < count; first += VECTORS * LANES) {
        ew_vec_i32 turn[VECTORS] = {0};
        ew_vec_i32 later[VECTORS] = {0};
        for (size_t i = 0; i < count; i++) {
            const ew_vec_i32 other = (ew_vec_i32){0} + (int32_t)keys[i];
#pragma GCC unroll 2
            for (size_t v = 0; v < VECTORS; v++) { /* a true comparison is -1 */
                const ew_vec_i32 key = (ew_vec_i32)ew_vec_load(keys + first + v * LANES);
                const ew_vec_i32 is_smaller = other < key;
                turn[v] -= is_smaller;
                later[v] -= ~is_smaller & ((other & (EW_FEW - 1)) < (key & (EW_FEW - 1)));
            }
        }
        memcpy(turns + first, turn, sizeof turn);
        memcpy(laters + first, later, sizeof later);
    }
    for (size_t i = 0; i < count; i++)
        to[turns[i]] = ew_insertion_of(keys[i], laters[i]);
}

#endif

/* The insertions for `count` > 0 keys. Most labels in Latin letters have one or two. */
EW_INLINE void ew_sort_few(uint32_t *keys, size_t count, ew_insertion *to)
{
    if (count == 1) {
        to[0] = ew_insertion_of(keys[0], 0);
    } else if (count == 2) {
        const bool swaps = keys[0] > keys[1];
        to[0] = ew_insertion_of(swaps ? keys[1] : keys[0], swaps ? 1 : 0);
        to[1] = ew_insertion_of(swaps ? keys[0] : keys[1], 0);
    } else {
#if EW_VECTOR
        ew_sort_by_counting(keys, count, to);
#else
        ew_insertion items[2][EW_FEW];
        for (uint32_t i = 0; i < count; i++)
            items[0][i] = ew_insertion_of(keys[i], i);
        memcpy(to, ew_sort_insertions(items[0], count, items[1]), count * sizeof *to);
#endif
    }
}

/* Inserts a character among `len` others. Moving a constant count spares memmove()'s branches. */
EW_INLINE void ew_insert_among_few(uint32_t *chars, size_t len, ew_insertion insertion)
{
    uint32_t *const place = chars + insertion.index;
    const size_t after = len - insertion.index;
    if (EW_LIKELY(after <= 16)) {
#pragma GCC unroll 4
        for (size_t i = 16; i > 0; i -= 4)
            memmove(place + i - 3, place + i - 4, 4 * sizeof *place);
    } else {
        memmove(place + 1, place, after * sizeof *place);
    }
    *place = insertion.code_point;
}

/* Steps 1 to 3 in one pass, for the fast path: reads a label, mapped and in NFC, or gives up. */

/* A label's characters, and the same again as Punycode wants them: the basic ones and the rest.
 * Each array has room for EW_FEW_ROOM. */
typedef struct ew_label_builder {
    uint32_t *chars;
    uint32_t *keys;
    char *basic_text;
    size_t len;
    size_t basics;
    uint32_t traits; /* with EW_MAPPED if the text has changed in more than ASCII case */
} ew_label_builder;

EW_INLINE void ew_label_push(ew_label_builder *r, uint32_t c, uint32_t traits)
{
    r->keys[r->len - r->basics] = ew_insertion_key(c, r->len);
    r->chars[r->len++] = c;
    r->traits |= traits;
}

/* Adds a mapped character. False if the label needs the plain path. */
EW_INLINE bool ew_label_add(ew_label_builder *r, uint32_t c, uint32_t traits)
{
    if (traits & (EW_COMPOSES | EW_NON_STARTER) && r->len > 0) {
        const uint32_t last = r->chars[r->len - 1];
        const uint32_t step = ew_nfc_step(last, c);
        if (step == EW_NFC_UNKNOWN)
            return false;
        if (step != EW_NFC_APPEND) {
            r->len--;
            if (last < EW_FIRST_NON_BASIC)
                r->basics--;
            c = step;
            traits = ew_traits_of(c) | EW_MAPPED;
        }
    }
    r->basic_text[r->basics] = (char)c;
    ew_label_push(r, c, traits);
    if (c < EW_FIRST_NON_BASIC)
        r->basics++; /* which leaves its key to be overwritten */
    return r->len <= EW_MAX_LABEL;
}

EW_INLINE bool ew_label_expand(ew_label_builder *r, const ew_record *record)
{
    const uint32_t *const counted = &ew_idna_expansions[record->mapping];
    r->traits |= EW_MAPPED;
    for (uint32_t i = 1; i <= counted[0]; i++)
        if (!ew_label_add(r, counted[i], ew_traits_of(counted[i])))
            return false;
    return true;
}

/* Adds the letters, digits and hyphens at `at` in a window, up to a vector of them, and returns
 * their count. Their traits do not matter. For "tea.example", `stops` is 0 0 0 1 ... and the count
 * is 3, though sixteen characters are copied. */
EW_INLINE size_t ew_label_add_run(ew_label_builder *r, const char *lowered, uint64_t stops,
                                  size_t at)
{
    const size_t run = ew_first_bit(stops >> at | 1U << EW_VEC_SIZE);
    memcpy(r->basic_text + r->basics, lowered + at, EW_VEC_SIZE);
    ew_widen(r->chars + r->len, lowered + at);
    r->len += run;
    r->basics += run;
    return run;
}

/* Reads the label at `at` in `rest`, whose start is also in `lowered`, with a bit in `stops` for
 * each byte that is no letter, digit or hyphen, or is beyond the window. Returns the place after
 * its full stop, as if there were one at the end; or 0 if it needs the plain path. */
EW_INLINE size_t ew_read_label(ew_label_builder *r, ew_str rest, const char *lowered,
                               uint64_t stops, size_t at)
{
    for (;;) {
        if (at <= EW_WINDOW && !(stops >> at & 1))
            at += ew_label_add_run(r, lowered, stops, at);
        if (r->len > EW_MAX_LABEL)
            return 0;
        if (at == rest.len || rest.data[at] == '.')
            return at + 1;
        const ew_char read = ew_utf8_read(rest.data + at, rest.len - at);
        if (read.code_point == EW_MALFORMED)
            return 0;
        at += read.len;
        const ew_record *const record = ew_record_of(read.code_point);
        const uint32_t c = ew_target_of(read.code_point, record);
        if (EW_LIKELY(read.len > 1 && !(record->traits & (EW_MAY_NOT_BE_NFC | EW_EXPANDS)))) {
            /* Set apart so that the CPU can go on before the record has arrived. */
            ew_label_push(r, read.code_point, record->traits);
        } else if (record->traits & EW_EXPANDS) {
            if (!ew_label_expand(r, record))
                return 0;
        } else if (c == '.') {
            r->traits |= EW_MAPPED;
            return at;
        } else if (!ew_label_add(r, c, record->traits)) {
            return 0;
        }
    }
}

#endif
