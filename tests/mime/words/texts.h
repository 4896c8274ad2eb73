/* Seeded text, made of what is awkward to encode. */
#ifndef TESTS_WORDS_TEXTS_H
#define TESTS_WORDS_TEXTS_H

#include "tests/support/test.h"

#include "core/buf.h"

#define PICK(seed, array) (array)[random_below(seed, EW_COUNT(array))]

/* Draws on a few of the pieces, so that each kind of text comes up in bulk. */
static inline void random_mix(uint64_t *seed, const char *const *pieces, size_t count, ew_buf *out)
{
    const char *few[6];
    for (size_t i = 0; i < EW_COUNT(few); i++)
        few[i] = pieces[random_below(seed, count)];
    ew_buf_clear(out);
    const size_t most = random_below(seed, 20) == 0 ? 400 : 30;
    for (size_t left = random_below(seed, most); left > 0; left--) {
        const char *const piece = PICK(seed, few);
        for (size_t n = random_below(seed, 300) == 0 ? random_below(seed, 400) + 1 : 1; n > 0; n--)
            ew_put_string(out, piece);
    }
    ew_buf_append(out, "", 0);
}

static inline void random_text(uint64_t *seed, ew_buf *out)
{
    static const char *const pieces[] = {" ",      " ",
                                         "word ",  "plain text ",
                                         "a",      "supercalifragilistic",
                                         "\t",     "=?",
                                         "?=",     "=",
                                         "_",      "\"",
                                         "\\",     "(",
                                         ")",      ", ",
                                         ".",      "<a@b>",
                                         "~",      "é",
                                         "Köln ",  "ß",
                                         "жук ",   "予定",
                                         "会議 ",  "한글",
                                         "¥",      "€",
                                         "😀",      "e\u0301",
                                         "🇸🇪",     "👩\u200D👩\u200D👧",
                                         "क्षि",    "\u00A0",
                                         "\uFEFF", "=?utf-8?Q?x?="};
    random_mix(seed, pieces, EW_COUNT(pieces), out);
}

#endif
