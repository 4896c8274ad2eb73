/* What the word codec promises, checked slowly and apart from it. Each function returns NULL, or
 * the promise that was broken. The property tests and the fuzz harnesses share them. */
#ifndef TESTS_WORDS_REFERENCE_H
#define TESTS_WORDS_REFERENCE_H

#include <encword/mime.h>

/* `body` is what ew_mime_encode() made of `text` with `options`, which is not NULL. */
const char *encoding_fault(ew_str text, const ew_mime_encode_options *options, ew_str body);

/* Decodes `body` in every way there is, and compares the results. */
const char *decoding_fault(ew_str body, const char *fallback_charset);

#endif
