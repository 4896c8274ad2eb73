/* Deciding what becomes of a URL. */
#include "selector/sheet/confiner.h"

#include "selector/write/write.h"

static const ew_rule fetches = EW_RULE(EW_ERR_UNSUPPORTED, "url", "leaving out the URL",
                                       .defect = EW_SELECTOR_DEFECT_LEFT_OUT);

/* True for a URL that the browser answers from the message itself. */
static bool is_in_message(ew_str url)
{
    const ew_str trimmed = ew_slice_from(url, ew_skip_spaces(url, 0));
    return url.len == 0 || ew_str_starts_with(trimmed, EW_STR("data:image/"), true) ||
           ew_str_starts_with(trimmed, EW_STR("cid:"), true);
}

static void put_url(ew_buf *out, const ew_css_token *token, ew_str url)
{
    if (token->type == EW_CSS_URL)
        ew_put_string(out, "url(");
    ew_put_quoted(out, url, EW_PLAIN);
    if (token->type == EW_CSS_URL)
        ew_put_byte(out, ')');
}

static ew_css_verdict judge(const ew_confiner *c, ew_str url, bool may_name_element,
                            ew_buf *replacement)
{
    const ew_css_scope_options *const options = c->options;
    const ew_css_verdict verdict =
        options->judge_url ? options->judge_url(url, replacement, options->user) : EW_CSS_AS_USUAL;
    if (verdict != EW_CSS_AS_USUAL)
        return verdict;
    const bool keeps_urls = options->flags & EW_CSS_KEEP_URLS;
    if (ew_peek(url, 0) == '#' && (may_name_element || keeps_urls)) {
        replacement->len = 0;
        ew_put_byte(replacement, '#');
        ew_put_str(replacement, options->name_prefix);
        ew_put_str(replacement, ew_slice_from(url, 1));
        return EW_CSS_REWRITE;
    }
    return keeps_urls || is_in_message(url) ? EW_CSS_KEEP : EW_CSS_DROP;
}

bool ew_replace_url(ew_confiner *c, const ew_value *value, const ew_css_token *token,
                    bool may_name_element)
{
    /* Embedded images can be long, and most need no decoding to be known. */
    if (!c->options->judge_url && is_in_message(token->value))
        return false;
    EW_SCRATCH(url, char, 256);
    EW_SCRATCH(replacement, char, 256);
    ew_put_decoded(&url, token->value);
    const ew_css_verdict verdict =
        url.failed ? EW_CSS_KEEP : judge(c, ew_buf_text(&url), may_name_element, &replacement);
    if (verdict == EW_CSS_REWRITE) {
        put_url(c->out, token, ew_buf_text(&replacement));
    } else if (verdict != EW_CSS_KEEP) {
        const bool is_in_sheet = value->text.data == c->sheet.data;
        put_url(c->out, token, EW_STR("data:,"));
        ew_scope_report(&c->scope, &fetches, is_in_sheet ? token->span : value->item->span);
    }
    ew_scratch_free(&url, c->out);
    ew_scratch_free(&replacement, c->out);
    return verdict != EW_CSS_KEEP;
}
