/* What the tests of pages share. */
#ifndef TESTS_PAGE_SUPPORT_H
#define TESTS_PAGE_SUPPORT_H

#include "core/buf.h"
#include "tests/support/test.h"

#include <encword/page.h>

extern const ew_page_options as_xml;

/* A page that must parse. */
ew_page page_of(const char *text, const ew_page_options *options);

/* The first element that matches, or NULL. */
void *first_match(const ew_page *page, const char *selector);

void assert_markup(const ew_page *page, void *node, const char *expected);
void assert_text(const ew_page *page, void *element, uint32_t flags, const char *expected);
void assert_str(ew_str actual, const char *expected);

/* The rule by which the page is refused, or "ok". */
const char *verdict_on(ew_str bytes, const ew_page_options *options);

#endif
