/* Finding one's way in a structured field body: quoted strings, comments and punctuation. */
#ifndef EW_MIME_FIELDS_LEXER_H
#define EW_MIME_FIELDS_LEXER_H

#include "mime/clean.h"
#include "mime/fields/lexer_fast.h"

enum { EW_LEXER_STACK = 1024, EW_LEXER_PADDING = 2 * EW_VEC_SIZE };

/* It points into itself, so it is never copied. All places are offsets in the input. */
typedef struct ew_lexer {
    ew_decode_call call;
    const char *text;
    /* Structure is read from this copy of the text. Each byte that must not be taken for any is
     * 0xFF in it: a control, part of a legacy character, or a parenthesis in a word. NULs follow
     * `end`, as padding. */
    const char *masked;
    size_t end;        /* before any white space that ends the body */
    size_t open_quote; /* the first that is never closed; from it on, such marks are only text */
    size_t open_comment;
    ew_span odd_comment; /* the first that has been passed with a ";" or "=" in it, if any */
    bool has_controls;
    bool allows_local_users;
    bool is_typed; /* a person typed it, so it is checked UTF-8, and only real doubt is a defect */
    bool decodes_words;
    ew_buf gathered; /* see ew_gather() */
    ew_buf copy;
    char stack[2][EW_LEXER_STACK];
} ew_lexer;

/* Each leaves any failure in the call's status, and must be followed by ew_lexer_end().
 * `flags` are those of ew_mime_encode_options. */
void ew_lexer_begin(ew_lexer *lexer, const char *body, size_t len,
                    const ew_mime_decode_options *options, ew_error *error);
void ew_lexer_begin_typed(ew_lexer *lexer, const char *text, size_t len, uint32_t flags,
                          ew_error *error);

/* Releases the lexer, and returns how the call went. */
ew_status ew_lexer_end(ew_lexer *lexer);

static inline bool ew_lexer_ok(const ew_lexer *lexer)
{
    return lexer->call.status == EW_OK;
}

/* Records defects in [start, end). */
EW_COLD void ew_lexer_note(ew_lexer *lexer, uint32_t defects, size_t start, size_t end);

/* Fails the call at the byte `at`, unless it has failed already. */
EW_COLD void ew_lexer_refuse(ew_lexer *lexer, const ew_rule *rule, size_t at);

/* Notes the first CR or LF in [start, end) that is in no fold, even if a comment discards it.
 * Returns the defect, or 0. */
EW_COLD uint32_t ew_note_line_break(ew_lexer *lexer, size_t start, size_t end);

/* The first of a constant `set` of bytes in [at, end), or `end`. */
EW_INLINE size_t ew_lexer_seek(const ew_lexer *lexer, size_t at, size_t end, const char *set)
{
    return ew_seek_padded(lexer->masked, at, end, set);
}

/* The place after the quoted string or comment that opens at `at`; 0 if it is not closed. */
size_t ew_lexer_closing(ew_lexer *lexer, size_t at);

/* The same, but past a mark that is not closed it moves by one. */
static inline size_t ew_skip_enclosed(ew_lexer *lexer, size_t at)
{
    const size_t end = ew_lexer_closing(lexer, at);
    return end ? end : at + 1;
}

/* The end of the white space and comments from `at` on, which do not straddle `end`. */
static inline size_t ew_skip_cfws(ew_lexer *lexer, size_t at, size_t end)
{
    for (size_t after;; at = after) {
        at = ew_skip_class(lexer->masked, at, end, EW_CHAR_WHITE);
        if (EW_LIKELY(lexer->masked[at] != '(') || at == end ||
            !(after = ew_lexer_closing(lexer, at)))
            return at;
    }
}

/* `end`, moved back over white space and comments as far as `start`. */
size_t ew_trim_cfws(ew_lexer *lexer, size_t start, size_t end);

/* What the words of a phrase have held so far. Start with it zeroed. */
typedef struct ew_phrase_words {
    size_t depth; /* of the parentheses that are open in them */
    bool has_special;
} ew_phrase_words;

/* Mailers leave commas and parentheses raw in Q words, so a word is one atom, unless it could hide
 * an address. `at` is a "?". If that is the second byte of such a word, this masks the word's
 * parentheses and returns its end; otherwise it returns the next place. */
size_t ew_skip_phrase_word(ew_lexer *lexer, size_t at, ew_phrase_words *words);

/* True if [start, end) is ASCII that only needs unfolding: no control, and no encoded-word. */
bool ew_is_plain(const ew_lexer *lexer, size_t start, size_t end);

/* The text of a name or a value is first gathered from the pieces that structure has cut it into,
 * and only then decoded, so that a word or a character may lie across two of them. */

static inline void ew_gather(ew_lexer *lexer, size_t start, size_t end)
{
    ew_put(&lexer->gathered, lexer->text + start, end - start);
}

void ew_gather_unfolded(ew_lexer *lexer, size_t start, size_t end);

/* Gathers the inside of a quoted string or comment. What cannot be part of a word that goes on
 * may be decoded to `out` at once. */
void ew_gather_unquoted(ew_lexer *lexer, size_t start, size_t end, ew_buf *out);

/* Appends `text` as clean UTF-8, decoded if the lexer decodes words. */
void ew_put_lexed(ew_lexer *lexer, ew_str text, ew_buf *out);

/* The same for what has been gathered, which it uses up. */
static inline void ew_put_gathered(ew_lexer *lexer, ew_buf *out)
{
    if (lexer->gathered.len > 0 && lexer->gathered.data)
        ew_put_lexed(lexer, ew_buf_text(&lexer->gathered), out);
    lexer->gathered.len = 0;
}

/* Appends the decoded phrase in [start, end). */
void ew_put_phrase(ew_lexer *lexer, size_t start, size_t end, ew_buf *out);

/* Appends the decoded text of the comments in [start, end), with a space between two. */
void ew_put_comments(ew_lexer *lexer, size_t start, size_t end, ew_buf *out);

/* Notes a defect if an encoded-word opens in `text`, where the standards allow none. */
void ew_note_any_word(ew_lexer *lexer, const char *text, size_t len);

#endif
