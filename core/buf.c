#include "core/buf.h"

#include "core/alloc.h"
#include "core/ascii.h"
#include "core/call.h"

enum { MIN_CAPACITY = 256 };

/* Below this, doubling cannot overflow and any two addresses in a buffer can be subtracted. */
#define MAX_LEN (SIZE_MAX / 4)

static char *move_to_heap(const ew_buf *buf, size_t capacity)
{
    char *const data = ew_realloc(NULL, capacity);
    if (data && buf->len > 0)
        memcpy(data, buf->data, buf->len);
    return data;
}

bool ew_buf_grow(ew_buf *buf, size_t extra)
{
    buf->failed |= buf->len > MAX_LEN || extra > MAX_LEN - buf->len;
    if (buf->failed)
        return false;
    size_t capacity = buf->capacity < MIN_CAPACITY ? MIN_CAPACITY : 2 * buf->capacity;
    if (capacity <= buf->len + extra)
        capacity = buf->len + extra + 1;
    char *const data = buf->on_heap ? ew_realloc(buf->data, capacity) : move_to_heap(buf, capacity);
    if (data)
        *buf = (ew_buf){.data = data, .len = buf->len, .capacity = capacity, .on_heap = true};
    buf->failed = !data;
    return data != NULL;
}

void ew_put_number(ew_buf *buf, uint64_t number, unsigned base, unsigned min_digits)
{
    char digits[20];
    size_t at = sizeof digits;
    do {
        digits[--at] = ew_hex_digit((unsigned)(number % base));
        number /= base;
    } while (number > 0 || sizeof digits - at < min_digits);
    ew_put(buf, digits + at, sizeof digits - at);
}

ew_status ew_buf_append(ew_buf *buf, const char *bytes, size_t len)
{
    const ew_status status = ew_begin(bytes, len, buf, NULL);
    if (status != EW_OK)
        return status;
    const size_t mark = buf->len;
    ew_put(buf, bytes, len);
    return ew_end(buf, mark, EW_OK, NULL);
}

void ew_buf_clear(ew_buf *buf)
{
    buf->len = 0;
    if (buf->capacity > 0)
        buf->data[0] = '\0';
}

void ew_buf_free(ew_buf *buf)
{
    if (!buf)
        return;
    if (buf->on_heap)
        ew_free(buf->data);
    *buf = (ew_buf){0};
}
