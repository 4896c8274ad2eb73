/* Lists the rules of a style sheet that match each element of an HTML page, in cascade order. Rules
 * inside at-rules such as @media, or inside other rules, are left out.
 *
 *     list_rules site.css page.html
 */
#include <encword/page.h>
#include <encword/selector.h>

#include <stdio.h>

typedef struct listing {
    ew_buf lists;    /* an array of ew_selector *, one for each rule */
    ew_buf preludes; /* an array of ew_str: the same as they are written */
    ew_page page;
    void *element; /* the one that was printed last */
} listing;

static bool read_file(const char *path, ew_buf *bytes)
{
    FILE *const file = fopen(path, "rb");
    char block[4096];
    bool is_read = file != NULL;
    while (is_read && !feof(file))
        is_read = ew_buf_append(bytes, block, fread(block, 1, sizeof block, file)) == EW_OK &&
                  !ferror(file);
    if (!is_read)
        perror(path);
    if (file)
        fclose(file);
    return is_read;
}

/* A browser drops a rule whose selector is invalid, and so does this. */
static ew_status read_rules(const ew_buf *css, listing *l, ew_error *error)
{
    ew_css_reader reader;
    const ew_status status = ew_css_read_sheet(css->data, css->len, &reader, error);
    for (ew_css_item item; ew_css_next_item(&reader, &item);) {
        ew_selector *list = NULL;
        if (item.kind == EW_CSS_RULE)
            ew_selector_parse(item.text.data, item.text.len, NULL, &list, NULL);
        if (list && (ew_buf_append(&l->preludes, (char *)&item.text, sizeof item.text) != EW_OK ||
                     ew_buf_append(&l->lists, (char *)&list, sizeof(ew_selector *)) != EW_OK)) {
            ew_selector_free(list);
            *error = (ew_error){.status = EW_ERR_NO_MEMORY, .message = "out of memory"};
            return error->status;
        }
        if (item.has_block)
            ew_css_skip_block(&reader);
    }
    return status;
}

static void print_line(ew_str text)
{
    ew_buf safe = {0};
    if (ew_printable(text.data, text.len, &safe) == EW_OK)
        puts(safe.data);
    ew_buf_free(&safe);
}

/* One element's matches come together, and the rule that wins comes last. */
static bool print_match(const ew_set_match *match, void *user)
{
    listing *const l = user;
    if (match->element != l->element)
        print_line(ew_page_name(&l->page, match->element).local);
    l->element = match->element;
    printf("  %u,%u,%u  ", match->specificity.a, match->specificity.b, match->specificity.c);
    print_line(((const ew_str *)(void *)l->preludes.data)[match->list]);
    return true;
}

static bool list_rules(const ew_buf *css, const ew_buf *html)
{
    listing l = {0};
    ew_selector_set *set = NULL;
    ew_matcher *matcher = NULL;
    ew_error error;
    const ew_status status = read_rules(css, &l, &error);
    ew_selector **const lists = (void *)l.lists.data;
    const size_t count = l.lists.len / sizeof(ew_selector *);
    if (status != EW_OK ||
        ew_selector_set_new((const ew_selector *const *)lists, count, &set, &error) != EW_OK ||
        ew_page_parse(html->data, html->len, NULL, &l.page, &error) != EW_OK ||
        ew_matcher_new(l.page.tree, l.page.document, NULL, &matcher, &error) != EW_OK ||
        ew_matcher_find_set(matcher, set, print_match, &l, &error) != EW_OK)
        fprintf(stderr, "list_rules: %s\n", error.message);
    if (ew_selector_set_skipped(set, 0))
        fputs("list_rules: some selectors cannot be judged, and were skipped\n", stderr);
    ew_matcher_free(matcher);
    ew_page_free(&l.page);
    ew_selector_set_free(set);
    for (size_t i = 0; i < count; i++)
        ew_selector_free(lists[i]);
    ew_buf_free(&l.lists);
    ew_buf_free(&l.preludes);
    return error.status == EW_OK;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: list_rules SHEET PAGE\n", stderr);
        return 2;
    }
    ew_buf css = {0};
    ew_buf html = {0};
    const bool is_done =
        read_file(argv[1], &css) && read_file(argv[2], &html) && list_rules(&css, &html);
    ew_buf_free(&css);
    ew_buf_free(&html);
    return is_done ? 0 : 1;
}
