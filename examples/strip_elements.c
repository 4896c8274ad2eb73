/* Removes the elements that a selector matches from a UTF-8 page.
 *
 *     strip_elements 'script, [hidden], a[href^="javascript:" i]' < page.html
 */
#include <encword/libxml2.h>

#include <libxml/HTMLparser.h>
#include <libxml/HTMLtree.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool strip(void *element, void *user)
{
    (void)user;
    xmlUnlinkNode(element);
    xmlFreeNode(element);
    return true;
}

static bool strip_matches(xmlDoc *page, const char *text)
{
    /* Freeing an element frees the matches inside it, so those must not be reported. */
    const ew_find_options outermost = {.flags = EW_FIND_OUTERMOST};
    ew_selector *selector;
    ew_matcher *matcher = NULL;
    ew_error error;
    if (ew_selector_parse(text, strlen(text), NULL, &selector, &error) != EW_OK ||
        ew_matcher_new(ew_libxml2_tree(), page, NULL, &matcher, &error) != EW_OK ||
        ew_matcher_find_with(matcher, selector, &outermost, strip, NULL, &error) != EW_OK) {
        ew_buf message = {0};
        if (ew_error_format(&error, text, strlen(text), &message) == EW_OK)
            fprintf(stderr, "strip_elements: %s\n", message.data);
        ew_buf_free(&message);
    }
    ew_matcher_free(matcher);
    ew_selector_free(selector);
    return error.status == EW_OK;
}

int main(int argc, char **argv)
{
    const int options = HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NODEFDTD;
    xmlDoc *const page = argc == 2 ? htmlReadFd(STDIN_FILENO, NULL, "UTF-8", options) : NULL;
    if (!page) {
        fputs("usage: strip_elements SELECTOR < PAGE\n", stderr);
        return 2;
    }
    /* After any failure nothing is written, since the page may still hold what should have gone. */
    const bool is_done =
        strip_matches(page, argv[1]) && htmlSaveFileFormat("-", page, "UTF-8", 0) >= 0;
    xmlFreeDoc(page);
    return is_done ? 0 : 1;
}
