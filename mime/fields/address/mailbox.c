#include "mime/fields/address/address.h"

#include "mime/words/decode.h"

void ew_put_address_text(ew_lexer *l, size_t start, size_t end, ew_buf *out)
{
    for (size_t at = start; at < end;) {
        const size_t clean = ew_clean_prefix(l->masked + at, end - at);
        ew_put(out, l->masked + at, clean);
        if ((at += clean) == end)
            return;
        const ew_char c = ew_utf8_read(l->masked + at, end - at);
        if (ew_is_bidi_override(c.code_point)) {
            ew_lexer_note(l, EW_MIME_DEFECT_BIDI_OVERRIDE | EW_MIME_DEFECT_BAD_ADDRESS, at,
                          at + c.len);
            ew_put_code_point(out, c.code_point);
        } else if (!ew_char_is(l->masked[at], EW_CHAR_WHITE)) {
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
        if (l->masked[at] == '@') {
            const size_t domain = ew_skip_cfws(l, at + 1, end);
            at = ew_skip_dot_atom(l->masked, domain, end, EW_CHAR_ATEXT);
            at = ew_skip_cfws(
                l, at > domain || at == end ? at : ew_skip_literal(l->masked, at, end), end);
        }
        if (at < end && l->masked[at] == ':' && at > start)
            return at + 1;
        if (l->masked[at] != ',')
            break;
    }
    return start;
}

/* The kinds of token in an address, as bits. */
enum { START = 1, DOT = 2, AT = 4, ATOM = 8, QUOTED = 16, LITERAL = 32, JUNK = 64 };
enum { WORD = ATOM | QUOTED | LITERAL | JUNK };

static unsigned read_token(ew_lexer *l, size_t at, size_t end, size_t *stop)
{
    const char c = l->masked[at];
    if ((*stop = ew_skip_class(l->masked, at, end, EW_CHAR_ATEXT | EW_CHAR_NON_ASCII)) > at)
        return ATOM;
    if (c == '"' && (*stop = ew_lexer_closing(l, at)) > at)
        return QUOTED;
    if ((*stop = ew_skip_literal(l->masked, at, end)) > at)
        return LITERAL;
    *stop = at + 1;
    if (c == '.')
        return DOT;
    return c == '@' ? AT : JUNK;
}

/* RFC 5322 sections 3.4.1 and 4.4: the kinds of token that may come before one of this kind. */
static unsigned may_precede(unsigned kind, bool in_domain)
{
    switch (kind) {
    case ATOM: return START | DOT | AT;
    case DOT:
    case AT: return ATOM | QUOTED;
    case QUOTED: return in_domain ? 0 : START | DOT;
    default: return kind == LITERAL ? AT : 0;
    }
}

/* Appends any address, less the white space and comments round its dots and "@". Returns its
 * defects, and leaves where the domain starts in `out`, if it has exactly one. */
static uint32_t put_any_address(ew_lexer *l, size_t at, size_t end, size_t *domain, ew_buf *out)
{
    uint32_t defects = 0;
    size_t at_signs = 0;
    unsigned last = START;
    for (size_t stop = at; (at = ew_skip_cfws(l, stop, end)) < end;) {
        const bool after_gap = at > stop;
        const unsigned kind = read_token(l, at, end, &stop);
        /* The obsolete rules would make one address of a typed `Dr. info@example.org`. */
        if (!(last & may_precede(kind, at_signs > 0)) ||
            (after_gap && last != START && l->is_typed))
            defects = EW_MIME_DEFECT_BAD_ADDRESS;
        if (after_gap && last & WORD && kind & WORD)
            ew_put_byte(out, ' ');
        ew_put_address_text(l, at, stop, out);
        if (kind == AT)
            *domain = ++at_signs == 1 ? out->len : 0;
        last = kind;
    }
    if (last == DOT)
        defects |= EW_MIME_DEFECT_BAD_ADDRESS;
    if (at_signs > 1)
        defects |= EW_MIME_DEFECT_AMBIGUOUS;
    if (at_signs == 0 || last == AT)
        defects |= EW_MIME_DEFECT_NO_DOMAIN;
    return defects;
}

/* Appends an address that the fast path has not vouched for, less any number of brackets. */
EW_NOINLINE static size_t put_member_address(ew_lexer *l, const ew_member *m, ew_buf *out)
{
    const bool is_angle = m->kind == EW_MEMBER_ANGLE;
    size_t start = m->open;
    size_t end = m->close;
    while (is_angle && start < end && l->masked[start] == '<')
        start = ew_skip_class(l->masked, start + 1, end, EW_CHAR_WHITE);
    while (end > start && l->masked[end - 1] == '>')
        end = ew_trim_end(l->masked, start, end - 1);
    if (ew_find_word((ew_str){l->text + start, end - start}).len > 0)
        ew_lexer_note(l, EW_MIME_DEFECT_WORD_IN_ADDRESS, m->open, m->close);
    size_t domain = 0;
    uint32_t defects =
        put_any_address(l, is_angle ? skip_route(l, start, end) : start, end, &domain, out);
    if (l->allows_local_users && ew_is_user_name(l, start, end))
        defects &= ~(uint32_t)EW_MIME_DEFECT_NO_DOMAIN;
    if (defects)
        ew_lexer_note(l, defects, m->open < m->close ? m->open : m->start, m->close);
    return domain;
}

size_t ew_put_address(ew_lexer *l, const ew_member *m, ew_buf *out)
{
    if (!m->at_sign)
        return put_member_address(l, m, out);
    const bool is_angle = m->kind == EW_MEMBER_ANGLE;
    const size_t start = is_angle ? m->open + 1 : m->open;
    const size_t end = is_angle ? m->close - 1 : m->close;
    const size_t domain = out->len + m->at_sign + 1 - start;
    ew_put(out, l->masked + start, end - start);
    return domain;
}

/* `name` is where the mailbox's strings start in `text`. */
EW_COLD static void check_name(ew_lexer *l, const ew_member *m, ew_mailbox *mailbox, ew_buf *text,
                               size_t name)
{
    ew_point_mailbox(mailbox, text->data + name);
    if (ew_name_holds_other_address(mailbox, text))
        ew_lexer_note(l, EW_MIME_DEFECT_ADDRESS_IN_NAME, m->start, m->end);
}

void ew_read_mailbox(ew_lexer *l, const ew_member *m, ew_mailbox *mailbox, ew_buf *text)
{
    const size_t name = text->len;
    l->call.defects = m->defects;
    if (m->start < m->open)
        ew_put_phrase(l, m->start, m->open, text);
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
    ew_put_byte(text, '\0');
    if (mailbox->name.len > 0 && !text->failed && memchr(text->data + name, '@', mailbox->name.len))
        check_name(l, m, mailbox, text, name);
    mailbox->defects = l->call.defects;
}
