/* Translating a selector to XPath 1.0, as programs without a selector engine do. */
#ifndef BENCH_XPATH_H
#define BENCH_XPATH_H

#include <encword/selector.h>

/* Fills `out`, or leaves it empty if the selector has something that is not translated. */
void bench_put_xpath(ew_buf *out, const ew_selector *selector);

#endif
