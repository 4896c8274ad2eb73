/* Seeded random drafts with files, made of the pieces that could break a message. */
#ifndef TESTS_MIME_WRITE_LETTERS_H
#define TESTS_MIME_WRITE_LETTERS_H

#include "promises.h"
#include "tests/support/test.h"

typedef struct random_letter {
    letter sent;
    ew_buf draft;
    ew_buf contents[MAX_SENT_FILES];
    ew_buf message;
} random_letter;

static inline void put_random_text(uint64_t *seed, ew_buf *out)
{
    static const char *const pieces[] = {
        "word ", "\n", "\r\n", ".",    "From ",  "--",         "=",      "=_",
        " ",     "\t", "=3D",  "\n\n", "Grüße ", "Счёт-заказ", "見積書", "Bcc: a@example.org\n"};
    const size_t kinds = random_below(seed, 2) ? EW_COUNT(pieces) : 3 + random_below(seed, 9);
    for (size_t left = random_below(seed, 60); left > 0; left--) {
        const char *const piece = pieces[random_below(seed, kinds)];
        const size_t times = random_below(seed, 200) == 0 ? 300 : 1;
        for (size_t i = 0; i < times; i++)
            ew_put_string(out, piece);
    }
}

static inline void add_random_file(uint64_t *seed, ew_file_role role, random_letter *made)
{
    static const char *const names[MAX_SENT_FILES][3] = {
        {"a.png", "Résumé.pdf", "見積書見積書見積書見積書見積書見積書見積書見積書見積書.xlsx"},
        {"b.png", "two words.txt",
         "a name of plain ASCII that is much too long for one line of a header.doc"},
        {"c.png", "semi;colon=.bin", "100%41.bin"},
        {"d.png", "it's (1).bin", "Счёт 1.pdf"},
        {"e.png", "x", "ü"}};
    static const char *const types[] = {"", "image/png", "text/plain", "text/csv; header=present"};
    const size_t index = made->sent.count++;
    ew_buf *const content = &made->contents[index];
    ew_buf_clear(content);
    if (role == EW_FILE_HTML || random_below(seed, 2))
        put_random_text(seed, content);
    else
        for (size_t left = random_below(seed, 400); left > 0; left--)
            ew_put_byte(content, (char)random_below(seed, 256));
    made->sent.files[index] =
        (ew_file){.role = role,
                  .name = ew_str_of(names[index][random_below(seed, EW_COUNT(names[0]))]),
                  .type = ew_str_of(types[random_below(seed, EW_COUNT(types))]),
                  .bytes = ew_buf_text(content)};
}

/* Makes the next letter, and returns its message. */
static inline ew_str compose_random(uint64_t *seed, random_letter *made)
{
    ew_buf_clear(&made->draft);
    ew_put_string(&made->draft, random_below(seed, 2) ? "From: a@example.org\nSubject: Grüße\n\n"
                                                      : "Subject: Grüße\r\n\r\n");
    const size_t header_len = made->draft.len;
    put_random_text(seed, &made->draft);
    const ew_str draft = ew_buf_text(&made->draft);
    made->sent = (letter){.draft = draft, .text = ew_slice_from(draft, header_len)};
    if (random_below(seed, 2))
        add_random_file(seed, EW_FILE_HTML, made);
    for (size_t left = random_below(seed, 3); left > 0; left--)
        add_random_file(seed, EW_FILE_INLINE, made);
    for (size_t left = random_below(seed, 3); left > 0; left--)
        add_random_file(seed, EW_FILE_ATTACHMENT, made);
    ew_buf_clear(&made->message);
    assert_int_equal(ew_compose(draft.data, draft.len, made->sent.files, made->sent.count, NULL,
                                &made->message, NULL),
                     EW_OK);
    return ew_buf_text(&made->message);
}

static inline void free_random_letter(random_letter *made)
{
    ew_buf_free(&made->draft);
    ew_buf_free(&made->message);
    for (size_t i = 0; i < MAX_SENT_FILES; i++)
        ew_buf_free(&made->contents[i]);
}

#endif
