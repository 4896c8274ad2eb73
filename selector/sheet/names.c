/* Reading a name from its tokens, and writing its new spelling. */
#include "selector/sheet/names.h"

#include "selector/write/write.h"

bool ew_is_among(ew_str name, const char *keywords)
{
    const ew_keyword keyword = ew_keyword_of(name);
    const size_t len = strlen(keyword.text);
    for (const char *word = keywords; *word; word = strchr(word, ' ') + 1)
        if (word[0] == keyword.text[0] && strcspn(word, " ") == len &&
            memcmp(word, keyword.text, len) == 0)
            return true;
    return false;
}

/* FNV-1a. The caller chooses the prefixes, so the hash need not withstand an attack. */
static uint64_t hash_more(uint64_t hash, ew_str text)
{
    for (size_t i = 0; i < text.len; i++)
        hash = (hash ^ (unsigned char)text.data[i]) * 0x100000001B3;
    return hash * 0x9E3779B97F4A7C15; /* this spreads the last bytes over the top bits */
}

void ew_sheet_names_open(ew_sheet_names *names, const ew_scope *scope)
{
    enum { DIGIT_BITS = 5 };
    *names = (ew_sheet_names){0};
    uint64_t hash = hash_more(hash_more(0xCBF29CE484222325, scope->prefix), scope->name_prefix);
    names->tag[0] = 'm';
    for (size_t i = 1; i < EW_TAG_LEN - 1; i++, hash <<= DIGIT_BITS)
        names->tag[i] = "0123456789abcdefghijklmnopqrstuv"[hash >> (64 - DIGIT_BITS)];
    names->tag[EW_TAG_LEN - 1] = '-';
}

void ew_sheet_names_close(ew_sheet_names *names, ew_buf *out)
{
    ew_scratch_free(&names->trie, out);
    ew_scratch_free(&names->scratch, out);
}

size_t ew_skip_family(ew_str text, size_t start)
{
    ew_css_token token = ew_token_at(text, start);
    if (token.type == EW_CSS_STRING)
        return ew_token_end(&token);
    size_t end = start;
    for (; token.type == EW_CSS_IDENT; token = ew_token_at(text, ew_skip_trivia(text, end)))
        end = ew_token_end(&token);
    return end;
}

void ew_put_spelled(ew_buf *out, ew_str text)
{
    for (size_t at = 0; at < text.len;) {
        const ew_css_token token = ew_token_at(text, at);
        if (at > 0)
            ew_put_byte(out, ' ');
        ew_put_decoded(out, token.value);
        at = ew_skip_trivia(text, ew_token_end(&token));
    }
}

/* Escapes can spell the hyphens too, so the name is decoded and written anew. */
EW_NOINLINE static void put_new_name_decoded(ew_buf *out, ew_sheet_names *names,
                                             const ew_css_token *token)
{
    ew_buf *const name = &names->scratch;
    name->len = 0;
    ew_put(name, names->tag, EW_TAG_LEN);
    ew_put_decoded(name, token->value);
    if (!name->failed && ew_str_has_at(ew_buf_text(name), EW_TAG_LEN, "--")) {
        memcpy(name->data, "--", strlen("--"));
        memcpy(name->data + strlen("--"), names->tag, EW_TAG_LEN);
    }
    if (token->type == EW_CSS_STRING)
        ew_put_quoted(out, ew_buf_text(name), EW_PLAIN);
    else
        ew_put_ident(out, ew_buf_text(name));
}

void ew_put_new_name(ew_buf *out, ew_sheet_names *names, const ew_css_token *token)
{
    const ew_str name = token->value;
    if (token->type != EW_CSS_STRING && ew_is_plain_ascii_name(name))
        ew_put_new_plain_name(out, names, name);
    else
        put_new_name_decoded(out, names, token);
    if (token->type == EW_CSS_FUNCTION)
        ew_put_byte(out, '(');
}

void ew_put_new_family(ew_buf *out, ew_sheet_names *names, ew_str text)
{
    names->scratch.len = 0;
    ew_put(&names->scratch, names->tag, EW_TAG_LEN);
    ew_put_spelled(&names->scratch, text);
    ew_put_quoted(out, ew_buf_text(&names->scratch), EW_PLAIN);
}
