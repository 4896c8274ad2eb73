/* A build without lexbor. */
#include "support.h"

TEST(html_is_refused_with_what_to_install)
{
    ew_page page = {0};
    ew_error error;
    assert_int_equal(ew_page_parse(LITERAL("<p>"), NULL, &page, &error), EW_ERR_UNSUPPORTED);
    assert_non_null(strstr(error.message, "install lexbor"));
    assert_int_equal(ew_page_parse(LITERAL("<p/>"), &as_xml, &page, &error), EW_OK);
    ew_page_free(&page);
}
