/* Whatever text, names and files go into a message, the strict reader gets them back. */
#include "fuzz.h"
#include "tests/mime/write/promises.h"

/* Takes the input up to the next byte 0xFF, which no text holds. */
static ew_str take_piece(ew_str *input)
{
    const char *const end = memchr(input->data, 0xFF, input->len);
    const ew_str piece = {input->data, end ? (size_t)(end - input->data) : input->len};
    *input = ew_slice_from(*input, end ? piece.len + 1 : piece.len);
    return piece;
}

/* Any header at all gives an error or a message that is fit to send. */
static void check_any_draft(ew_str draft, const ew_compose_options *options)
{
    ew_buf out = {0};
    ew_error error;
    const ew_status status = ew_compose(draft.data, draft.len, NULL, 0, options, &out, &error);
    require_sound_result(status, &error, draft, &out);
    REQUIRE(status != EW_OK || is_fit_to_send(ew_buf_text(&out), true) ||
            is_fit_to_send(ew_buf_text(&out), false));
    ew_buf_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { CRLF = 1, HAS_HTML = 2, HAS_INLINE = 4, HAS_ATTACHMENT = 8, IS_TEXT = 16, KOI8 = 32 };
    static const unsigned char zeros[EW_COMPOSE_RANDOM_SIZE];
    static const ew_date epoch;
    ew_str input = {(const char *)data, size};
    const uint8_t choice = take_byte(&input);
    if (input.len == 0)
        return 0;
    const ew_compose_options options = {
        .charset = choice & KOI8 ? "koi8-r" : NULL, .date = &epoch, .random = zeros};
    check_any_draft(input, &options);

    letter sent = {.text = take_piece(&input)};
    ew_buf draft = {0};
    ew_put_string(&draft, choice & CRLF ? "Subject: a\r\n\r\n" : "Subject: a\n\n");
    ew_put_str(&draft, sent.text);
    sent.draft = ew_buf_text(&draft);
    if (choice & HAS_HTML)
        sent.files[sent.count++] = (ew_file){.role = EW_FILE_HTML, .bytes = take_piece(&input)};
    if (choice & HAS_INLINE)
        sent.files[sent.count++] =
            (ew_file){.role = EW_FILE_INLINE, .name = EW_STR("a.png"), .bytes = take_piece(&input)};
    if (choice & HAS_ATTACHMENT) {
        const ew_str name = take_piece(&input);
        sent.files[sent.count++] = (ew_file){
            .name = name, .type = ew_str_of(choice & IS_TEXT ? "text/plain" : ""), .bytes = input};
    }

    ew_buf out = {0};
    if (ew_compose(draft.data, draft.len, sent.files, sent.count, &options, &out, NULL) == EW_OK) {
        const char *const broken = broken_by_message(&sent, ew_buf_text(&out));
        if (broken)
            fprintf(stderr, "%s:\n%s", broken, out.data);
        REQUIRE(!broken);
    }
    ew_buf_free(&out);
    ew_buf_free(&draft);
    return 0;
}
