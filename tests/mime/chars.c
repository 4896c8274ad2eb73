/* The table of character classes, beside the RFCs' lists and beside each class's vector form. */
#include "mime/chars.h"

#include "tests/support/test.h"

TEST(the_table_has_the_lists_of_the_rfcs)
{
    for (int code = '!'; code <= '~'; code++) {
        const char c = (char)code;
        assert_int_equal(ew_char_is(c, EW_CHAR_SPECIAL), strchr("()<>[]:;@\\,.\"", c) != NULL);
        assert_int_equal(ew_char_is(c, EW_CHAR_TOKEN), !strchr("()<>@,;:\\\"/[]?=", c));
    }
}

TEST(each_vector_form_agrees_with_the_table)
{
    char bytes[256];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)i;
    for (unsigned one = 1; one <= UINT16_MAX; one <<= 1)
        for (size_t at = 0; at < sizeof bytes; at++)
            assert_int_equal(ew_class_mask(bytes, at, sizeof bytes, one),
                             ew_class_mask_plain(bytes, at, sizeof bytes, one));
}
