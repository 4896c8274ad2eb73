/* The part of core/vector.h that is the same on every CPU, but only for 16 bytes. */
#ifndef EW_CORE_VECTOR_NARROW_INC
#define EW_CORE_VECTOR_NARROW_INC

/* Loads `len` < 16 bytes and fills up with zeros, reading nothing beyond them. */
EW_INLINE ew_vec ew_vec_load_short(const void *from, size_t len)
{
    const uint8_t *const p = from;
    uint64_t low = 0;
    uint64_t high = 0;
    if (len >= 8) {
        low = ew_load64(p);
        high = ew_load64(p + len - 8) >> 8 >> (8 * (15 - len));
    } else if (len >= 4) {
        low = ew_load32(p) | (uint64_t)ew_load32(p + len - 4) << (8 * (len - 4));
    } else if (len > 0) {
        low = p[0] | (uint64_t)p[len / 2] << (len / 2 * 8) | (uint64_t)p[len - 1] << (len * 8 - 8);
    }
    return (ew_vec)(ew_vec_u64){low, high};
}

/* The test that holds in the first `count` <= 16 lanes. */
EW_INLINE ew_vec ew_vec_first_lanes(size_t count)
{
    const ew_vec_i8 places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (ew_vec)(places < (int8_t)count);
}

/* The lanes of `v` moved down by `count` <= 64, with zeros coming in. */
EW_USES_LOOKUP EW_INLINE ew_vec ew_vec_drop(ew_vec v, size_t count)
{
    /* clang-format off */
    static const int8_t indexes[] = {
        0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
        -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
        -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
        -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
        -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
    };
    /* clang-format on */
    return ew_vec_lookup(v, ew_vec_load(indexes + count));
}

/* Moves twelve bytes to or from each sixteen lanes. Four more bytes are read, or spoilt. */
EW_INLINE ew_vec ew_vec_load_twelves(const char *from)
{
    return ew_vec_load(from);
}

EW_INLINE void ew_vec_store_twelves(char *to, ew_vec v)
{
    ew_vec_store(to, v);
}

/* Writes sixteen bytes, each from its place among the sixteen at `from`. */
EW_USES_LOOKUP EW_INLINE void ew_copy_by_places(char *to, const char *from,
                                                const uint8_t places[16])
{
    ew_vec_store(to, ew_vec_lookup(ew_vec_load(from), ew_vec_load(places)));
}

#endif
