/* Composing a message. It has at most this shape, without the multiparts that hold only one part:
 *
 *     mixed(alternative(text, related(HTML, inline files)), attachments)
 *
 * All input is checked first, so that a message is never begun and then refused.
 */
#define _DEFAULT_SOURCE /* for getentropy() */

#include "mime/fields/params/params.h"
#include "mime/write/write.h"

#include <sys/random.h>
#include <unistd.h>

static const ew_rule too_many =
    EW_RULE(EW_ERR_LIMIT, "too-many-files", "the files are over the limit of 10,000");
static const ew_rule second_html =
    EW_RULE(EW_ERR_ARGUMENT, "second-html", "a message has only one text in HTML");
static const ew_rule no_boundary =
    EW_RULE(EW_ERR_LIMIT, "no-boundary-left",
            "the text holds the last boundary that these random bytes give");
static const ew_rule no_random =
    EW_RULE(EW_ERR_SYSTEM, "no-random-bytes", "the system gave no random bytes");
static const ew_rule unwritable =
    EW_RULE(EW_ERR_SYSTEM, "unwritable-message", "the message could not be written");

/* The parts that the message will have. */
typedef struct shape {
    const ew_params *type; /* of the draft's text */
    ew_text_part text;
    ew_text_part html;
    ew_buf loaded; /* these two hold copies of the HTML, if any are needed */
    ew_buf linked;
    size_t html_index; /* among the files */
    bool has_text;
    bool has_html;
    bool has_inline;
    bool has_attachments;
} shape;

void ew_composer_flush(ew_composer *c)
{
    ew_buf *const out = c->out;
    if (!c->options->write || !ew_composer_ok(c) || out->len == c->mark)
        return;
    if (!c->options->write(out->data + c->mark, out->len - c->mark, c->options->user))
        ew_composer_refuse(c, &unwritable);
    out->len = c->mark;
}

static void add_file(ew_composer *c, shape *s, size_t index)
{
    const ew_file *const file = &c->files[index];
    if (ew_check_str(file->name, c->out, c->error) != EW_OK ||
        ew_check_str(file->type, c->out, c->error) != EW_OK ||
        ew_check_str(file->bytes, c->out, c->error) != EW_OK)
        c->status = EW_ERR_ARGUMENT;
    else if ((unsigned)file->role > EW_FILE_HTML || !EW_RESERVED_OK(file))
        ew_composer_refuse(c, &ew_rule_bad_option);
    else if (file->role == EW_FILE_HTML && s->has_html)
        ew_composer_refuse(c, &second_html);
    else if (file->role != EW_FILE_HTML)
        ew_composer_check_file(c, index);
    if (c->status != EW_OK)
        ew_blame_index(c->error, index);

    if (file->role == EW_FILE_HTML)
        s->html_index = index;
    s->has_html |= file->role == EW_FILE_HTML;
    s->has_inline |= file->role == EW_FILE_INLINE;
    s->has_attachments |= file->role == EW_FILE_ATTACHMENT;
}

/* True if the draft's own text is the HTML that shows the inline files. */
static bool text_is_html(const shape *s)
{
    return !s->has_html && ew_str_is(s->type->value, "text/html");
}

static bool has_related(const shape *s)
{
    return s->has_inline && (s->has_html || text_is_html(s));
}

static bool is_single_part(const shape *s)
{
    return !s->has_inline && !s->has_attachments && !(s->has_html && s->has_text);
}

static bool is_blank(ew_str text)
{
    return ew_skip_spaces(text, 0) == text.len;
}

/* The content of the HTML file, checked and without a byte order mark. */
static ew_str load_html(ew_composer *c, shape *s)
{
    const ew_str html = ew_composer_load_file(c, &c->files[s->html_index], &s->loaded);
    c->out->failed |= s->loaded.failed;
    if (ew_composer_ok(c))
        c->status = ew_utf8_check(html.data, html.len, c->error);
    if (c->status != EW_OK)
        ew_blame_index(c->error, s->html_index);
    return ew_slice_from(html, ew_bom_len(html));
}

/* A reader shows only one of two alternatives, so a blank one would hide the other. */
static void choose_texts(shape *s, ew_str text, ew_str html)
{
    s->has_html = s->has_html && !is_blank(html);
    s->has_text = !s->has_html || !is_blank(text);
}

static void prepare_draft_text(ew_composer *c, shape *s)
{
    const ew_str body = c->draft.body;
    c->status = ew_utf8_check(body.data, body.len, c->error);
    if (c->status == EW_OK)
        ew_composer_prepare_text(c,
                                 text_is_html(s) ? ew_link_inline_files(c, body, &s->linked) : body,
                                 is_single_part(s), &s->text);
    if (c->status != EW_OK && c->error && c->error->length > 0) {
        /* Linking may have made the text longer than the body. */
        const size_t offset = EW_MIN(c->error->offset, body.len - c->error->length);
        c->error->offset = c->draft.header.len + c->draft.empty_line.len + offset;
    }
}

static void prepare_html(ew_composer *c, shape *s, ew_str html)
{
    ew_composer_prepare_text(c, ew_link_inline_files(c, html, &s->linked), is_single_part(s),
                             &s->html);
    if (c->status != EW_OK)
        ew_blame_index(c->error, s->html_index);
}

static void prepare_texts(ew_composer *c, shape *s)
{
    const ew_str html = s->has_html ? load_html(c, s) : EW_STR("");
    choose_texts(s, c->draft.body, html);
    if (ew_composer_ok(c))
        prepare_draft_text(c, s);
    if (ew_composer_ok(c) && s->has_html)
        prepare_html(c, s, html);
    c->out->failed |= s->linked.failed;
    if (c->status == EW_OK && c->generation >> 4 * EW_GENERATION_DIGITS != 0)
        ew_composer_refuse(c, &no_boundary);
}

/* The boundaries are all of one length, so none starts with another. Their "=_" can occur in
 * neither base64 nor quoted-printable. */
typedef struct boundary {
    char text[EW_BOUNDARY_STEM + EW_GENERATION_DIGITS + 1];
} boundary;

static void put_delimiter(ew_composer *c, const boundary *b, const char *ending)
{
    ew_composer_end_line(c);
    ew_put_string(c->out, "--");
    ew_put(c->out, b->text, sizeof b->text);
    ew_put_string(c->out, ending);
}

static void next_part(ew_composer *c, const boundary *b)
{
    put_delimiter(c, b, "");
    ew_composer_end_line(c);
}

/* Writes the multipart's own header, and begins its first part. */
static boundary open_multipart(ew_composer *c, const char *type)
{
    boundary b;
    memcpy(b.text, c->stem, sizeof c->stem);
    char *const letter =
        ew_write_number(b.text + sizeof c->stem, c->generation, 16, EW_GENERATION_DIGITS);
    *letter = type[strlen("multipart/")]; /* "m", "a" or "r" */
    /* RFC 2387 section 3.1: multipart/related also names the type of its first part. */
    const ew_param params[] = {{.name = EW_STR("boundary"), .value = {b.text, sizeof b.text}},
                               {.name = EW_STR("type"), .value = EW_STR("text/html")}};
    ew_composer_put_params(c, "Content-Type", ew_str_of(type), params,
                           strcmp(type, "multipart/related") == 0 ? 2 : 1);
    ew_composer_end_line(c);
    next_part(c, &b);
    return b;
}

static void put_files(ew_composer *c, const boundary *b, ew_file_role role)
{
    for (size_t i = 0; i < c->count && ew_composer_ok(c); i++) {
        if (c->files[i].role == role) {
            next_part(c, b);
            ew_composer_put_file(c, i);
        }
    }
}

/* Writes the HTML with its inline files, or else the text alone. */
static void put_richest(ew_composer *c, const shape *s)
{
    static const ew_params html = {.value = {"text/html", sizeof "text/html" - 1}};
    const boundary related =
        has_related(s) ? open_multipart(c, "multipart/related") : (boundary){{0}};
    ew_composer_put_text(c, s->has_html ? &html : s->type, s->has_html ? &s->html : &s->text,
                         is_single_part(s));
    if (has_related(s)) {
        put_files(c, &related, EW_FILE_INLINE);
        put_delimiter(c, &related, "--");
    }
}

static void put_alternatives(ew_composer *c, const shape *s)
{
    if (!s->has_html || !s->has_text) {
        put_richest(c, s);
        return;
    }
    const boundary alternative = open_multipart(c, "multipart/alternative");
    ew_composer_put_text(c, s->type, &s->text, false);
    next_part(c, &alternative);
    put_richest(c, s);
    put_delimiter(c, &alternative, "--");
}

/* Inline files that no HTML can show stand beside the attachments. */
static void put_content(ew_composer *c, const shape *s)
{
    const bool has_loose_inline = s->has_inline && !has_related(s);
    if (s->has_attachments || has_loose_inline) {
        const boundary mixed = open_multipart(c, "multipart/mixed");
        put_alternatives(c, s);
        if (has_loose_inline)
            put_files(c, &mixed, EW_FILE_INLINE);
        put_files(c, &mixed, EW_FILE_ATTACHMENT);
        put_delimiter(c, &mixed, "--");
    } else {
        put_alternatives(c, s);
    }
    if (!is_single_part(s))
        ew_composer_end_line(c);
}

static void draw_random(ew_composer *c, unsigned char random[EW_COMPOSE_RANDOM_SIZE])
{
    if (c->options->random)
        memcpy(random, c->options->random, EW_COMPOSE_RANDOM_SIZE);
    else if (getentropy(random, EW_COMPOSE_RANDOM_SIZE) != 0)
        ew_composer_refuse(c, &no_random);
    memcpy(c->stem, "=_", 2);
    for (size_t i = 1; i < sizeof c->stem / 2; i++)
        ew_write_number(c->stem + 2 * i, random[EW_ID_RANDOM_SIZE + i], 16, 2);
}

static void compose(ew_composer *c, ew_params *type)
{
    unsigned char random[EW_COMPOSE_RANDOM_SIZE] = {0};
    shape s = {.type = type};
    type->value = EW_STR("text/plain");
    draw_random(c, random);
    ew_composer_read_type(c, type);
    if (ew_composer_ok(c))
        ew_composer_put_header(c, random);
    for (size_t i = 0; i < c->count && ew_composer_ok(c); i++)
        add_file(c, &s, i);
    if (ew_composer_ok(c) && s.has_inline)
        ew_sort_inline_names(c);
    if (ew_composer_ok(c))
        prepare_texts(c, &s);
    if (ew_composer_ok(c))
        put_content(c, &s);
    ew_composer_flush(c);
    ew_buf *const held[] = {&s.text.storage, &s.html.storage, &s.loaded, &s.linked,
                            &c->inline_names};
    for (size_t i = 0; i < EW_COUNT(held); i++)
        ew_scratch_release(held[i]);
}

ew_status ew_compose(const char *draft, size_t len, const ew_file *files, size_t count,
                     const ew_compose_options *options, ew_buf *out, ew_error *error)
{
    static const ew_compose_options defaults;
    if (!ew_begin_reading(files, count, error) || !ew_begin(draft, len, out, error))
        return EW_ERR_ARGUMENT;
    options = options ? options : &defaults;
    if (!EW_OPTIONS_OK(options, 0))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    if (count > EW_COMPOSE_MAX_FILES)
        return ew_fail(error, &too_many, 0, 0);
    ew_composer c = {.options = options,
                     .files = files,
                     .count = count,
                     .out = out,
                     .mark = out->len,
                     .error = error};
    c.status = ew_find_layout((ew_str){draft, len}, &c.draft, error);
    if (c.status != EW_OK)
        return c.status;
    ew_local_params local;
    ew_params *const type = ew_params_on(&local);
    compose(&c, type);
    ew_params_free(type);
    if (c.status == EW_OK && error)
        *error = c.doubt;
    return ew_end(out, c.mark, c.status, error);
}
