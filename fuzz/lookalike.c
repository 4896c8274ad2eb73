/* Watch lists, against a search that compares every label and parent with every protected name.
 * The input is lines: the last is the name to judge, and the others are protected. */
#include "fuzz.h"

#include "idna/display/labels.h"

#include <encword/display.h>

enum { MOST_NAMES = 8, LONGEST_INPUT = 400 };

static bool look_alike(ew_str a, ew_str b)
{
    ew_buf first = {0};
    ew_buf second = {0};
    REQUIRE(ew_text_skeleton(a.data, a.len, NULL, &first, NULL) == EW_OK);
    REQUIRE(ew_text_skeleton(b.data, b.len, NULL, &second, NULL) == EW_OK);
    const bool is_same = same_bytes(first.data, first.len, second.data, second.len);
    ew_buf_free(&first);
    ew_buf_free(&second);
    return is_same;
}

static bool imitates(ew_str name, ew_str protected)
{
    const ew_str first = ew_label_at(protected, 0);
    for (size_t at = 0; at < name.len; at += ew_label_at(name, at).len + 1) {
        const ew_str label = ew_label_at(name, at);
        if (look_alike(ew_slice_from(name, at), protected) || look_alike(label, protected) ||
            (look_alike(label, first) && !ew_str_equal(label, first)))
            return true;
    }
    return false;
}

static bool is_within(ew_str name, ew_str protected)
{
    for (size_t at = 0; at < name.len; at += ew_label_at(name, at).len + 1)
        if (ew_str_equal(ew_slice_from(name, at), protected))
            return true;
    return false;
}

static ew_str unicode_form(ew_str name, ew_buf *out)
{
    REQUIRE(ew_idna_to_unicode(name.data, name.len, NULL, out, NULL) == EW_OK);
    return ew_without_root_dot(ew_buf_text(out));
}

/* A bit for each of the names that `name`, in its Unicode form, imitates. */
static unsigned search_naively(ew_str name, const ew_str *names, size_t count)
{
    ew_buf texts[MOST_NAMES] = {0};
    ew_str forms[MOST_NAMES];
    unsigned found = 0;
    bool is_own = false;
    for (size_t i = 0; i < count; i++) {
        forms[i] = unicode_form(names[i], &texts[i]);
        if (ew_str_has_at(forms[i], 0, "www.") && memchr(forms[i].data + 4, '.', forms[i].len - 4))
            forms[i] = ew_slice_from(forms[i], 4);
        size_t first = 0;
        while (!ew_str_equal(forms[first], forms[i]))
            first++;
        if (imitates(name, forms[i]))
            found |= 1U << first;
        is_own |= is_within(name, forms[i]);
    }
    for (size_t i = 0; i < count; i++)
        ew_buf_free(&texts[i]);
    return is_own ? 0 : found;
}

static bool add_bit(size_t index, void *user)
{
    unsigned *const found = user;
    REQUIRE(*found >> index == 0);
    *found |= 1U << index;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str name = {(const char *)data, EW_MIN(size, LONGEST_INPUT)};
    ew_str names[MOST_NAMES];
    size_t count = 0;
    for (size_t at = 0; at < name.len && count < MOST_NAMES;) {
        if (name.data[at++] == '\n') {
            names[count++] = ew_slice(name, 0, at - 1);
            name = ew_slice_from(name, at);
            at = 0;
        }
    }
    ew_watch_list *list;
    ew_error error;
    if (ew_watch_list_new(names, count, &list, &error) != EW_OK) {
        REQUIRE(!list && error.has_item && error.item < count);
        return 0;
    }
    unsigned found = 0;
    const ew_status status = ew_watch_list_find(list, name.data, name.len, add_bit, &found, &error);
    require_sound_error(status, &error, name);
    if (status == EW_OK) {
        /* Judging the name as it is written can only add results. */
        ew_buf text = {0};
        const ew_str unicode = unicode_form(name, &text);
        const unsigned wanted = search_naively(unicode, names, count);
        REQUIRE(ew_str_equal(name, unicode) ? found == wanted : (found & wanted) == wanted);
        ew_buf_free(&text);
    }
    ew_watch_list_free(list);
    return 0;
}
