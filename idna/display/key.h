/* The skeleton of text (UTS #39 section 4), and the key that is made in the same way. */
#ifndef EW_IDNA_DISPLAY_KEY_H
#define EW_IDNA_DISPLAY_KEY_H

#include "idna/display/labels.h"
#include "idna/display/tables.h"

/* The size of a scratch buffer in which ew_put_key() has room for any usual name. */
enum { EW_KEY_ROOM = 4096 };

/* Appends a form, EW_FORM_KEY or EW_FORM_SKELETON, of valid UTF-8. EW_SHORT_FORM bytes after the
 * text must be readable, and `out` may be grown by more than it needs. */
void ew_put_key(ew_buf *out, ew_str text, ew_form form);

/* The same, but only if that is the characters' forms one after another, with no full stop but the
 * text's own. Otherwise it appends nothing and returns false. This is the fast path. */
bool ew_join_forms(ew_buf *out, ew_str text, ew_form form);

/* As ew_put_key(), step by step, for text that is already in the order in which it is seen. This
 * is the plain path. */
void ew_put_key_plain(ew_buf *out, ew_str seen, ew_form form);

/* The text of `buf`, followed by the room that ew_put_key() needs; empty if a write was lost. */
static inline ew_str ew_padded_text(ew_buf *buf)
{
    const char *const end = ew_room(buf, EW_SHORT_FORM);
    return end && !buf->failed ? (ew_str){end - buf->len, buf->len} : EW_STR("");
}

/* Appends valid UTF-8 in the order in which it is seen, from left to right, without the controls
 * that set that order. */
void ew_put_in_visual_order(ew_buf *out, ew_str text);

/* Writes the NFD of one character, and returns its length. */
size_t ew_decompose(uint32_t c, uint32_t parts[EW_MAX_PARTS]);

/* True for a character in NFD whose general category is Mn or Me. */
static inline bool ew_is_mark(const ew_shape *shape)
{
    return ew_behaviour_of(shape)->start & EW_EDGE_ACCENT;
}

#endif
