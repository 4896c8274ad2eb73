#include "mime/fields/mailbox.h"

#include "core/utf8.h"
#include "mime/fields/gather.h"
#include "mime/scan.h"

/* Gathers the quoted string, or the mark that is only text, at `at`, and returns its end. */
static size_t gather_enclosed(ew_lexer *l, size_t at, ew_buf *out)
{
    const size_t end = ew_skip_enclosed(l, at);
    if (end == at + 1 || l->shape[at] == '(') {
        ew_gather_unfolded(l, at, end);
        return end;
    }
    ew_note_any_word(l, l->shape + at, end - at);
    ew_gather_unquoted(l, at + 1, end - 1, out);
    return end;
}

/* The end of the atoms from `at` on that have just one space between each two. */
static size_t atoms_end(const ew_lexer *l, size_t at, size_t end)
{
    return ew_trim_end(l->shape, at, ew_seek_gap(l->shape, at, end));
}

/* What a person types in parentheses before an address is part of the name. */
static size_t skip_gap(ew_lexer *l, size_t at, size_t end, bool keeps_comments)
{
    return keeps_comments ? ew_skip(l->shape, at, end, EW_WHITE) : ew_skip_cfws(l, at, end);
}

/* RFC 5322 section 3.2.2: white space and comments between two words are one space. */
void ew_put_phrase(ew_lexer *l, const ew_member *m, ew_buf *out)
{
    const size_t end = ew_trim_end(l->shape, m->start, m->open);
    l->reading.elsewhere = (ew_span){m->start, end - m->start};
    for (size_t at = skip_gap(l, m->start, end, l->is_typed); at < end;) {
        size_t stop = atoms_end(l, at, end);
        if (stop == end && at == m->start) { /* in one piece, which need not be gathered */
            ew_put_lexed(l, (ew_str){l->text + at, end - at}, out);
            return;
        }
        if (stop > at)
            ew_gather_unfolded(l, at, stop);
        else
            stop = gather_enclosed(l, at, out);
        at = skip_gap(l, stop, end, l->is_typed);
        if (at > stop && at < end)
            ew_put_byte(&l->gathered, ' ');
    }
    ew_put_gathered(l, out);
}

static void trim_from(ew_buf *out, size_t mark)
{
    if (out->len == mark)
        return;
    const ew_str text = ew_trim(out->data + mark, out->len - mark);
    memmove(out->data + mark, text.data, text.len);
    out->len = mark + text.len;
}

void ew_put_comments(ew_lexer *l, size_t start, size_t end, ew_buf *out)
{
    const size_t mark = out->len;
    l->reading.elsewhere = (ew_span){start, end - start};
    for (size_t at = start, stop; (at = ew_seek(l, at, end, "(\"")) < end; at = stop) {
        stop = ew_skip_enclosed(l, at);
        if (l->shape[at] == '(' && stop > at + 1) {
            ew_put_byte(&l->gathered, ' ');
            ew_gather_unquoted(l, at + 1, stop - 1, out);
        }
    }
    ew_put_gathered(l, out);
    trim_from(out, mark);
}

void ew_put_exactly(ew_lexer *l, size_t start, size_t end, ew_buf *out)
{
    for (size_t at = start; at < end;) {
        const size_t clean = ew_clean_prefix(l->shape + at, end - at);
        ew_put(out, l->shape + at, clean);
        if ((at += clean) == end)
            return;
        const ew_char c = ew_utf8_read(l->shape + at, end - at);
        if (ew_is_bidi_override(c.code_point)) {
            ew_lexer_note(l, EW_MIME_DEFECT_BIDI_OVERRIDE, at, at + c.len);
            ew_put_code_point(out, c.code_point);
        } else if (!ew_has_syntax(l->shape[at], EW_WHITE)) {
            const bool is_control = ew_is_control(ew_utf8_read(l->text + at, c.len).code_point);
            ew_lexer_note(l,
                          EW_MIME_DEFECT_BAD_ADDRESS |
                              (is_control ? EW_MIME_DEFECT_CONTROL : EW_MIME_DEFECT_MALFORMED),
                          at, at + c.len);
            ew_put_code_point(out, EW_REPLACEMENT_CHARACTER);
        }
        at += c.len;
    }
}

/* RFC 5322 section 4.4: the place after "@one,@two:", or `start` if there is no such route. */
static size_t skip_route(ew_lexer *l, size_t start, size_t end)
{
    for (size_t at = start; (at = ew_skip_cfws(l, at, end)) < end; at++) {
        if (l->shape[at] == '@') {
            const size_t domain = ew_skip_cfws(l, at + 1, end);
            at = ew_skip_dot_atom(l->shape, domain, end, EW_ATEXT);
            at = ew_skip_cfws(l, at > domain || at == end ? at : ew_skip_literal(l->shape, at, end),
                              end);
        }
        if (at < end && l->shape[at] == ':' && at > start)
            return at + 1;
        if (l->shape[at] != ',')
            break;
    }
    return start;
}

/* The kinds of token in an address, as bits. */
enum { START = 1, DOT = 2, AT = 4, ATOM = 8, QUOTED = 16, LITERAL = 32, JUNK = 64 };
enum { WORD = ATOM | QUOTED | LITERAL | JUNK };

static unsigned read_token(ew_lexer *l, size_t at, size_t end, size_t *stop)
{
    const char c = l->shape[at];
    if ((*stop = ew_skip(l->shape, at, end, EW_ATEXT | EW_NON_ASCII)) > at)
        return ATOM;
    if (c == '"' && (*stop = ew_closing(l, at)) > at)
        return QUOTED;
    if ((*stop = ew_skip_literal(l->shape, at, end)) > at)
        return LITERAL;
    *stop = at + 1;
    return c == '.' ? DOT : c == '@' ? AT : JUNK;
}

/* RFC 5322 sections 3.4.1 and 4.4: the kinds of token that may come before one of this kind. */
static unsigned may_precede(unsigned kind, bool in_domain)
{
    return kind == ATOM        ? START | DOT | AT
           : kind & (DOT | AT) ? ATOM | QUOTED
           : kind == QUOTED    ? in_domain ? 0 : START | DOT
           : kind == LITERAL   ? AT
                               : 0;
}

/* Appends any address, less the white space and comments round its dots and "@". Returns its
 * defects, and leaves where the domain starts in `out`, if it has exactly one. */
static uint32_t put_any_address(ew_lexer *l, size_t at, size_t end, size_t *domain, ew_buf *out)
{
    uint32_t defects = 0;
    size_t ats = 0;
    unsigned last = START;
    for (size_t stop = at; (at = ew_skip_cfws(l, stop, end)) < end;) {
        const bool after_gap = at > stop;
        const unsigned kind = read_token(l, at, end, &stop);
        /* The obsolete rules would make one address of a typed `Dr. info@example.org`. */
        if (!(last & may_precede(kind, ats > 0)) || (after_gap && last != START && l->is_typed))
            defects = EW_MIME_DEFECT_BAD_ADDRESS;
        if (after_gap && last & WORD && kind & WORD)
            ew_put_byte(out, ' ');
        ew_put_exactly(l, at, stop, out);
        if (kind == AT)
            *domain = ++ats == 1 ? out->len : 0;
        last = kind;
    }
    return defects | (last == DOT ? EW_MIME_DEFECT_BAD_ADDRESS : 0) |
           (ats > 1 ? EW_MIME_DEFECT_AMBIGUOUS : 0) |
           (ats == 0 || last == AT ? EW_MIME_DEFECT_NO_DOMAIN : 0);
}

size_t ew_put_address(ew_lexer *l, const ew_member *m, ew_buf *out)
{
    const bool is_angle = m->kind == EW_MEMBER_ANGLE;
    const size_t start = m->open + is_angle;
    const size_t end = m->close - (is_angle && l->shape[m->close - 1] == '>');
    if (m->sign) {
        const size_t domain = out->len + m->sign + 1 - start;
        ew_put(out, l->shape + start, end - start);
        return domain;
    }
    size_t domain = 0;
    const uint32_t defects =
        put_any_address(l, is_angle ? skip_route(l, start, end) : start, end, &domain, out);
    if (defects)
        ew_lexer_note(l, defects, m->open < m->close ? m->open : m->start, m->close);
    return domain;
}

void ew_read_mailbox(ew_lexer *l, const ew_member *m, ew_mailbox *mailbox, ew_buf *text)
{
    const size_t name = text->len;
    l->reading.defects = m->defects;
    if (m->start < m->open)
        ew_put_phrase(l, m, text);
    if (text->len == name && m->close < m->end && ew_skip_cfws(l, m->close, m->end) == m->end)
        ew_put_comments(l, m->close, m->end, text);
    ew_put_byte(text, '\0');
    const size_t address = text->len;
    const size_t domain = ew_put_address(l, m, text);
    const size_t len = text->len - address;
    mailbox->name.len = address - 1 - name;
    mailbox->address.len = len;
    mailbox->local_part.len = domain ? domain - 1 - address : len;
    mailbox->domain.len = domain ? text->len - domain : 0;
    mailbox->span = (ew_span){m->start, m->end - m->start};
    mailbox->defects = l->reading.defects;
    ew_put_byte(text, '\0');
}
