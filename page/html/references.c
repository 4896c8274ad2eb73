/* HTML's named character references, for XHTML. lexbor keeps its table to itself, so its tokenizer
 * is asked. In an attribute, a name is replaced only whole: "&notit;" is not "&not" and "it;". */
#include "page/html/html.h"

#include "page/html/guard.h"

typedef struct question {
    ew_str tag;
    ew_buf *out;
} question;

static lxb_html_token_t *put_value(lxb_html_tokenizer_t *tokenizer, lxb_html_token_t *token,
                                   void *out)
{
    (void)tokenizer;
    const lxb_html_token_attr_t *const attribute = token->attr_first;
    if (!attribute)
        return token;
    const ew_str value = ew_page_string(attribute->value, attribute->value_size);
    const bool is_unchanged = value.len > 1 && value.data[0] == '&';
    if (!is_unchanged)
        ew_put_str(out, value);
    return token;
}

static bool tokenize(lxb_html_tokenizer_t *tokenizer, const question *q)
{
    if (lxb_html_tokenizer_init(tokenizer) != LXB_STATUS_OK)
        return false;
    lxb_html_tokenizer_callback_token_done_set(tokenizer, put_value, q->out);
    return lxb_html_tokenizer_begin(tokenizer) == LXB_STATUS_OK &&
           lxb_html_tokenizer_chunk(tokenizer, (const lxb_char_t *)q->tag.data, q->tag.len) ==
               LXB_STATUS_OK;
}

static bool ask_lexbor(void *job)
{
    lxb_html_tokenizer_t *const tokenizer = lxb_html_tokenizer_create();
    const bool is_answered = tokenize(tokenizer, job);
    lxb_html_tokenizer_destroy(tokenizer);
    return is_answered;
}

void ew_put_named_reference(ew_buf *out, const char *name)
{
    EW_SCRATCH(tag, char, 64);
    ew_put_string(&tag, "<a id='&");
    ew_put_string(&tag, name);
    ew_put_string(&tag, ";'>");
    if (!ew_run_guarded(ask_lexbor, NULL, &(question){ew_buf_text(&tag), out}))
        out->failed = true;
    ew_scratch_free(&tag, out);
}
