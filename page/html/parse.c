/* Running lexbor on a page. A callback stands between its tokenizer and its tree builder. It
 * charges each token, and it watches for the <meta> that names the page's charset. As in a browser,
 * a <meta> that names another charset than the one being tried starts the parse again. */
#include "page/html/html.h"

#include "page/encoding.h"
#include "page/html/cost.h"
#include "page/html/guard.h"

#include <encword/lexbor.h>

enum { CHUNK_SIZE = 64 * 1024, PRESCAN_SIZE = 4096 };

/* One run of the parser. */
typedef struct run {
    ew_page_reader *reader;
    ew_str text;
    ew_html_meter meter;
    const char *charset;
    bool is_certain;     /* of `charset` */
    bool must_restart;   /* a <meta> has changed `charset` */
    bool awaits_xml_tag; /* the page has an XML declaration, and no tag has come yet */

    lxb_html_tokenizer_token_f build; /* the tree builder's own callback */
} run;

/* The value of a token's attribute. If it has none of that name, the value is empty. */
static ew_str value_of(const lxb_html_token_t *token, const char *name)
{
    for (const lxb_html_token_attr_t *each = token->attr_first; each; each = each->next) {
        const lexbor_hash_entry_t *const entry = &each->name->entry;
        if (ew_str_is(ew_page_string(lexbor_hash_entry_str(entry), entry->length), name))
            return ew_page_string(each->value, each->value_size);
    }
    return EW_STR("");
}

static void read_meta(run *r, const lxb_html_token_t *meta)
{
    const char *charset = ew_page_declared_charset(value_of(meta, "charset"));
    if (!charset && ew_str_is(value_of(meta, "http-equiv"), "content-type"))
        charset = ew_page_declared_charset(ew_page_content_label(value_of(meta, "content")));
    if (!charset)
        return;
    r->must_restart = strcmp(charset, r->charset) != 0;
    r->charset = charset;
    r->is_certain = true;
}

static bool is_start_tag(const lxb_html_token_t *token)
{
    /* Text, comments, the doctype and the end of the file have the ids that come before <a>'s. */
    return token->tag_id >= LXB_TAG_A && !(token->type & LXB_HTML_TOKEN_TYPE_CLOSE);
}

/* A page that is cut off just after "<!" ends in an empty comment. lexbor 3.0 fills that with the
 * text before it, raw NULs and all. */
static void mend_last_comment(const run *r, lxb_html_token_t *token)
{
    const void *const end = r->text.data + r->text.len;
    if (token->tag_id == LXB_TAG__EM_COMMENT && token->begin == end)
        token->text_end = token->text_start;
}

/* Outside SVG and MathML, <image> means <img>. lexbor 3.0 loses one that stands loose in
 * a table. */
static void mend_image(const run *r, lxb_html_token_t *token)
{
    lxb_dom_node_t *const current = lxb_html_tree_current_node(r->meter.tree);
    if (!current || current->ns == LXB_NS_HTML || lxb_html_tree_html_integration_point(current) ||
        lxb_html_tree_mathml_text_integration_point(current))
        token->tag_id = LXB_TAG_IMG;
}

static lxb_html_token_t *take_token(lxb_html_tokenizer_t *tokenizer, lxb_html_token_t *token,
                                    void *user)
{
    run *const r = user;
    if (EW_UNLIKELY(token->tag_id == LXB_TAG_META) && !r->is_certain && is_start_tag(token))
        read_meta(r, token);
    if (EW_UNLIKELY(r->awaits_xml_tag) && is_start_tag(token)) {
        r->awaits_xml_tag = false;
        if (token->tag_id != LXB_TAG_HTML)
            r->reader->defects |= EW_PAGE_DEFECT_XML;
    }
    if (EW_UNLIKELY(token->tag_id == LXB_TAG_IMAGE) && is_start_tag(token))
        mend_image(r, token);
    if (EW_UNLIKELY(tokenizer->is_eof))
        mend_last_comment(r, token);
    if (EW_UNLIKELY(r->must_restart || !ew_html_charge_token(&r->meter, token))) {
        tokenizer->status = LXB_STATUS_ABORTED;
        return NULL;
    }
    return r->build(tokenizer, token, r->meter.tree);
}

/* lexbor builds another tree if a chunk ends inside "[CDATA[" or a keyword of the doctype. No name
 * can start without one of these bytes, so a long stretch with none needs no cut. */
static size_t chunk_end(ew_str text, size_t start)
{
    for (size_t at = start + CHUNK_SIZE; at < text.len; at++) {
        const char c = text.data[at];
        if (ew_is_space((unsigned char)c) || c == '>' || c == '/' || c == '"' || c == '\'')
            return at + 1;
    }
    return text.len;
}

static bool feed(run *r, lxb_html_document_t *document, ew_str text)
{
    lxb_html_tree_t *const tree = r->meter.tree;
    for (size_t at = 0; at < text.len;) {
        const ew_str chunk = ew_slice(text, at, chunk_end(text, at));
        const lxb_status_t status =
            lxb_html_document_parse_chunk(document, (const lxb_char_t *)chunk.data, chunk.len);
        if (status != LXB_STATUS_OK || !ew_html_charge_chunk(&r->meter, chunk.len))
            return false;
        lexbor_array_obj_clean(tree->parse_errors);
        lexbor_array_obj_clean(tree->tkz_ref->parse_errors);
        at += chunk.len;
    }
    return lxb_html_document_parse_chunk_end(document) == LXB_STATUS_OK;
}

/* An empty document that is ready for chunks, or NULL. One serves all pages, which saves making
 * its pools and its parser again. A new one is kept only once it is whole, since lexbor cannot
 * destroy half of one. */
static lxb_html_document_t *begin_document(struct ew_page_storage *storage)
{
    lxb_html_document_t *document = storage->document;
    if (document)
        lxb_html_document_clean(document);
    else
        document = lxb_html_document_create();
    if (!document)
        return NULL;
    /* Cleaning leaves the mode, so one old page would give its quirks to all the rest. */
    document->dom_document.compat_mode = LXB_DOM_DOCUMENT_CMODE_NO_QUIRKS;
    /* With events, lexbor 3.0 crashes on <select size><option>, and is quadratic in options. */
    lxb_dom_document_opt_set(&document->dom_document, LXB_DOM_DOCUMENT_OPT_WO_EVENTS);
    const lxb_status_t status = lxb_html_document_parse_chunk_begin(document);
    storage->document = document;
    return status == LXB_STATUS_OK ? document : NULL;
}

static bool run_lexbor(void *job)
{
    run *const r = job;
    lxb_html_document_t *const document = begin_document(r->reader->page->storage);
    if (!document)
        return false;
    const lxb_html_parser_t *const parser = document->dom_document.parser;
    r->meter = (ew_html_meter){.reader = r->reader, .tree = parser->tree};
    if (!ew_html_watch_pool(&r->meter.nodes, document->dom_document.mraw, r->text.len) ||
        !ew_html_watch_pool(&r->meter.text, document->dom_document.text, r->text.len))
        return false;
    r->awaits_xml_tag = ew_str_has_at(r->text, ew_skip_spaces(r->text, 0), "<?xml");
    r->build = parser->tkz->callback_token_done;
    lxb_html_tokenizer_callback_token_done_set(parser->tkz, take_token, r);
    const bool is_whole = feed(r, document, r->text);
    lxb_html_tokenizer_callback_token_done_set(parser->tkz, r->build, parser->tree);
    return is_whole;
}

/* A parser that was stopped is not used again. */
static void abandon_run(void *job)
{
    const run *const r = job;
    ew_html_page_free(r->reader->page->storage);
}

/* Builds the document for `text`, unless the page is refused or the run must restart. */
static void parse_text(run *r, ew_str text)
{
    r->text = text;
    r->must_restart = false;
    if (!r->reader->failure && !ew_run_guarded(run_lexbor, abandon_run, r) && !r->must_restart)
        ew_page_refuse(r->reader, &ew_rule_no_memory);
}

/* A <meta> belongs near the start. To find it there saves decoding a long page in the wrong
 * charset. The tokenizer needs only the ASCII in these bytes, and the tree is thrown away. */
static void prescan(run *r)
{
    if (r->reader->bytes.len > CHUNK_SIZE)
        parse_text(r, ew_slice(r->reader->bytes, 0, PRESCAN_SIZE));
}

void ew_html_page_parse(ew_page_reader *reader)
{
    run r = {.reader = reader, .charset = ew_page_certain_charset(reader), .is_certain = true};
    if (!r.charset) {
        const char *const declared =
            ew_page_declared_charset(ew_page_declaration_label(reader->bytes));
        r = (run){.reader = reader, .charset = declared ? declared : "utf-8"};
        prescan(&r);
    }
    do
        parse_text(&r, ew_page_decode(reader, r.charset));
    while (r.must_restart);
    if (!reader->failure) {
        reader->page->tree = ew_lexbor_tree();
        reader->page->document = reader->page->storage->document;
    }
}

void ew_html_page_free(struct ew_page_storage *storage)
{
    lxb_html_document_destroy(storage->document);
    storage->document = NULL;
}
