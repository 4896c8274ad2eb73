#include "core/buf.h"

#include "core/alloc.h"
#include "core/call.h"

enum { MIN_CAPACITY = 256 };

/* Below this, doubling cannot overflow and any two addresses in a buffer can be subtracted. */
#define MAX_LEN (SIZE_MAX / 4)

/* Writers ask for more room than they may use, so the buffer remembers the array that it leaves. */
static char *move_to_heap(ew_buf *buf, size_t capacity)
{
    char *const data = ew_realloc(NULL, capacity);
    if (data && buf->capacity > 0) {
        memcpy(data, buf->data, buf->len);
        buf->array = buf->data;
        buf->array_size = (uint32_t)EW_MIN(buf->capacity, UINT32_MAX);
    }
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
    buf->failed = !data;
    if (buf->failed)
        return false;
    buf->data = data;
    buf->capacity = capacity;
    buf->on_heap = true;
    return true;
}

void ew_buf_settle(ew_buf *buf)
{
    if (buf->len < buf->array_size) {
        memcpy(buf->array, buf->data, buf->len + 1);
        ew_free(buf->data);
        *buf = (ew_buf){.data = buf->array, .len = buf->len, .capacity = buf->array_size};
    }
    buf->array = NULL;
}

void ew_put_lower(ew_buf *buf, const char *text, size_t len)
{
    char *const room = ew_room(buf, len);
    if (!room)
        return;
    for (size_t i = 0; i < len; i++)
        room[i] = (char)ew_lower((unsigned char)text[i]);
    buf->len += len;
}

void ew_put_number(ew_buf *buf, uint64_t number, unsigned base, unsigned min_digits)
{
    char digits[EW_MAX_DIGITS];
    ew_put(buf, digits, (size_t)(ew_write_number(digits, number, base, min_digits) - digits));
}

ew_status ew_buf_append(ew_buf *buf, const char *bytes, size_t len)
{
    if (!ew_begin(bytes, len, buf, NULL))
        return EW_ERR_ARGUMENT;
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
