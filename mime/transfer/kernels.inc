/* The kernels that kernels.h declares. core/kernel.h tells how they are compiled. */
#include "mime/transfer/base64.h"
#include "mime/transfer/kernels.h"

#if EW_VECTOR

enum { BLOCK_OCTETS = EW_VEC_SIZE / 4 * 3 };

/* Decodes a line of `width` >= EW_VEC_SIZE characters, and tells if they were all digits. The last
 * vector ends with the line, so it may decode some digits a second time. */
EW_USES_LOOKUP EW_INLINE bool read_base64_line(const char *line, size_t width, char *to)
{
    const size_t last = width - EW_VEC_SIZE;
    unsigned others = 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < last; at += EW_VEC_SIZE)
        others |= ew_base64_block(to + at / 4 * 3, ew_vec_load(line + at));
    return !(others | ew_base64_block(to + last / 4 * 3, ew_vec_load(line + last)));
}

/* Takes the lines from `at` on that have the width and the line end of the one before `at`. Their
 * places are known in advance, so the CPU can work on several at once. */
EW_USES_LOOKUP EW_INLINE size_t read_like_lines(ew_str text, size_t at, size_t width,
                                                size_t line_end, char **to)
{
    const char first = text.data[at - line_end];
    for (; text.len - at >= width + line_end; at += width + line_end, *to += width / 4 * 3) {
        const char *const line = text.data + at;
        if (line[width] != first || line[width + line_end - 1] != '\n' ||
            !read_base64_line(line, width, *to))
            break;
    }
    return at;
}

EW_KERNEL(ew_base64_read_lines, ew_str text, char **to)
{
    char *end = *to;
    size_t line = 0;
    size_t at = 0;
    while (text.len - at >= EW_VEC_SIZE) {
        const unsigned others = ew_base64_block(end, ew_vec_load(text.data + at));
        if (!others) {
            at += EW_VEC_SIZE;
            end += BLOCK_OCTETS;
            continue;
        }
        const size_t groups = ew_first_bit(others) / 4;
        at += groups * 4;
        end += groups * 3;
        const size_t width = at - line;
        const size_t line_end = ew_transfer_line_end(text, at);
        if (line_end == 0 || width == 0)
            break;
        at += line_end;
        if (width == EW_BODY_LINE) /* the usual width gets a loop that is unrolled for it */
            at = read_like_lines(text, at, EW_BODY_LINE, line_end, &end);
        else if (width >= EW_VEC_SIZE)
            at = read_like_lines(text, at, width, line_end, &end);
        line = at;
    }
    *to = end;
    return at;
}

EW_KERNEL(ew_base64_write_lines, ew_str bytes, bool uses_lf, char **to)
{
    enum { LAST = EW_BODY_LINE - EW_VEC_SIZE, READ_BEYOND = 4 };
    char *end = *to;
    size_t at = 0;
    for (; bytes.len - at >= EW_BASE64_LINE_OCTETS + READ_BEYOND; at += EW_BASE64_LINE_OCTETS) {
#pragma GCC unroll 4
        for (size_t column = 0; column < LAST; column += EW_VEC_SIZE)
            ew_base64_write_block(end + column, bytes.data + at + column / 4 * 3);
        ew_base64_write_block(end + LAST, bytes.data + at + LAST / 4 * 3);
        end = ew_transfer_end_line(end + EW_BODY_LINE, uses_lf);
    }
    *to = end;
    return at;
}

/* The blanks of `v` that have CR or LF after them, which is in `next`. A look-up by the low four
 * bits gives the byte itself only for the members of its table. */
EW_USES_LOOKUP EW_INLINE ew_vec blanks_before_line_end(ew_vec v, ew_vec next)
{
    const ew_vec blanks = EW_VEC_TABLE(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', 0, 0, 0, 0, 0, 0);
    const ew_vec breaks = EW_VEC_TABLE(1, 0, 0, 0, 0, 0, 0, 0, 0, 0, '\n', 0, 0, '\r', 0, 0);
    return (ew_vec)((ew_vec_lookup(blanks, v & 15) == v) &
                    (ew_vec_lookup(breaks, next & 15) == next));
}

/* The value of each upper-case hex digit. Clears the lanes of `is_hex` that hold none, as those
 * whose value does not lead back to them. */
EW_USES_LOOKUP EW_INLINE ew_vec upper_hex_values(ew_vec v, ew_vec *is_hex)
{
    const ew_vec digits = EW_VEC_TABLE('0', '1', '2', '3', '4', '5', '6', '7', '8', '9', 'A', 'B',
                                       'C', 'D', 'E', 'F');
    const ew_vec values = (v + ((ew_vec)((ew_vec_i8)v > '9') & 9)) & 15;
    *is_hex &= (ew_vec)(ew_vec_lookup(digits, values) == v);
    return values;
}

/* An escape's octet takes the place of its "=". Its digits are dropped, as is all of a soft line
 * break, and those bits may reach into the next vector. Any other "=" is left to the plain code,
 * and so is a blank at the end of a line.
 *
 *     text       a  =  C  3  =  \n b
 *     escapes    0  1  0  0  0  0  0
 *     soft_lf    0  0  0  0  1  0  0
 *     dropped    0  0  1  1  1  1  0      which leaves 61 C3 62
 */
EW_KERNEL(ew_qp_read_lines, ew_str text, char **to)
{
    char *end = *to;
    uint64_t dropped = 0;
    size_t at = 0;
    for (; text.len - at >= EW_VEC_SIZE + 2; at += EW_VEC_SIZE, dropped >>= EW_VEC_SIZE) {
        const ew_vec v = ew_vec_load(text.data + at);
        const ew_vec second = ew_vec_load(text.data + at + 1);
        const ew_vec third = ew_vec_load(text.data + at + 2);
        const ew_vec equals = ew_vec_equal(v, '=');
        ew_vec escapes = equals;
        const ew_vec high = upper_hex_values(second, &escapes);
        const ew_vec octets = (ew_vec)((ew_vec_u16)high << 4) | upper_hex_values(third, &escapes);
        const ew_vec soft_lf = equals & ew_vec_equal(second, '\n');
        const ew_vec soft_crlf = equals & ew_vec_equal(second, '\r') & ew_vec_equal(third, '\n');
        const ew_vec soft = soft_lf | soft_crlf;
        const unsigned others =
            ew_vec_mask((equals ^ (escapes | soft)) | blanks_before_line_end(v, second));

        dropped |= ew_vec_mask(soft) | (uint64_t)ew_vec_mask(equals) << 1 |
                   (uint64_t)ew_vec_mask(escapes | soft_crlf) << 2;
        const ew_vec decoded = v ^ (equals & (octets ^ '='));
        if (EW_UNLIKELY(others)) {
            const unsigned lane = ew_first_bit(others);
            end = ew_vec_store_kept(end, decoded, ~(unsigned)dropped & ((1U << lane) - 1));
            at += lane;
            dropped = 0;
            break;
        }
        end = ew_vec_store_kept(end, decoded, ~(unsigned)dropped);
    }
    at += ew_first_bit(~dropped);
    for (; at > 0 && ew_is_blank((unsigned char)text.data[at - 1]); at--)
        end--;
    *to = end;
    return at;
}

/*     bytes     a     b  =  c     \n
 *     others    0  0  0  1  0  1  1
 */
EW_KERNEL(ew_qp_write_literals, ew_str bytes, size_t most, char **to)
{
    size_t at = 0;
    while (at < most && bytes.len - at > EW_VEC_SIZE) {
        const ew_vec v = ew_vec_load(bytes.data + at);
        const unsigned others =
            ew_vec_mask(~ew_vec_between(v, ' ', '~') | ew_vec_equal(v, '=') |
                        blanks_before_line_end(v, ew_vec_load(bytes.data + at + 1)));
        ew_vec_store(*to + at, v);
        if (others) {
            at += ew_first_bit(others);
            break;
        }
        at += EW_VEC_SIZE;
    }
    at = EW_MIN(at, most);
    *to += at;
    return at;
}

#endif
