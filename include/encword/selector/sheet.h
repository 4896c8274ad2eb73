/* Whole style sheets: reading their rules and declarations, and confining a stranger's.
 *
 * A sheet is UTF-8. A byte order mark is skipped, and a malformed byte or a NUL stands for U+FFFD.
 * A sheet that starts with the byte order mark of UTF-16 is EW_ERR_UTF8. */
#ifndef ENCWORD_SELECTOR_SHEET_H
#define ENCWORD_SELECTOR_SHEET_H

#include <encword/selector/edit.h>

EW_BEGIN_C

/* Past either of these, a call fails with EW_ERR_LIMIT. */
enum {
    EW_CSS_MAX_LEN = 16 * 1024 * 1024, /* bytes in a sheet */
    EW_CSS_MAX_DEPTH = 256 /* rules inside each other, and brackets in one prelude or value */
};

typedef enum ew_css_item_kind {
    EW_CSS_RULE,        /* a style rule or a keyframe, which always has a block */
    EW_CSS_AT_RULE,     /* it may have a block */
    EW_CSS_DECLARATION, /* such as "color: red" */
    EW_CSS_BLOCK_END,   /* every block has one, even if the sheet ends first */
    EW_CSS_INVALID      /* text that error recovery skips, such as "*zoom: 1" */
} ew_css_item_kind;

/* An item points into the input, and is good for as long as that is. Its strings are the input's
 * own bytes; ew_css_item_name() and ew_css_item_text() give them as valid UTF-8. */
typedef struct ew_css_item {
    ew_css_item_kind kind;
    bool has_block;    /* the block's items come next, and then its EW_CSS_BLOCK_END */
    bool is_important; /* a declaration with "!important" */
    size_t depth;      /* the blocks around it. A block's end has the depth of its rule. */
    ew_span span;      /* from its first token to its last, without its block or semicolon */
    ew_str name;       /* of an at-rule, without the "@", or of a declaration */
    ew_str text; /* a rule's prelude, or a value without "!important". White space and comments are
                    trimmed from its ends. */
    uintptr_t reserved[2];
} ew_css_item;

/* A place in a sheet. Its members are private. A copy can be used to look ahead. */
typedef struct ew_css_reader {
    ew_str text;
    size_t at;
    size_t depth;
    size_t rule_lists;
    const void *fault;
    uintptr_t reserved[2];
} ew_css_reader;

/* Starts at the beginning of a sheet, which is borrowed. It is read as CSS Syntax Level 3 says,
 * with nested rules and error recovery, and nothing but its syntax is judged. Reading allocates
 * nothing, and takes linear time. The limits are checked here, so that no later step can fail.
 * After a failure there are no items. */
EW_API ew_status ew_css_read_sheet(const char *css, size_t len, ew_css_reader *reader,
                                   ew_error *error);

/* The same for a style attribute, which is read as the inside of a block. */
EW_API ew_status ew_css_read_declarations(const char *css, size_t len, ew_css_reader *reader,
                                          ew_error *error);

/* Reads the next item, at any depth, in the order of the text. False at the end. */
EW_API bool ew_css_next_item(ew_css_reader *reader, ew_css_item *item);

/* Skips the rest of the innermost open block, and its EW_CSS_BLOCK_END. Outside any block it does
 * nothing. */
EW_API void ew_css_skip_block(ew_css_reader *reader);

/* Appends the item's name with its escapes decoded. It is in lower case, unless it is that of a
 * custom property. */
EW_API ew_status ew_css_item_name(const ew_css_item *item, ew_buf *out);

/* Appends the item's text, with U+FFFD for each malformed byte or NUL. */
EW_API ew_status ew_css_item_text(const ew_css_item *item, ew_buf *out);

/* ew_css_scope_options.flags, which may also have EW_SELECTOR_KEEP_STATES. */
enum {
    EW_CSS_KEEP_URLS = 1 << 27,   /* let the sheet fetch images and fonts; never other sheets */
    EW_CSS_DECLARATIONS = 1 << 28 /* the input is a style attribute, in which rules are left out */
};

/* What a callback wants done with a URL or a declaration. */
typedef enum ew_css_verdict {
    EW_CSS_AS_USUAL, /* what would be done without the callback */
    EW_CSS_KEEP,
    EW_CSS_REWRITE, /* use the text that the callback has appended to `replacement` */
    EW_CSS_DROP
} ew_css_verdict;

/* Each callback may be NULL. The strings that one is given are valid UTF-8, and last until it
 * returns. It must not touch the call's output buffer. */
typedef struct ew_css_scope_options {
    uint32_t flags;
    ew_str name_prefix; /* plain text to put before each id and class, also in url(#id) */
    /* Called for each thing that is left out, with its range in the sheet and the reason. */
    void (*left_out)(const ew_error *reason, void *user);
    /* Called for each URL, with its escapes decoded. A replacement is a plain URL too. One that is
     * dropped becomes "data:,", so that the rest of its declaration holds. */
    ew_css_verdict (*judge_url)(ew_str url, ew_buf *replacement, void *user);
    /* Called for each declaration, with what ew_css_item_name() and ew_css_item_text() give. A
     * replacement is a value in CSS syntax. What is kept or rewritten is then confined as usual. */
    ew_css_verdict (*judge_declaration)(ew_str name, ew_str value, ew_buf *replacement, void *user);
    void *user;
    uintptr_t reserved[4];
} ew_css_scope_options;

/* Appends a stranger's sheet, confined to the element that `prefix` matches, which stands for html
 * and body. Inside it each element gets the style that it had on its own page. Nothing outside is
 * changed or read, and nothing is fetched. The result is safe in markup, as write.h has it.
 * docs/sheets.md gives the markup that the container needs, and what cannot be kept.
 *
 * Selectors are confined as by ew_selector_scope(), which has the same demands on `prefix`. Nested
 * rules are flattened. Variables, keyframes, fonts, layers, counters and containers get new names,
 * which depend only on `prefix` and the name prefix.
 *
 * Whatever is invalid or cannot be confined is left out. Then the call succeeds, even with an empty
 * result, but has EW_SELECTOR_DEFECT_LEFT_OUT, and `error` describes the first such thing.
 *
 * Time and memory are linear. Besides the limits above and those of ew_selector_scope(), the call
 * fails with EW_ERR_LIMIT if the result, or the selectors that are made for it, would be over 16
 * times the input plus 8 MiB, or if flattening gives one rule a selector list of over 256 KiB. */
EW_API ew_status ew_css_scope_sheet(const char *css, size_t len, const ew_selector *prefix,
                                    const ew_css_scope_options *options, ew_buf *out,
                                    ew_error *error);

EW_END_C

#endif
