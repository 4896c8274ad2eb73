#include "mime/fields/params/params.h"

#include "mime/words/decode.h"

const ew_rule ew_rule_too_many_params = EW_RULE(
    EW_ERR_LIMIT, "too-many-parameters", "the field is over the limit of 100,000 parameters");

enum { MAX_SECTION = 99999999 }; /* more than a body has room for */

/* True if a name and "=" stand at `at`. */
static bool is_parameter(ew_lexer *l, size_t at)
{
    const size_t end = ew_mime_token_end(l->masked, at);
    return end > at && l->masked[ew_skip_cfws(l, end, l->end)] == '=';
}

size_t ew_read_type(ew_lexer *l, ew_buf *out)
{
    const size_t start = ew_skip_cfws(l, 0, l->end);
    const size_t end = ew_mime_token_end(l->masked, start);
    const size_t next = ew_skip_cfws(l, end, l->end);
    if (end == start || l->masked[next] == '=') {
        ew_lexer_note(l, EW_MIME_DEFECT_BAD_PARAMETER, start, ew_lexer_seek(l, start, l->end, ";"));
        return start;
    }
    ew_put_mime_token(l, start, end - start, out);
    if (l->masked[next] != '/')
        return end;
    const size_t subtype = ew_skip_cfws(l, next + 1, l->end);
    const size_t stop = ew_mime_token_end(l->masked, subtype);
    if (stop == subtype)
        ew_lexer_note(l, EW_MIME_DEFECT_BAD_PARAMETER, start, stop);
    ew_put_byte(out, '/');
    ew_put_mime_token(l, subtype, stop - subtype, out);
    return stop;
}

/* RFC 2231 section 7: takes "*", "*N" or "*N*" off the name. False if a star stands
 * anywhere else. */
static bool read_stars(ew_raw_param *p, ew_str name, size_t at)
{
    p->name_len = (uint32_t)at++;
    p->is_starred = name.data[name.len - 1] == '*';
    p->form = at == name.len ? EW_PARAM_EXTENDED : EW_PARAM_SECTION;
    const size_t digits = at;
    for (; at < name.len && ew_is_digit((unsigned char)name.data[at]); at++)
        if (p->section <= MAX_SECTION)
            p->section = p->section * 10 + (uint32_t)(name.data[at] - '0');
    if (at > digits + 1 && name.data[digits] == '0')
        p->defects |= EW_MIME_DEFECT_SECTIONS;
    const size_t end = p->is_starred ? at + 1 : at;
    return p->form == EW_PARAM_EXTENDED || (at > digits && end == name.len);
}

/* The next ";" that is in no comment or quoted string, or the end. */
static size_t find_semicolon(ew_lexer *l, size_t at)
{
    while ((at = ew_lexer_seek(l, at, l->end, ";(\"")) < l->end && l->masked[at] != ';')
        at = ew_skip_enclosed(l, at);
    return at;
}

/* True if a name stands at `at` with "=" straight after it, which opens no word. */
static bool starts_parameter(const ew_lexer *l, size_t at)
{
    const size_t end = ew_mime_token_end(l->masked, at);
    return end > at && l->masked[end] == '=' && l->masked[end + 1] != '?';
}

/* Where an unquoted value that has reached `at` stops: at a ";" that is in no comment, or at a
 * blank before a parameter that lacks its ";". No parameter starts inside quotes or a word, or in
 * what a person typed. */
static size_t find_unquoted_end(ew_lexer *l, size_t at)
{
    bool in_quotes = false;
    size_t word_end = 0;
    for (;;) {
        at = ew_lexer_seek(l, at, l->end, ";(\"= \t");
        const char c = l->masked[at];
        if (at == l->end || c == ';')
            return at;
        ew_word word;
        if (c == '"')
            in_quotes = !in_quotes;
        else if (c == '=' && ew_word_read(l->masked, l->end, at, &word))
            word_end = word.end;
        else if (ew_is_blank((unsigned char)c) && !in_quotes && at >= word_end && !l->is_typed &&
                 starts_parameter(l, at + 1))
            return at;
        at = c == '(' ? ew_skip_enclosed(l, at) : at + 1;
    }
}

/* A person who types `Report (final)` means all of it, but `utf-8 (Unicode)` is a label. */
static bool keeps_comments(const ew_lexer *l, const ew_raw_param *p)
{
    return l->is_typed && !ew_is_opaque_param((ew_str){p->name, p->name_len});
}

/* A charset's label has no spaces, so a parameter after it only lacks its ";". */
static bool ends_label(ew_lexer *l, const ew_raw_param *p, size_t at)
{
    return ew_str_is((ew_str){p->name, p->name_len}, "charset") &&
           is_parameter(l, ew_skip_cfws(l, at, l->end));
}

/* Mailers leave out the quotes that a value needs, so it runs to the next ";". */
static size_t read_unquoted(ew_lexer *l, ew_raw_param *p)
{
    size_t end = ew_mime_token_end(l->masked, p->start);
    size_t stop = end;
    if (end < l->end && l->masked[end] != ';' && !ends_label(l, p, end)) {
        stop = find_unquoted_end(l, end);
        const size_t token = end;
        end = ew_trim_cfws(l, end, stop);
        if (keeps_comments(l, p))
            end = ew_trim_end(l->masked, end, stop);
        if (end > token)
            p->defects |= EW_MIME_DEFECT_PUNCTUATION;
    }
    if (end == p->start)
        p->defects |= EW_MIME_DEFECT_PUNCTUATION;
    if (stop < l->end && l->masked[stop] != ';') /* other readers go on to the ";" */
        p->defects |= EW_MIME_DEFECT_AMBIGUOUS_PARAMETER;
    p->end = (uint32_t)end;
    return stop;
}

/* Text after the closing quote is part of the value, as in `"a.txt".exe`, unless it is the next
 * parameter without its ";". */
static size_t read_quoted(ew_lexer *l, ew_raw_param *p)
{
    const size_t end = ew_lexer_closing(l, p->start);
    p->end = (uint32_t)(end ? end : l->end);
    if (!end)
        p->defects |= EW_MIME_DEFECT_UNCLOSED;
    const size_t next = ew_skip_cfws(l, p->end, l->end);
    if (next == l->end || l->masked[next] == ';' || is_parameter(l, next))
        return next;
    const size_t stop = find_semicolon(l, next);
    p->end = (uint32_t)ew_trim_cfws(l, next, stop);
    p->defects |= EW_MIME_DEFECT_BAD_PARAMETER;
    return stop;
}

/* True if other readers find a different file name in the parameter, whose name ends at `at`.
 * Some keep a comment beside an unquoted name, and some keep a backslash that escapes nothing. */
static bool is_read_otherwise(const ew_lexer *l, const ew_raw_param *p, size_t at, size_t stop)
{
    if (l->masked[p->start] != '"')
        return (at + 1 < p->start && ew_lexer_seek(l, at, p->start, "(") < p->start) ||
               ew_lexer_seek(l, p->end, stop, "(") < stop;
    at = ew_lexer_seek(l, p->start, p->end, "\\");
    while (at < p->end && ew_needs_backslash(l->masked[at + 1], '"', '"'))
        at = ew_lexer_seek(l, at + 2, p->end, "\\");
    return at < p->end;
}

/* Reads the parameter at `at` and returns the place after it, or 0 if there is none. */
static size_t read_raw_param(ew_lexer *l, size_t at, ew_raw_param *p)
{
    const ew_str name = {l->text + at, ew_mime_token_end(l->masked, at) - at};
    const size_t next = ew_skip_cfws(l, at + name.len, l->end);
    const size_t star = ew_lexer_seek(l, at, at + name.len, "*") - at;
    p->name = name.data;
    p->name_len = (uint32_t)name.len;
    if (star == 0 || (star < name.len && !read_stars(p, name, star)))
        return 0;
    if (l->masked[next] != '=') {
        p->start = p->end = (uint32_t)(at + name.len);
        p->defects |= EW_MIME_DEFECT_BAD_PARAMETER;
        return next == l->end || l->masked[next] == ';' ? next : 0;
    }
    size_t start = ew_skip_cfws(l, next + 1, l->end);
    if (l->masked[start] != '"' && keeps_comments(l, p))
        start = ew_skip_class(l->masked, next + 1, l->end, EW_CHAR_WHITE);
    p->start = (uint32_t)start;
    const size_t stop = l->masked[start] == '"' ? read_quoted(l, p) : read_unquoted(l, p);
    if (EW_UNLIKELY(is_read_otherwise(l, p, at + name.len, stop)) &&
        ew_is_file_name_param((ew_str){p->name, p->name_len}))
        p->defects |= EW_MIME_DEFECT_AMBIGUOUS_PARAMETER;
    return stop;
}

/* Some readers find parameters inside a comment, and such a one could override any other. */
EW_COLD static void note_odd_comment(ew_lexer *l, ew_buf *raws)
{
    ew_lexer_note(l, EW_MIME_DEFECT_AMBIGUOUS_PARAMETER, l->odd_comment.offset,
                  l->odd_comment.offset + l->odd_comment.length);
    for (size_t i = 0; i < EW_ITEM_COUNT(raws, ew_raw_param); i++)
        EW_ITEMS(raws, ew_raw_param)[i].defects |= EW_MIME_DEFECT_AMBIGUOUS_PARAMETER;
}

bool ew_read_raw_params(ew_lexer *l, size_t at, ew_buf *raws)
{
    bool is_whole = true;
    bool after_semicolon = false;
    while ((at = ew_skip_cfws(l, at, l->end)) < l->end && ew_lexer_ok(l)) {
        if (l->masked[at] == ';') {
            after_semicolon = true;
            at++;
            continue;
        }
        ew_raw_param p = {.form = EW_PARAM_PLAIN,
                          .defects = after_semicolon ? 0 : EW_MIME_DEFECT_PUNCTUATION};
        size_t end = read_raw_param(l, at, &p);
        if (end) {
            ew_put(raws, &p, sizeof p);
        } else {
            end = find_semicolon(l, at);
            p.defects = EW_MIME_DEFECT_BAD_PARAMETER;
            is_whole = false;
        }
        if (EW_UNLIKELY(p.defects))
            ew_lexer_note(l, p.defects, at, end);
        if (EW_UNLIKELY(EW_ITEM_COUNT(raws, ew_raw_param) > EW_MIME_MAX_ITEMS))
            ew_lexer_refuse(l, &ew_rule_too_many_params, at);
        after_semicolon = false;
        at = end;
    }
    if (l->odd_comment.length > 0)
        note_odd_comment(l, raws);
    return is_whole;
}
