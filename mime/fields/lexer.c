#include "mime/fields/lexer.h"

#include "mime/words/decode.h"

static const char mask_byte = (char)0xFF;

/* Raw ISO-2022-JP is pairs of any visible ASCII, and its escapes hold "(". Returns the end of such
 * a stretch at `at`, or of the lone control there. */
static size_t control_end(const char *text, size_t len, size_t at)
{
    if (ew_leaves_jis((ew_str){text, len}, at))
        return at + 3;
    if (!ew_enters_jis((ew_str){text, len}, at))
        return at + 1;
    const size_t end = ew_find_class(text, at + 3, len, EW_CHAR_SPACE | EW_CHAR_UNPRINTABLE);
    return end < len && text[end] == '\033' ? end : at + 3;
}

static void mask_controls(char *masked, const char *text, size_t len)
{
    for (size_t at = 0; (at = ew_find_class(text, at, len, EW_CHAR_C0)) < len;) {
        if (text[at] == '\t' || ew_fold_at(text, len, at)) {
            at++;
            continue;
        }
        const size_t end = control_end(text, len, at);
        memset(masked + at, mask_byte, end - at);
        at = end;
    }
}

/* In these charsets the second byte of a character may be "@", "[", "\" or "]". */
static void mask_trail_bytes(char *masked, const char *text, size_t len, ew_scheme scheme)
{
    if (scheme != EW_SCHEME_SHIFT_JIS && scheme != EW_SCHEME_GB18030 && scheme != EW_SCHEME_BIG5)
        return;
    for (size_t at = 0; at + 1 < len; at++) {
        const unsigned char lead = (unsigned char)text[at];
        const bool is_kana = scheme == EW_SCHEME_SHIFT_JIS && ew_in_range(lead, 0xA0, 0xDF);
        if (lead > 0x80 && lead < 0xFF && !is_kana && (unsigned char)text[at + 1] >= '@')
            masked[++at] = mask_byte;
    }
}

static void make_masked(ew_lexer *l)
{
    const ew_str body = ew_trim(l->text, l->call.input.len);
    if (body.len == 0)
        return;
    const size_t start = (size_t)(body.data - l->text);
    char *const masked = ew_room(&l->copy, start + body.len + EW_LEXER_PADDING);
    if (!masked) {
        l->call.status = EW_ERR_NO_MEMORY;
        return;
    }
    l->masked = masked;
    l->end = start + body.len;
    memcpy(masked, l->text, l->end);
    memset(masked + l->end, 0, EW_LEXER_PADDING);
    l->has_controls = ew_has_control(masked + start, body.len);
    if (EW_UNLIKELY(l->has_controls))
        mask_controls(masked + start, body.data, body.len);
    if (l->call.fallback)
        mask_trail_bytes(masked, l->text, l->end, l->call.fallback->scheme);
}

void ew_lexer_begin(ew_lexer *l, const char *body, size_t len,
                    const ew_mime_decode_options *options, ew_error *error)
{
    static const char nothing[EW_LEXER_PADDING];
    l->masked = nothing;
    l->text = body ? body : "";
    l->end = 0;
    l->open_quote = l->open_comment = SIZE_MAX;
    l->odd_comment.length = 0;
    l->has_controls = l->allows_local_users = l->is_typed = false;
    l->decodes_words = true;
    l->gathered = (ew_buf)EW_BUF_ON(l->stack[0]);
    l->copy = (ew_buf)EW_BUF_ON(l->stack[1]);
    l->call.status = ew_decode_call_begin(&l->call, l->text, len, options, error);
    if (ew_lexer_ok(l))
        make_masked(l);
}

void ew_lexer_begin_typed(ew_lexer *l, const char *text, size_t len, uint32_t flags,
                          ew_error *error)
{
    ew_lexer_begin(l, text, len, NULL, error);
    l->is_typed = l->call.is_strict = true;
    l->decodes_words = false;
    l->allows_local_users = flags & EW_MIME_LOCAL_USERS;
    ew_str checked = l->call.input;
    if (ew_lexer_ok(l))
        l->call.status = ew_check_text(EW_UTF8, flags, &checked, &l->gathered, error);
    l->gathered.len = 0; /* controls are replaced later, in names and values alone */
}

ew_status ew_lexer_end(ew_lexer *l)
{
    ew_decode_call *const r = &l->call;
    if (EW_UNLIKELY(l->gathered.failed || l->copy.failed))
        r->status = ew_fail(r->error, &ew_rule_no_memory, 0, 0);
    ew_scratch_release(&l->gathered);
    ew_scratch_release(&l->copy);
    if (l->is_typed && r->status == EW_ERR_DEFECT) {
        r->status = EW_ERR_SYNTAX;
        if (r->error)
            r->error->status = EW_ERR_SYNTAX;
    }
    return r->status;
}

void ew_lexer_note(ew_lexer *l, uint32_t defects, size_t start, size_t end)
{
    enum {
        HARMLESS_IF_TYPED = EW_MIME_DEFECT_PUNCTUATION | EW_MIME_DEFECT_WORD_SPECIAL |
                            EW_MIME_DEFECT_MISPLACED_WORD | EW_MIME_DEFECT_ADDRESS_IN_NAME |
                            EW_MIME_DEFECT_AMBIGUOUS_PARAMETER
    };
    if (l->is_typed)
        defects &= ~(uint32_t)HARMLESS_IF_TYPED;
    l->call.blamed_for_copy = (ew_span){start, end - start};
    if (defects)
        ew_note_defects(&l->call, defects, l->text + start, end - start);
}

void ew_lexer_refuse(ew_lexer *l, const ew_rule *rule, size_t at)
{
    if (ew_lexer_ok(l))
        l->call.status = ew_fail(l->call.error, rule, at, at < l->end ? 1 : 0);
}

uint32_t ew_note_line_break(ew_lexer *l, size_t start, size_t end)
{
    if (l->is_typed) /* its controls were refused, or will be replaced */
        return 0;
    for (size_t at = start; at < end; at++) {
        if (l->masked[at] == mask_byte && ew_char_is(l->text[at], EW_CHAR_LINE_BREAK)) {
            ew_lexer_note(l, EW_MIME_DEFECT_CONTROL, at, at + 1);
            return EW_MIME_DEFECT_CONTROL;
        }
    }
    return 0;
}

static size_t quote_closing(const ew_lexer *l, size_t at)
{
    for (at++; (at = ew_lexer_seek(l, at, l->end, "\"\\")) < l->end; at += 2)
        if (l->masked[at] == '"')
            return at + 1;
    return 0;
}

static size_t comment_closing(ew_lexer *l, size_t at)
{
    static const ew_rule too_deep =
        EW_RULE(EW_ERR_LIMIT, "too-deep", "comments are nested past the limit of 256");
    for (size_t depth = 0; (at = ew_lexer_seek(l, at, l->end, "()\\")) < l->end; at++) {
        if (l->masked[at] == '\\')
            at++;
        else if (l->masked[at] == ')' && --depth == 0)
            return at + 1;
        else if (l->masked[at] == '(' && ++depth > EW_MIME_MAX_DEPTH)
            break;
    }
    if (at < l->end)
        ew_lexer_refuse(l, &too_deep, at);
    return 0;
}

size_t ew_lexer_closing(ew_lexer *l, size_t at)
{
    const bool is_quote = l->masked[at] == '"';
    size_t *const open = is_quote ? &l->open_quote : &l->open_comment;
    if (at >= *open)
        return 0;
    const size_t end = is_quote ? quote_closing(l, at) : comment_closing(l, at);
    if (!end)
        *open = at;
    else if (!is_quote && l->odd_comment.length == 0 && ew_lexer_seek(l, at, end, ";=") < end)
        l->odd_comment = (ew_span){at, end - at};
    return end;
}

size_t ew_trim_cfws(ew_lexer *l, size_t start, size_t end)
{
    end = ew_trim_end(l->masked, start, end);
    if (end == start || l->masked[end - 1] != ')')
        return end;
    size_t last = start;
    for (size_t at = start; (at = ew_skip_cfws(l, at, end)) < end; last = at)
        at = l->masked[at] == '"' ? ew_skip_enclosed(l, at) : at + 1;
    return last < end ? last : end;
}

size_t ew_skip_phrase_word(ew_lexer *l, size_t at, ew_phrase_words *words)
{
    ew_word word;
    const size_t text = at > 0 ? ew_word_opening(l->masked, l->end, at - 1, &word) : 0;
    if (!text || ew_mime_token_end(l->masked, at + 1) < text - 3)
        return at + 1;
    /* A parenthesis is masked already if the member is being scanned a second time. */
    const size_t first = ew_seek_in_word(l->masked, text, l->end);
    const size_t end =
        l->masked[first] == '?' ? first : ew_lexer_seek(l, first, l->end, "?<>@\":;\\");
    if (l->masked[end] != '?' || l->masked[end + 1] != '=')
        return at + 1;
    for (size_t i = first; i < end; i++) {
        const char c = l->text[i];
        words->has_special |= ew_char_is(c, EW_CHAR_SPECIAL);
        if (c == '(')
            words->depth++;
        else if (c == ')' && words->depth > 0)
            words->depth--;
        if (c == '(' || c == ')')
            l->copy.data[i] = mask_byte;
    }
    return end + 1;
}

bool ew_is_plain(const ew_lexer *l, size_t start, size_t end)
{
    return ew_find_class_pair(l->masked, start, end, EW_CHAR_EQUALS, EW_CHAR_QUESTION,
                              EW_CHAR_NON_ASCII) == end &&
           ew_lexer_seek(l, start, end, "\x7F") == end;
}
