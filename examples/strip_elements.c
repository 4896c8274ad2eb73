/* Removes the elements that a selector matches from an HTML page in UTF-8.
 *
 *     strip_elements 'script, [hidden], a[href^="javascript:" i]' < page.html
 */
#include <encword/page.h>

#include <stdio.h>
#include <string.h>

static bool read_all(FILE *file, ew_buf *bytes)
{
    char block[4096];
    while (!feof(file) && !ferror(file) && bytes->len <= EW_PAGE_MAX_BYTES)
        if (ew_buf_append(bytes, block, fread(block, 1, sizeof block, file)) != EW_OK)
            return false;
    return !ferror(file);
}

static bool strip(void *element, void *page)
{
    ew_page_remove(page, element);
    return true; /* go on */
}

/* Appends the page to `out`, without what the selector `text` matches. */
static bool strip_matches(const ew_buf *bytes, const char *text, ew_buf *out, ew_error *error)
{
    const ew_page_options options = {.charset = {"utf-8", strlen("utf-8")}};
    ew_selector *selector;
    ew_page page = {0};
    ew_matcher *matcher = NULL;
    const bool is_done = ew_selector_parse(text, strlen(text), NULL, &selector, error) == EW_OK &&
                         ew_page_parse(bytes->data, bytes->len, &options, &page, error) == EW_OK &&
                         ew_matcher_new(page.tree, page.document, NULL, &matcher, error) == EW_OK &&
                         ew_matcher_find(matcher, selector, strip, &page, error) == EW_OK &&
                         ew_page_markup(&page, page.document, out, error) == EW_OK;
    ew_matcher_free(matcher);
    ew_page_free(&page);
    ew_selector_free(selector);
    return is_done;
}

int main(int argc, char **argv)
{
    ew_buf bytes = {0};
    ew_buf out = {0};
    ew_error error;
    int status = 1;
    /* After any failure nothing is written, since the page may still hold what should have gone. */
    if (argc != 2 || !read_all(stdin, &bytes))
        fputs("usage: strip_elements SELECTOR < PAGE\n", stderr);
    else if (!strip_matches(&bytes, argv[1], &out, &error))
        fprintf(stderr, "strip_elements: %s\n", error.message);
    else if (fputs(out.data, stdout) != EOF && fflush(stdout) == 0)
        status = 0;
    ew_buf_free(&bytes);
    ew_buf_free(&out);
    return status;
}
