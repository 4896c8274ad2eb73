/* The tokenizer of CSS Syntax Level 3, for any CSS. It allocates nothing, has no limit on length,
 * and takes linear time. Comments are tokens too, so the spans join to give the input. */
#ifndef ENCWORD_SELECTOR_TOKENS_H
#define ENCWORD_SELECTOR_TOKENS_H

#include <encword/core.h>

EW_BEGIN_C

typedef enum ew_css_type {
    EW_CSS_END, /* the input is used up */
    EW_CSS_WHITESPACE,
    EW_CSS_COMMENT,
    EW_CSS_IDENT,
    EW_CSS_FUNCTION,
    EW_CSS_AT_KEYWORD,
    EW_CSS_HASH,
    EW_CSS_STRING,
    EW_CSS_BAD_STRING,
    EW_CSS_URL,
    EW_CSS_BAD_URL,
    EW_CSS_DELIM,
    EW_CSS_NUMBER,
    EW_CSS_PERCENTAGE,
    EW_CSS_DIMENSION,
    EW_CSS_CDO,
    EW_CSS_CDC,
    EW_CSS_COLON,
    EW_CSS_SEMICOLON,
    EW_CSS_COMMA,
    EW_CSS_OPEN_SQUARE,
    EW_CSS_CLOSE_SQUARE,
    EW_CSS_OPEN_PAREN,
    EW_CSS_CLOSE_PAREN,
    EW_CSS_OPEN_CURLY,
    EW_CSS_CLOSE_CURLY
} ew_css_type;

/* ew_css_token.flags */
enum {
    EW_CSS_IS_ID = 1 << 0,      /* a hash whose name is an identifier */
    EW_CSS_IS_INTEGER = 1 << 1, /* a number with no fraction or exponent */
    EW_CSS_IS_SIGNED = 1 << 2,  /* a number that starts with + or - */
    EW_CSS_IS_UNCLOSED = 1 << 3 /* a comment, string or URL that the end of the input cut off */
};

/* A token points into the input, and is good for as long as that is. */
typedef struct ew_css_token {
    ew_css_type type;
    uint32_t flags;
    ew_span span;
    ew_str number; /* the number in a number, percentage or dimension, as written */
    ew_str value;  /* the name, string, URL, delimiter or unit, with its escapes as written */
    uintptr_t reserved[2];
} ew_css_token;

/* A place in the input. Its members are private. A copy can be used to look ahead. */
typedef struct ew_css_tokenizer {
    ew_str text;
    size_t at;
    uintptr_t reserved[2];
} ew_css_tokenizer;

/* Starts at the beginning of `text`, which is borrowed. Fails with EW_ERR_UTF8, and then there are
 * no tokens. Any other text has tokens. */
EW_API ew_status ew_css_tokenize(const char *text, size_t len, ew_css_tokenizer *tokenizer,
                                 ew_error *error);

/* Reads the next token. False at the end, where the token is an empty EW_CSS_END. */
EW_API bool ew_css_next(ew_css_tokenizer *tokenizer, ew_css_token *token);

/* Appends the token's `value` with its escapes decoded. */
EW_API ew_status ew_css_value(const ew_css_token *token, ew_buf *out);

/* The finite double nearest to the token's `number`, in any locale; 0 if it has none. */
EW_API double ew_css_number(const ew_css_token *token);

/* The specification's name for a type, such as "at-keyword" or "("; NULL if it is not a type. */
EW_API const char *ew_css_type_name(ew_css_type type);

EW_END_C

#endif
