/* A watch list is a hash table of terms. A term is a string that has one or more of these roles:
 *
 *     a protected name              päypal.example
 *     the key of whole names        paypal.exarnple   lists those names
 *     a first label                 päypal            lists the names that start with it
 *     the key of first labels       paypal            lists those labels
 *
 * Names are grouped by first label so that, when a name has the very same label, the whole group is
 * passed over in one step. Terms and names are numbered from 1, and 0 ends each list. */
#ifndef EW_IDNA_DISPLAY_WATCH_H
#define EW_IDNA_DISPLAY_WATCH_H

#include "idna/display/key.h"

#include <encword/display.h>

typedef struct ew_term {
    size_t start; /* in the list's text */
    uint16_t len;
    bool is_protected;
    uint32_t next_in_bucket;
    uint32_t first_name_with_key;
    uint32_t first_name_with_label;
    uint32_t first_label_with_key;
    uint32_t next_label_with_key;
} ew_term;

typedef struct ew_watched_name {
    uint32_t next_with_key;
    uint32_t next_with_label;
} ew_watched_name;

/* Nearly every look-up finds nothing, and `filter` says so from one word. It is a Bloom filter of
 * the keys alone, small enough to stay in the CPU's cache when the table does not. */
struct ew_watch_list {
    ew_buf text;
    ew_buf terms;   /* of ew_term */
    ew_buf names;   /* of ew_watched_name */
    ew_buf buckets; /* of uint32_t */
    ew_buf filter;  /* of uint64_t */
    size_t longest_name;
    size_t longest_key;
};

EW_INLINE uint64_t ew_watch_mix(uint64_t hash, uint64_t word)
{
    const uint64_t product = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return product ^ product >> 32;
}

/* Only the list's own names fill the table, so a stranger cannot lengthen its chains. */
EW_INLINE uint64_t ew_watch_hash(ew_str text)
{
    const unsigned char *const p = (const unsigned char *)text.data;
    uint64_t hash = (uint64_t)text.len << 56;
    uint64_t last = 0;
    if (text.len >= 8) {
        for (size_t at = 0; at + 8 < text.len; at += 8)
            hash = ew_watch_mix(hash, ew_load64(p + at));
        last = ew_load64(p + text.len - 8);
    } else if (text.len >= 4) {
        last = (uint64_t)ew_load32(p) << 32 | ew_load32(p + text.len - 4);
    } else if (text.len > 0) {
        last = (uint32_t)(p[0] << 16 | p[text.len / 2] << 8 | p[text.len - 1]);
    }
    return ew_watch_mix(ew_watch_mix(hash, last), 0);
}

/* The counts of buckets and of the filter's words are powers of two. */
EW_INLINE uint32_t *ew_watch_bucket(const ew_watch_list *list, uint64_t hash)
{
    return &EW_ITEMS(&list->buckets,
                     uint32_t)[hash & (EW_ITEM_COUNT(&list->buckets, uint32_t) - 1)];
}

EW_INLINE uint64_t *ew_watch_filter_word(const ew_watch_list *list, uint64_t hash)
{
    return &EW_ITEMS(&list->filter, uint64_t)[hash & (EW_ITEM_COUNT(&list->filter, uint64_t) - 1)];
}

EW_INLINE uint64_t ew_watch_filter_bits(uint64_t hash)
{
    return UINT64_C(1) << (hash >> 58) | UINT64_C(1) << (hash >> 52 & 63) |
           UINT64_C(1) << (hash >> 46 & 63);
}

static inline ew_term *ew_watch_term(const ew_watch_list *list, uint32_t number)
{
    return &EW_ITEMS(&list->terms, ew_term)[number];
}

static inline ew_str ew_term_text(const ew_watch_list *list, const ew_term *term)
{
    return (ew_str){list->text.data + term->start, term->len};
}

/* The number of the term for `text`, or 0, which is that of a term with no role. */
uint32_t ew_watch_find_term(const ew_watch_list *list, ew_str text);

#endif
