#include "mime/fields/address/address.h"

const ew_rule ew_rule_too_many_mailboxes =
    EW_RULE(EW_ERR_LIMIT, "too-many-mailboxes",
            "the list is over the limit of 100,000 mailboxes or groups");

/* What has been met so far in one member. */
typedef struct scan {
    ew_lexer *lexer;
    ew_member *member;
    size_t at_signs; /* outside brackets */
    size_t colon;    /* in typed text: one that opens a group unless a name and "<" follow; or 0 */
    ew_phrase_words words;
    bool has_angle;
} scan;

/* The first ">", "<" or, with `heeds_commas`, "," that is in no quoted string or comment. */
EW_INLINE size_t find_in_angle(ew_lexer *l, size_t at, bool heeds_commas)
{
    for (;;) {
        at = ew_lexer_seek(l, at, l->end, "<>\"(,");
        const char c = l->masked[at];
        if (c != '"' && c != '(' && (c != ',' || heeds_commas))
            return at;
        at = c == ',' ? at + 1 : ew_skip_enclosed(l, at);
    }
}

/* The place after the ">" that ends the address at `start`. It is 0 if a "<" or the end comes
 * first, or a comma that follows an address and is no route's. */
static size_t angle_closing(ew_lexer *l, size_t start)
{
    size_t at = find_in_angle(l, start, true);
    if (l->masked[at] == ',') {
        const bool is_route = l->masked[ew_skip_cfws(l, start, at)] == '@';
        if (is_route || ew_lexer_seek(l, start, at, "@") == at)
            at = find_in_angle(l, at, false);
    }
    return l->masked[at] == '>' ? at + 1 : 0;
}

/* RFC 7103 section 7.1.2: more of a bracket that ends at `at` count as one, but are a defect. */
static size_t skip_extra_brackets(scan *s, size_t at, char bracket)
{
    const ew_lexer *const l = s->lexer;
    for (;;) {
        const size_t next = ew_skip_class(l->masked, at, l->end, EW_CHAR_WHITE);
        if (l->masked[next] != bracket)
            return at;
        s->member->defects |= EW_MIME_DEFECT_AMBIGUOUS;
        at = next + 1;
    }
}

static bool is_in_name(const scan *s)
{
    return s->at_signs == 0 && !s->has_angle;
}

/* The address is the first in brackets; failing that, what follows a "<" that is not closed. */
static size_t take_angle(scan *s, size_t at)
{
    ew_member *const m = s->member;
    const size_t inside = skip_extra_brackets(s, at + 1, '<');
    size_t close = angle_closing(s->lexer, inside);
    if (close)
        close = skip_extra_brackets(s, close, '>');
    else
        m->defects |= EW_MIME_DEFECT_UNCLOSED;
    if (!is_in_name(s))
        m->defects |= EW_MIME_DEFECT_AMBIGUOUS;
    if (!s->has_angle || (close && !m->close)) {
        m->open = at;
        m->close = close;
    }
    s->has_angle = true;
    return close ? close : inside;
}

static size_t skip_bracket(scan *s, size_t at)
{
    const size_t end = ew_skip_literal(s->lexer->masked, at, s->lexer->end);
    if (end == at || s->at_signs == 0)
        s->member->defects |= EW_MIME_DEFECT_PUNCTUATION;
    return end > at ? end : at + 1;
}

bool ew_is_user_name(ew_lexer *l, size_t start, size_t end)
{
    start = ew_skip_cfws(l, start, end);
    end = ew_trim_cfws(l, start, end);
    return start < end && ew_skip_dot_atom(l->masked, start, end, EW_CHAR_ATEXT) == end &&
           ew_is_plain(l, start, end);
}

/* Before a comma, a word in lower case is as likely to be a user as part of a name. */
static bool may_be_two(ew_lexer *l, size_t start, size_t comma)
{
    return !ew_is_upper((unsigned char)l->masked[ew_skip_cfws(l, start, comma)]) &&
           ew_is_user_name(l, start, comma);
}

/* Where a user's name alone is an address, what stands before a comma may be a whole member. */
static bool may_part_at_comma(const ew_lexer *l)
{
    return !l->is_typed || l->allows_local_users;
}

/* People type `Nord, Büro <address>` without quotes, and mailers send it so. */
static bool takes_comma(const ew_members *list, scan *s, size_t at)
{
    ew_lexer *const l = s->lexer;
    ew_member *const m = s->member;
    if (!is_in_name(s) || s->colon || at < list->nameless_to)
        return false;
    if (!m->comma && ew_skip_cfws(l, m->start, at) < at &&
        !(may_part_at_comma(l) && may_be_two(l, m->start, at)))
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
        case '?': at = is_in_name(s) ? ew_skip_phrase_word(l, at, &s->words) : at + 1; break;
        case '[': at = skip_bracket(s, at); break;
        case '@':
            s->at_signs++;
            at++;
            break;
        default:
            if (l->masked[at] == ';' || (l->masked[at] == ',' && !takes_comma(list, s, at)) ||
                (l->masked[at] == ':' && opens_group(list, s, at)))
                return at;
            s->member->defects |= EW_MIME_DEFECT_PUNCTUATION;
            at++;
        }
    }
    return at;
}

/* Scans the next member, and returns the place of its separator. Commas are taken into a name on
 * trial: if no address in brackets follows, the member is scanned once more without them. */
static size_t scan_member(ew_members *list, scan *s)
{
    ew_lexer *const l = list->lexer;
    ew_member *const m = s->member;
    for (;;) {
        *m = (ew_member){.start = ew_skip_class(l->masked, list->next, l->end, EW_CHAR_WHITE)};
        *s = (scan){.lexer = l, .member = m};
        const size_t stop = find_separator(list, s);
        if (!m->comma || s->has_angle || !may_part_at_comma(l))
            return s->colon && !s->has_angle ? s->colon : stop;
        list->nameless_to = stop;
    }
}

static void place_angle(ew_lexer *l, ew_member *m)
{
    m->kind = EW_MEMBER_ANGLE;
    if (!m->close)
        m->close = m->end;
    /* Other readers part a name at its commas, but whoever types it can be taken at their word. */
    const bool comma_is_doubtful = m->comma && (!l->is_typed || may_be_two(l, m->start, m->comma));
    if (ew_skip_cfws(l, m->close, m->end) < m->end || comma_is_doubtful)
        m->defects |= EW_MIME_DEFECT_AMBIGUOUS;
}

static void place_bare(ew_lexer *l, ew_member *m, bool has_at)
{
    m->open = ew_skip_cfws(l, m->start, m->end);
    m->close = ew_trim_cfws(l, m->open, m->end);
    if (m->open == m->end)
        m->kind = EW_MEMBER_BLANK;
    else
        m->kind = has_at || ew_is_user_name(l, m->open, m->close) ? EW_MEMBER_BARE : EW_MEMBER_NAME;
    if (m->kind == EW_MEMBER_NAME)
        m->open = m->close;
    else /* a word in an address is only text */
        m->defects &= ~(uint32_t)EW_MIME_DEFECT_WORD_SPECIAL;
    if (m->kind == EW_MEMBER_BARE && l->masked[m->close - 1] == '>')
        m->defects |= EW_MIME_DEFECT_AMBIGUOUS;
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

/* Adds one to `count`. False once the call has failed. */
static bool count_member(ew_lexer *l, size_t *count, const ew_member *m)
{
    if (EW_UNLIKELY(++*count > EW_MIME_MAX_ITEMS))
        ew_lexer_refuse(l, &ew_rule_too_many_mailboxes, m->start);
    return ew_lexer_ok(l);
}

bool ew_next_member_plain(ew_members *list, ew_member *m)
{
    ew_lexer *const l = list->lexer;
    if (list->next > l->end || !ew_lexer_ok(l))
        return false;
    scan s = {.member = m};
    const size_t stop = scan_member(list, &s);
    list->next = stop + 1;
    m->end = ew_trim_end(l->masked, m->start, stop);
    if (s.words.has_special)
        m->defects |= EW_MIME_DEFECT_WORD_SPECIAL;
    if (s.words.depth > 0) /* other readers find a comment that goes on past the name */
        m->defects |= EW_MIME_DEFECT_AMBIGUOUS;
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
    if (EW_UNLIKELY(l->has_controls))
        m->defects |= ew_note_line_break(l, m->start, m->end);
    if (m->kind == EW_MEMBER_BLANK)
        return ew_lexer_ok(l);
    return count_member(l, m->kind == EW_MEMBER_GROUP ? &list->groups : &list->mailboxes, m);
}

/* Nearly every member is a simple address, alone or in brackets after atoms or one
 * quoted string. */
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
    const size_t close = ew_simple_address_end(masked, is_angle ? special + 1 : start, &at_sign);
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
    return count_member(l, &list->mailboxes, m);
}
