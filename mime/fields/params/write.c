/* Writing a type and its parameters (RFC 2045 section 5.1, RFC 2231). */
#include "mime/charset/convert.h"
#include "mime/fields/params/params.h"
#include "mime/fields/writer.h"
#include "mime/fields/writer_fast.h"

enum {
    DEFAULT_COLUMN = sizeof "Content-Disposition: " - 1,
    WIDTH = EW_WANTED_LINE - 2, /* of a section, between a blank and a ";" */
    /* The least room for a section's text. It takes any character, and keeps a long name from
     * being repeated for each. */
    MIN_ROOM = 3 * EW_ENCODER_MAX,
    MAX_SECTION = 2 * EW_MIME_MAX_TOKEN + 2 * EW_WANTED_LINE
};

static const ew_rule bad_type =
    EW_RULE(EW_ERR_SYNTAX, "bad-type", "the type must be a token, or two with a \"/\" between");
static const ew_rule bad_name =
    EW_RULE(EW_ERR_SYNTAX, "bad-parameter-name",
            "a name or language must be a token without \"*\", \"'\" or \"%\"");
static const ew_rule not_ascii =
    EW_RULE(EW_ERR_SYNTAX, "bad-boundary", "a boundary or charset must be printable ASCII");
static const ew_rule duplicate =
    EW_RULE(EW_ERR_SYNTAX, "duplicate-parameter", "a name is given twice");
static const ew_rule too_long =
    EW_RULE(EW_ERR_LIMIT, "token-too-long",
            "a type, name, language, boundary or charset is over the limit of 255 bytes");

/* Writes the start of `rest` at `*to`, in at most `room` columns, and returns how much it took. */
typedef size_t text_writer(ew_word_writer *writer, ew_str rest, size_t room, char **to);

static size_t write_quoted(ew_word_writer *writer, ew_str rest, size_t room, char **to)
{
    (void)writer;
    char *p = *to;
    const char *const limit = p + room - 1;
    size_t at = 0;
    for (*p++ = '"'; at < rest.len; at++) {
        const char c = rest.data[at];
        const bool is_escaped = ew_needs_backslash(c, '"', '"');
        if ((is_escaped ? p + 1 : p) >= limit)
            break;
        if (is_escaped)
            *p++ = '\\';
        *p++ = c;
    }
    *p++ = '"';
    *to = p;
    return at;
}

static size_t write_utf8(ew_word_writer *writer, ew_str rest, size_t room, char **to)
{
    (void)writer;
    char *p = *to;
    const char *const limit = p + room;
    size_t at = 0;
    for (char *next; at < rest.len && (next = ew_percent_write(p, rest.data[at])) <= limit; at++)
        p = next;
    for (; at < rest.len && ew_is_continuation((unsigned char)rest.data[at]); at--)
        p -= 3;
    *to = p;
    return at;
}

/* Each section leads back to ASCII, since some readers convert them one by one. */
static size_t write_legacy(ew_word_writer *writer, ew_str rest, size_t room, char **to)
{
    const char *const limit = *to + room;
    ew_encoder encoder = {.charset = writer->charset};
    char bytes[EW_ENCODER_MAX];
    size_t at = 0;
    while (at < rest.len) {
        ew_encoder next = encoder;
        const ew_char c = ew_utf8_read(rest.data + at, rest.len - at);
        char *const end = ew_encoder_write(&next, c.code_point, bytes);
        if (!end) { /* it was there when the text was checked, so ICU has failed since */
            writer->status = next.status;
            return rest.len;
        }
        char *const open = ew_percent_encode(*to, bytes, end);
        if (ew_percent_encode(open, end, ew_encoder_finish(&next, end)) > limit)
            break;
        *to = open;
        encoder = next;
        at += c.len;
    }
    *to = ew_percent_encode(*to, bytes, ew_encoder_finish(&encoder, bytes));
    return at;
}

static char *copy(char *to, const char *text, size_t len)
{
    if (len > 0)
        ew_copy_short(to, (ew_str){text, len});
    return to + len;
}

enum { WHOLE = -1 };

/* Writes all that comes before the text of a section, or of a value that is WHOLE. */
static char *write_head(char *to, const ew_param *p, long section, const ew_charset *charset)
{
    to = copy(to, p->name.data, p->name.len);
    if (section != WHOLE) {
        *to++ = '*';
        to = ew_write_number(to, (size_t)section, 10, 1);
    }
    if (charset)
        *to++ = '*';
    *to++ = '=';
    if (charset && section <= 0) {
        to = copy(to, charset->name, charset->name_len);
        *to++ = '\'';
        to = copy(to, p->language.data, p->language.len);
        *to++ = '\'';
    }
    return to;
}

/* Leaves room for `width` columns, and for the ";" that may follow them. */
static void begin_section(ew_line *line, size_t width)
{
    ew_put_mark(line, ';');
    ew_make_room(line, width + 1);
}

static void put_section(ew_line *line, const char *start, const char *end)
{
    begin_section(line, (size_t)(end - start));
    ew_line_append(line, start, (size_t)(end - start));
}

static size_t room_for_text(const char *start, const char *head_end)
{
    const size_t used = (size_t)(head_end - start);
    return used + MIN_ROOM < WIDTH ? WIDTH - used : MIN_ROOM;
}

/* Writes the value whole if it fits a line, or else in sections. `charset` is NULL for quotes. */
EW_INLINE void put_sections(ew_word_writer *writer, const ew_param *p, ew_str rest,
                            const ew_charset *charset, text_writer *write_text)
{
    char text[MAX_SECTION];
    const size_t whole = room_for_text(text, write_head(text, p, WHOLE, charset));
    long section = rest.len > whole ? 0 : WHOLE;
    do {
        char *end = write_head(text, p, section, charset);
        const size_t taken = write_text(writer, rest, room_for_text(text, end), &end);
        if (section++ == WHOLE && taken < rest.len)
            continue; /* it did not fit after all, so it starts again as section 0 */
        put_section(&writer->line, text, end);
        rest = ew_slice_from(rest, taken);
    } while (rest.len > 0);
}

/* A token, or a quoted string of any length. */
static void put_whole(ew_line *line, const ew_param *p, ew_str value, bool is_token)
{
    char text[3 * EW_MIME_MAX_TOKEN + 4];
    char *end = write_head(text, p, WHOLE, NULL);
    if (is_token)
        end = copy(end, value.data, value.len);
    else
        write_quoted(NULL, value, 2 * value.len + 2, &end);
    put_section(line, text, end);
}

static void put_opaque(ew_field_writer *w, const ew_param *p, ew_str value)
{
    if (ew_has_any(value, EW_CHAR_UNPRINTABLE))
        ew_field_refuse(w, &not_ascii);
    else if (value.len > EW_MIME_MAX_TOKEN)
        ew_field_refuse(w, &too_long);
    else
        put_whole(&w->words.line, p, value, ew_is_all(value, EW_CHAR_ATTRIBUTE));
}

/* Most values need no more than quotes, and fit a line. False, with nothing written, for others. */
static bool put_simple_param(ew_line *line, const ew_param *p)
{
    const size_t head = p->name.len + strlen("=");
    if (p->language.len > 0 || p->value.len == 0 || p->value.len > WIDTH ||
        head + p->value.len + strlen("\"\"") > WIDTH)
        return false;
    const ew_quoting quoting = ew_quoting_for(p->value, EW_CHAR_ATTRIBUTE);
    if (quoting == EW_NEEDS_MORE)
        return false;
    const char *const quotes = ew_marks_for(quoting);
    const size_t width = head + ew_enclosed_width(p->value, quotes);
    begin_section(line, width);
    char *const room = ew_line_room(line, width);
    if (room) {
        ew_copy_short(room, p->name);
        room[p->name.len] = '=';
        ew_write_enclosed(room + head, p->value, quotes);
        ew_line_commit(line, width);
    }
    return true;
}

static void put_param(ew_field_writer *w, const ew_param *p)
{
    ew_word_writer *const writer = &w->words;
    ew_str value = {p->value.len > 0 ? p->value.data : "", p->value.len};
    if (!ew_is_all(p->name, EW_CHAR_ATTRIBUTE) ||
        (p->language.len > 0 && !ew_is_all(p->language, EW_CHAR_ATTRIBUTE)))
        ew_field_refuse(w, &bad_name);
    else if (p->name.len > EW_MIME_MAX_TOKEN || p->language.len > EW_MIME_MAX_TOKEN)
        ew_field_refuse(w, &too_long);
    else if (put_simple_param(&writer->line, p))
        return;
    if (!ew_accept_text(w, &value))
        return;
    /* Readers decode a look-alike of a word even in quotes, but not in an extended value. */
    const bool is_extended = p->language.len > 0 ||
                             ew_find_class_pair(value.data, 0, value.len, EW_CHAR_EQUALS,
                                                EW_CHAR_QUESTION, EW_CHAR_UNPRINTABLE) < value.len;
    if (ew_is_opaque_param(p->name))
        put_opaque(w, p, value);
    else if (is_extended && writer->charset == EW_UTF8)
        put_sections(writer, p, value, EW_UTF8, write_utf8);
    else if (is_extended)
        put_sections(writer, p, value, writer->charset, write_legacy);
    else if (p->name.len + 1 + value.len <= WIDTH && ew_is_all(value, EW_CHAR_ATTRIBUTE))
        put_whole(&writer->line, p, value, true);
    else
        put_sections(writer, p, value, NULL, write_quoted);
}

static void put_type(ew_field_writer *w, ew_str type)
{
    const size_t slash = ew_skip_class(type.data, 0, type.len, EW_CHAR_TOKEN);
    const bool has_subtype = slash < type.len && type.data[slash] == '/' &&
                             ew_is_all(ew_slice_from(type, slash + 1), EW_CHAR_TOKEN);
    if (slash == 0 || (slash < type.len && !has_subtype))
        ew_field_refuse(w, &bad_type);
    else if (type.len > EW_MIME_MAX_TOKEN)
        ew_field_refuse(w, &too_long);
    else
        ew_put_unbroken(&w->words.line, type.data, type.len, 1);
}

/* True if no two names have the same length, which is usual and saves comparing them. */
static bool differ_in_length(const ew_param *params, size_t count)
{
    uint64_t lengths = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t length = UINT64_C(1) << params[i].name.len % 64;
        if (lengths & length)
            return false;
        lengths |= length;
    }
    return true;
}

/* Fails the call if two of the parameters that count have one name. */
static void refuse_duplicates(ew_field_writer *w, const ew_param *params, size_t count)
{
    EW_SCRATCH(raws, ew_raw_param, 16);
    for (size_t i = 0; i < count; i++) {
        const ew_raw_param p = {params[i].name.data, (uint32_t)params[i].name.len,
                                .start = (uint32_t)i};
        if (!params[i].is_overridden)
            ew_put(&raws, &p, sizeof p);
    }
    ew_raw_param *const all = EW_ITEMS(&raws, ew_raw_param);
    const size_t kept = EW_ITEM_COUNT(&raws, ew_raw_param);
    ew_order_raw_params(all, kept);
    for (size_t i = 1; i < kept && w->status == EW_OK; i++) {
        if (all[i].rank == all[i - 1].rank) {
            ew_field_refuse(w, &duplicate);
            ew_blame_item(w, all[i].start);
        }
    }
    ew_scratch_free(&raws, w->words.line.out);
}

/* Blames a fault on the parameter's span if it was typed, or else on its index. */
static void put_params(ew_field_writer *w, const ew_param *params, size_t count, bool is_typed)
{
    for (size_t i = 0; i < count && w->status == EW_OK; i++) {
        if (!params[i].is_overridden)
            put_param(w, &params[i]);
        if (is_typed)
            ew_blame(w, params[i].span);
        else
            ew_blame_item(w, i);
    }
}

ew_status ew_params_write(const char *value, size_t len, const ew_param *params, size_t count,
                          const ew_mime_encode_options *options, ew_buf *out, ew_error *error)
{
    ew_field_writer w;
    if (!ew_field_writer_begin(&w, (ew_str){value, len}, options, DEFAULT_COLUMN, out, error))
        return w.status;
    if (!params && count > 0)
        ew_field_refuse(&w, &ew_rule_null_argument);
    else if (ew_overlaps(out, params))
        ew_field_refuse(&w, &ew_rule_overlap);
    else if (count > EW_MIME_MAX_ITEMS)
        ew_field_refuse(&w, &ew_rule_too_many_params);
    for (size_t i = 0; params && i < count && w.status == EW_OK; i++) {
        const ew_param *const p = &params[i];
        ew_accept_item(&w, i, (ew_str[]){p->name, p->value, p->language}, EW_RESERVED_OK(p));
    }
    if (w.status == EW_OK)
        put_type(&w, (ew_str){value, len});
    if (params)
        put_params(&w, params, count, false);
    if (params && w.status == EW_OK && !differ_in_length(params, count))
        refuse_duplicates(&w, params, count);
    return ew_field_writer_end(&w);
}

static void put_typed_params(ew_field_writer *w, ew_lexer *l)
{
    ew_local_params local;
    ew_params *const params = ew_params_on(&local);
    if (w->flags & EW_MIME_KEEP_WORDS)
        l->decodes_words = true;
    ew_read_params(l, params);
    if (ew_lexer_ok(l))
        put_type(w, params->value);
    put_params(w, params->items, params->count, true);
    ew_params_free(params);
}

ew_status ew_params_encode(const char *text, size_t len, const ew_mime_encode_options *options,
                           ew_buf *out, ew_error *error)
{
    return ew_encode_typed(put_typed_params, (ew_str){text, len}, options, DEFAULT_COLUMN, out,
                           error);
}
