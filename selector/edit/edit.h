/* Editing as text: copying a selector from start to end, while cutting pieces out and putting
 * pieces in. Pieces are whole tokens or names, and are joined so that they stay apart. */
#ifndef EW_SELECTOR_EDIT_EDIT_H
#define EW_SELECTOR_EDIT_EDIT_H

#include "selector/tree.h"

/* How the source's bytes are copied. "Safely" is as ew_put_verbatim() does it. */
typedef enum ew_copying { EW_COPY_EXACTLY, EW_COPY_SAFELY } ew_copying;

typedef struct ew_splicer {
    const ew_selector *source; /* it leaves nothing open */
    ew_copying copying;
    size_t at;      /* the source before this has been copied or cut */
    ew_buf *out;    /* NULL to measure only */
    size_t len;     /* of the result so far; it stops growing once it is past the limit */
    ew_buf scratch; /* for the caller to compose a piece in */
    ew_buf safe;    /* private from here on */
    unsigned tail;
} ew_splicer;

/* Copies the source up to `start`, unless it is already past that, and goes on from `end`. */
void ew_splice_cut(ew_splicer *s, size_t start, size_t end);

static inline void ew_splice_keep(ew_splicer *s, size_t until)
{
    ew_splice_cut(s, until, until);
}

/* Cuts `item` from a sequence, with the comma or combinator between it and the item `before` or, if
 * none has been kept so far (NULL), the item `after` (which may be NULL too). */
void ew_splice_drop(ew_splicer *s, const ew_node *before, const ew_node *item,
                    const ew_node *after);

/* Put in a piece. The second empties `scratch`. */
void ew_splice_put(ew_splicer *s, ew_str piece);
void ew_splice_put_scratch(ew_splicer *s);

static inline void ew_splice_put_string(ew_splicer *s, const char *piece)
{
    ew_splice_put(s, ew_str_of(piece));
}

/* Parses `text` as `like` was parsed, though it may start with a combinator, and closes what it
 * leaves open. The result borrows the namespaces of `like`. */
ew_status ew_parse_closed(ew_str text, const ew_selector *like, ew_selector **out);

typedef struct ew_rewrite {
    /* Makes the cuts and insertions. It is run a first time to measure if the result may
     * be long. */
    void (*splice)(ew_splicer *s, void *job);
    void *job;
    ew_copying copying;
    uint64_t growth;    /* the most that one byte of the source can make `splice` insert */
    size_t added_depth; /* the most that an insertion adds to the depth */
} ew_rewrite;

/* Appends the rewritten `source`, or fails with EW_ERR_LIMIT or EW_ERR_NO_MEMORY. The source that
 * `splice` is given has the same nodes, though it may be a closed copy. */
ew_status ew_run_rewrite(const ew_selector *source, const ew_rewrite *rewrite, ew_buf *out,
                         ew_error *error);

extern const ew_rule ew_rule_result_too_long;

/* Fails if a rewritten list is too deep. Few insertions lie in the deepest place, so in doubt its
 * brackets are counted. */
EW_COLD ew_status ew_check_depth(ew_str result, ew_error *error);

/* Appends `selector` with `parent` for each "&". That is ":is(...)", and is `depth` levels deep. */
ew_status ew_put_resolved(ew_buf *out, const ew_selector *selector, ew_str parent, size_t depth,
                          ew_error *error);

#endif
