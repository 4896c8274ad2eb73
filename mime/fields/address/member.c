#include "mime/fields/address/address.h"

#include "mime/words/decode.h"

/* What has been met so far in one member. */
typedef struct scan {
    ew_lexer *lexer;
    ew_member *member;
    size_t at_signs; /* outside brackets */
    size_t colon;    /* in typed text: one that opens a group unless a name and "<" follow; or 0 */
    bool has_angle;
} scan;

/* The place after the ">" for the "<" at `at`; 0 if another "<" or the end comes first. */
static size_t angle_closing(ew_lexer *l, size_t at)
{
    for (at++; (at = ew_lexer_seek(l, at, l->end, "<>\"(")) < l->end; at = ew_skip_enclosed(l, at))
        if (l->masked[at] == '<' || l->masked[at] == '>')
            return l->masked[at] == '>' ? at + 1 : 0;
    return 0;
}

/* The address is the first in brackets; failing that, what follows a "<" that is not closed. */
static size_t take_angle(scan *s, size_t at)
{
    ew_member *const m = s->member;
    const size_t close = angle_closing(s->lexer, at);
    if (!close)
        m->defects |= EW_MIME_DEFECT_UNCLOSED;
    if (s->has_angle || s->at_signs > 0)
        m->defects |= EW_MIME_DEFECT_AMBIGUOUS;
    if (!s->has_angle || (close && !m->close)) {
        m->open = at;
        m->close = close;
    }
    s->has_angle = true;
    return close ? close : at + 1;
}

static bool is_in_name(const scan *s)
{
    return s->at_signs == 0 && !s->has_angle;
}

/* Mailers leave commas raw in Q words, so a word is one atom, unless it could hide an address.
 * `at` is a "?", which may be the second byte of a word. */
static size_t skip_word(scan *s, size_t at)
{
    const ew_lexer *const l = s->lexer;
    ew_word word;
    const size_t text = at > 0 ? ew_word_opening(l->masked, l->end, at - 1, &word) : 0;
    if (!text || !is_in_name(s) || ew_mime_token_end(l->masked, at + 1) < text - 3)
        return at + 1;
    const size_t end = ew_lexer_seek(l, text, l->end, "?<>@\"():;\\");
    if (l->masked[end] != '?' || l->masked[end + 1] != '=')
        return at + 1;
    if (ew_lexer_seek(l, text, end, ",.[]") < end)
        s->member->defects |= EW_MIME_DEFECT_WORD_SPECIAL;
    return end + 1;
}

static size_t skip_bracket(scan *s, size_t at)
{
    const size_t end = ew_skip_literal(s->lexer->masked, at, s->lexer->end);
    if (end == at || s->at_signs == 0)
        s->member->defects |= EW_MIME_DEFECT_PUNCTUATION;
    return end > at ? end : at + 1;
}

/* People type `Nord, Büro <address>` without quotes. */
static bool takes_comma(scan *s, size_t at)
{
    ew_member *const m = s->member;
    if (!s->lexer->is_typed || !is_in_name(s) || s->colon)
        return false;
    if (!m->comma && ew_skip_cfws(s->lexer, m->start, at) < at)
        m->comma = at;
    return m->comma > 0;
}

/* People also type `Re: Büro <address>`, which no ";" follows. */
static bool opens_group(ew_members *list, scan *s, size_t at)
{
    const ew_lexer *const l = s->lexer;
    if (list->in_group || !is_in_name(s) || s->colon)
        return false;
    if (l->is_typed && list->semicolon <= at)
        list->semicolon = ew_lexer_seek(l, at, l->end, ";");
    if (l->is_typed && list->semicolon == l->end)
        s->colon = at;
    return !s->colon;
}

/* Returns the place of the separator after the member, or the end. */
static size_t find_separator(ew_members *list, scan *s)
{
    ew_lexer *const l = s->lexer;
    size_t at = s->member->start;
    while ((at = ew_lexer_seek(l, at, l->end, "<>@,;:\"()[]\\?")) < l->end) {
        switch (l->masked[at]) {
        case '<': at = take_angle(s, at); break;
        case '"':
        case '(': at = ew_skip_enclosed(l, at); break;
        case '?': at = skip_word(s, at); break;
        case '[': at = skip_bracket(s, at); break;
        case '@':
            s->at_signs++;
            at++;
            break;
        default:
            if (l->masked[at] == ';' || (l->masked[at] == ',' && !takes_comma(s, at)) ||
                (l->masked[at] == ':' && opens_group(list, s, at)))
                return at;
            s->member->defects |= EW_MIME_DEFECT_PUNCTUATION;
            at++;
        }
    }
    return at;
}

/* True for ASCII such as "root", which a mail system may take for one of its own users. */
static bool is_user_name(const ew_lexer *l, size_t start, size_t end)
{
    return ew_skip_dot_atom(l->masked, start, end, EW_CHAR_ATEXT) == end &&
           ew_is_plain(l, start, end);
}

/* Before a typed comma, a word in lower case is as likely to be a user as part of a name. */
static bool may_be_two(const ew_lexer *l, const ew_member *m)
{
    const size_t end = ew_trim_end(l->masked, m->start, m->comma);
    return !ew_is_upper((unsigned char)l->masked[m->start]) && is_user_name(l, m->start, end);
}

static void place_angle(ew_lexer *l, ew_member *m)
{
    m->kind = EW_MEMBER_ANGLE;
    if (!m->close)
        m->close = m->end;
    if (ew_skip_cfws(l, m->close, m->end) < m->end || (m->comma && may_be_two(l, m)))
        m->defects |= EW_MIME_DEFECT_AMBIGUOUS;
}

static void place_bare(ew_lexer *l, ew_member *m, bool has_at)
{
    m->open = ew_skip_cfws(l, m->start, m->end);
    m->close = ew_trim_cfws(l, m->open, m->end);
    if (m->open == m->end)
        m->kind = EW_MEMBER_BLANK;
    else
        m->kind = has_at || is_user_name(l, m->open, m->close) ? EW_MEMBER_BARE : EW_MEMBER_NAME;
    if (m->kind == EW_MEMBER_NAME)
        m->open = m->close;
    else /* a word in an address is only text */
        m->defects &= ~(uint32_t)EW_MIME_DEFECT_WORD_SPECIAL;
    if (m->comma)
        ew_lexer_note(l, EW_MIME_DEFECT_NO_DOMAIN, m->start, m->comma);
}

static void follow_groups(ew_members *list, ew_member *m, char separator)
{
    const bool is_last = list->next > list->lexer->end;
    m->ends_group = list->in_group && (separator == ';' || is_last);
    if (m->ends_group != (separator == ';') || (separator == ':' && m->start == m->end))
        m->defects |= EW_MIME_DEFECT_PUNCTUATION;
    list->in_group = (list->in_group && !m->ends_group) || separator == ':';
}

bool ew_next_member_plain(ew_members *list, ew_member *m)
{
    ew_lexer *const l = list->lexer;
    if (list->next > l->end || !ew_lexer_ok(l))
        return false;
    *m = (ew_member){.start = ew_skip_class(l->masked, list->next, l->end, EW_CHAR_WHITE)};
    scan s = {.lexer = l, .member = m};
    size_t stop = find_separator(list, &s);
    if (s.colon && !s.has_angle)
        stop = s.colon;
    list->next = stop + 1;
    m->end = ew_trim_end(l->masked, m->start, stop);
    if (l->masked[stop] == ':') {
        m->kind = EW_MEMBER_GROUP;
        m->open = m->close = m->end;
        if (m->comma)
            m->defects |= EW_MIME_DEFECT_AMBIGUOUS;
    } else if (s.has_angle) {
        place_angle(l, m);
    } else {
        place_bare(l, m, s.at_signs > 0);
    }
    follow_groups(list, m, l->masked[stop]);
    /* Another reader may take all that follows for the inside of the quote or comment. */
    if (m->end > l->open_quote || m->end > l->open_comment)
        m->defects |= EW_MIME_DEFECT_UNCLOSED;
    if (EW_UNLIKELY(m->defects))
        ew_lexer_note(l, m->defects, m->start, m->end);
    return ew_lexer_ok(l);
}

/* The end of an address at `at` that is two dot-atoms in ASCII, or 0. */
EW_INLINE size_t simple_address_end(const char *masked, size_t at, size_t *at_sign)
{
    *at_sign = ew_dot_atom_end(masked, at);
    if (*at_sign == at || masked[*at_sign] != '@')
        return 0;
    const size_t end = ew_dot_atom_end(masked, *at_sign + 1);
    return end > *at_sign + 1 ? end : 0;
}

/* Nearly every member is a simple address, alone or in brackets after atoms or one quoted string.
 */
bool ew_next_member(ew_members *list, ew_member *m)
{
    ew_lexer *const l = list->lexer;
    if (list->next > l->end || !ew_lexer_ok(l))
        return false;
    const char *const masked = l->masked;
    const size_t start = ew_skip_class(masked, list->next, l->end, EW_CHAR_WHITE);
    const size_t name = masked[start] == '"' ? ew_lexer_closing(l, start) : start;
    const size_t special = ew_seek_special(masked, name > start ? name : start, l->end);
    const bool is_angle = masked[special] == '<';
    size_t at_sign;
    const size_t close = simple_address_end(masked, is_angle ? special + 1 : start, &at_sign);
    const size_t end = is_angle ? close + 1 : close;
    if (!close || (is_angle && masked[close] != '>') || (end < l->end && masked[end] != ',') ||
        list->in_group || end > l->open_quote || end > l->open_comment)
        return ew_next_member_plain(list, m);
    *m = (ew_member){.kind = is_angle ? EW_MEMBER_ANGLE : EW_MEMBER_BARE,
                     .start = start,
                     .open = is_angle ? special : start,
                     .close = end,
                     .end = end,
                     .at_sign = at_sign};
    list->next = end + 1;
    return true;
}
