/* A file as a part of a new message. Its content is read and written a piece at a time. */
#include "mime/fields/params/params.h"
#include "mime/write/write.h"

enum {
    PIECE = 57 * 1024,    /* whole lines of base64 */
    MAX_QUOTED_NAME = 400 /* with a backslash for each byte, it still fits a line */
};

static const ew_rule unreadable =
    EW_RULE(EW_ERR_SYSTEM, "unreadable-file", "the file could not be read");
static const ew_rule bad_type =
    EW_RULE(EW_ERR_SYNTAX, "bad-file-type",
            "a file needs a type and a subtype, such as image/png, and cannot be a multipart");
static const ew_rule not_7bit = EW_RULE(
    EW_ERR_SYNTAX, "message-not-7bit",
    "an attached message must be 7-bit with short lines; send it as application/octet-stream");

/* Up to PIECE bytes of the file from `offset` on. There are fewer only at its end. */
static ew_str read_piece(ew_composer *c, const ew_file *file, uint64_t offset, ew_buf *scratch)
{
    if (!file->read) {
        const size_t start = (size_t)offset;
        return start < file->bytes.len
                   ? (ew_str){file->bytes.data + start, EW_MIN(file->bytes.len - start, PIECE)}
                   : EW_STR("");
    }
    char *const room = ew_scratch_room(scratch, PIECE, 1);
    const size_t len = room ? file->read(offset, room, PIECE, file->user) : 0;
    if (!room || len > PIECE) {
        ew_composer_refuse(c, room ? &unreadable : &ew_rule_no_memory);
        return EW_STR("");
    }
    return (ew_str){room, len};
}

ew_str ew_composer_load_file(ew_composer *c, const ew_file *file, ew_buf *storage)
{
    if (!file->read)
        return file->bytes.len > 0 ? file->bytes : EW_STR("");
    ew_buf scratch = {0};
    ew_str piece;
    do {
        piece = read_piece(c, file, storage->len, &scratch);
        ew_put_str(storage, piece);
    } while (piece.len == PIECE && !storage->failed);
    ew_scratch_release(&scratch);
    return storage->len > 0 ? ew_buf_text(storage) : EW_STR("");
}

/* Text without a charset would be read as ASCII, so a file that proves to be UTF-8 is labelled. */
static bool needs_utf8_label(ew_composer *c, const ew_file *file, ew_buf *scratch)
{
    bool is_ascii = true;
    for (uint64_t offset = 0;;) {
        const ew_str piece = read_piece(c, file, offset, scratch);
        const size_t valid = ew_utf8_valid_prefix(piece.data, piece.len);
        is_ascii = is_ascii && ew_is_ascii(piece);
        if (piece.len < PIECE)
            return !is_ascii && valid == piece.len;
        if (valid <= PIECE - EW_UTF8_MAX)
            return false;
        offset += valid; /* a character that the piece cuts is read again */
    }
}

static void put_base64(ew_composer *c, const ew_file *file, ew_buf *scratch)
{
    const ew_transfer_encode_options options = {.uses_lf = c->draft.folding == EW_MIME_FOLD_LF};
    ew_str piece = {.len = PIECE};
    for (uint64_t offset = 0; piece.len == PIECE && ew_composer_ok(c); offset += PIECE) {
        piece = read_piece(c, file, offset, scratch);
        if (c->status == EW_OK)
            c->status = ew_transfer_encode(EW_TRANSFER_BASE64, piece.data, piece.len, &options,
                                           c->out, c->error);
        ew_composer_flush(c);
    }
}

/* The whole lines of a piece that is not the last. The rest starts the next piece. */
static ew_str whole_lines(ew_str piece)
{
    size_t end = piece.len;
    while (end > 0 && piece.data[end - 1] != '\n')
        end--;
    return end > 0 ? ew_slice(piece, 0, end) : piece;
}

/* RFC 2046 section 5.2.1 allows a message no encoding, so it must be fit to send as it is. This
 * checks that, and with `copies` also writes it. */
static void pass_message(ew_composer *c, const ew_file *file, bool copies, ew_buf *scratch)
{
    bool is_last = false;
    for (uint64_t offset = 0; !is_last && ew_composer_ok(c);) {
        const ew_str piece = read_piece(c, file, offset, scratch);
        is_last = piece.len < PIECE;
        const ew_str lines = is_last ? piece : whole_lines(piece);
        offset += lines.len;
        for (ew_str rest = lines; rest.len > 0 && c->status == EW_OK;)
            if (!ew_composer_admit_line(c, ew_take_line(&rest)))
                ew_composer_refuse(c, &not_7bit);
        if (copies) {
            ew_put_lines(c->out, lines, c->draft.line_end);
            ew_composer_flush(c);
        }
    }
}

/* RFC 6532 section 3.7 lets message/global be encoded. */
static bool is_message(const ew_params *type)
{
    return ew_str_has_at(type->value, 0, "message/") &&
           !ew_str_has_at(type->value, 0, "message/global");
}

static void read_type(ew_composer *c, const ew_file *file, ew_params *type)
{
    static const ew_mime_decode_options strict = {.flags = EW_MIME_STRICT};
    const ew_str text = file->type.len > 0 ? file->type : EW_STR("application/octet-stream");
    c->status = ew_params_parse(text.data, text.len, &strict, type, c->error);
    if (c->status != EW_ERR_NO_MEMORY && (!memchr(type->value.data, '/', type->value.len) ||
                                          ew_str_has_at(type->value, 0, "multipart/")))
        ew_composer_refuse(c, &bad_type);
}

/* Outlook and some others read a name only from Content-Type, in one piece or in encoded-words.
 * RFC 2047 forbids words there, but readers that know RFC 2231 take Content-Disposition's name. */
static void put_old_style_name(ew_composer *c, size_t column, ew_str name)
{
    ew_word_writer writer;
    const ew_mime_encode_options options = {.context = EW_MIME_CONTEXT_PHRASE,
                                            .encoding = EW_MIME_ENCODING_Q,
                                            .folding = c->draft.folding,
                                            .column = column};
    ew_word_writer_begin(&writer, &options, c->out, NULL);
    ew_put_mark(&writer.line, ';');
    if (name.len > MAX_QUOTED_NAME || ew_has_word_mark_or(name, EW_CHAR_UNPRINTABLE)) {
        ew_put_unbroken(&writer.line, "name=\"", strlen("name=\""), EW_MAX_WORD);
        ew_write_words(&writer, name.data, name.len, 1);
        ew_put_byte(c->out, '"');
    } else {
        ew_put_unbroken(&writer.line, "name=", strlen("name="), name.len + strlen("\"\""));
        ew_put_enclosed(c->out, name, "\"\"", false);
    }
}

static void put_header(ew_composer *c, size_t index, const ew_params *type, bool is_utf8)
{
    const ew_file *const file = &c->files[index];
    const ew_param filename = {.name = EW_STR("filename"), .value = ew_base_name(file)};
    const ew_param charset = {.name = EW_STR("charset"), .value = EW_STR("utf-8")};
    const bool has_name = filename.value.len > 0;
    ew_str checked = filename.value;
    c->status = ew_check_text(EW_UTF8, 0, &checked, NULL, c->error);

    EW_SCRATCH(params, ew_param, 4);
    ew_copy_params(&params, type, has_name ? "name" : "");
    if (is_utf8)
        ew_put(&params, &charset, sizeof charset);
    const size_t column =
        ew_composer_put_params(c, "Content-Type", type->value, EW_ITEMS(&params, ew_param),
                               EW_ITEM_COUNT(&params, ew_param));
    ew_scratch_free(&params, c->out);
    if (has_name && ew_composer_ok(c))
        put_old_style_name(c, column, filename.value);
    ew_composer_end_line(c);

    const bool is_inline = file->role == EW_FILE_INLINE;
    ew_composer_put_params(c, "Content-Disposition",
                           is_inline ? EW_STR("inline") : EW_STR("attachment"), &filename,
                           has_name ? 1 : 0);
    ew_composer_end_line(c);
    if (is_inline) {
        ew_put_string(c->out, "Content-ID: <");
        ew_put_content_id(c, index, c->out);
        ew_put_byte(c->out, '>');
        ew_composer_end_line(c);
    }
    ew_composer_end_header(c, is_message(type) ? EW_TRANSFER_IDENTITY : EW_TRANSFER_BASE64);
}

/* The header is tried out, and taken back. */
static void check(ew_composer *c, size_t index, const ew_params *type, ew_buf *scratch)
{
    const size_t mark = c->out->len;
    put_header(c, index, type, false);
    c->out->len = mark;
    if (is_message(type))
        pass_message(c, &c->files[index], false, scratch);
}

static void put(ew_composer *c, size_t index, const ew_params *type, ew_buf *scratch)
{
    const ew_file *const file = &c->files[index];
    const bool is_utf8 = ew_str_has_at(type->value, 0, "text/") &&
                         !ew_params_find(type, "charset") && needs_utf8_label(c, file, scratch);
    if (c->status == EW_OK)
        put_header(c, index, type, is_utf8);
    if (is_message(type))
        pass_message(c, file, true, scratch);
    else
        put_base64(c, file, scratch);
}

/* Does one of those two jobs with the file's type, and blames any failure on the file. */
static void with_type(ew_composer *c, size_t index,
                      void (*job)(ew_composer *, size_t, const ew_params *, ew_buf *))
{
    ew_local_params local;
    ew_params *const type = ew_params_on(&local);
    ew_buf scratch = {0};
    read_type(c, &c->files[index], type);
    if (c->status == EW_OK)
        job(c, index, type, &scratch);
    if (c->status != EW_OK)
        ew_blame_index(c->error, index);
    ew_scratch_release(&scratch);
    ew_params_free(type);
}

void ew_composer_check_file(ew_composer *c, size_t index)
{
    with_type(c, index, check);
}

void ew_composer_put_file(ew_composer *c, size_t index)
{
    with_type(c, index, put);
}
