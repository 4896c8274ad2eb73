/* What ew_selector_scope() promises: a scoped selector matches nothing outside its scope, and no
 * change outside the scope changes its matches. Only elements inside the scope have ids. */
#include "document.h"
#include "generate.h"

#include <encword/selector.h>

enum { SCOPES = 40, SURROUNDINGS = 6, SELECTORS = 150 };

static void put_outsiders(ew_buf *out, uint64_t *seed)
{
    char shape[12];
    const size_t len = 2 * (size_t)random_below(seed, sizeof shape / 2);
    for (size_t i = 0; i < len; i++)
        shape[i] = (char)random_below(seed, 256);
    put_elements(out, (ew_str){shape, len}, true, false);
}

static void put_page(ew_buf *out, uint64_t *seed, ew_str inside)
{
    static const char *const parents[SURROUNDINGS][2] = {
        {"<body>", "</body>"},
        {"<fieldset disabled='' class='x'>", "</fieldset>"},
        {"<form lang='fr' dir='rtl' t=''>", "</form>"},
        {"<a contenteditable='' headingoffset='1' class='y'>", "</a>"},
        {"<select>t", "u</select>"},
        {"<body><input type='radio' name='r' checked=''/>",
         "<input type='radio' name='r' checked=''/></body>"}};
    const char *const *const parent = parents[*seed % SURROUNDINGS];
    uint64_t own = (*seed)++;
    ew_put_string(out, "<html" XHTML ">");
    ew_put_string(out, parent[0]);
    put_outsiders(out, &own);
    ew_put_string(out, "<a id='scope' class='x'>");
    put_elements(out, inside, true, true);
    ew_put_string(out, "</a>");
    put_outsiders(out, &own);
    ew_put_string(out, parent[1]);
    ew_buf_append(out, LITERAL("</html>"));
}

/* Returns whether the selector matches anything. */
static bool check_selector(const document *pages, const ew_buf *texts, const char *scoped)
{
    ew_selector *const selector = parse(scoped);
    ew_buf found[SURROUNDINGS] = {0};
    for (size_t i = 0; i < SURROUNDINGS; i++) {
        ew_matcher *const matcher = new_matcher(&pages[i], false);
        assert_int_equal(put_ids(&pages[i], matcher, selector, NULL, &found[i]), EW_OK);
        if (strchr(found[i].data, '?'))
            fail_msg("%s matches outside the scope in %s", scoped, texts[i].data);
        if (strcmp(found[i].data, found[0].data) != 0)
            fail_msg("%s differs between %s and %s", scoped, texts[0].data, texts[i].data);
        ew_matcher_free(matcher);
    }
    const bool matches = found[0].len > 0;
    for (size_t i = 0; i < SURROUNDINGS; i++)
        ew_buf_free(&found[i]);
    ew_selector_free(selector);
    return matches;
}

/* Returns how many selectors were kept and matched something. */
static int check_scope(uint64_t seed, const ew_selector *prefix)
{
    static const char *const leads[] = {"",        "",       "",        "",         "html ",
                                        "body > ", ":root ", "body ~ ", "html body"};
    char inside[40];
    for (size_t i = 0; i < sizeof inside; i++)
        inside[i] = (char)random_below(&seed, 256);
    document pages[SURROUNDINGS];
    ew_buf texts[SURROUNDINGS] = {0};
    for (size_t i = 0; i < SURROUNDINGS; i++) {
        put_page(&texts[i], &seed, (ew_str){inside, sizeof inside});
        pages[i] = open_document(LIBXML2_XML, texts[i].data);
    }
    int matched = 0;
    for (int i = 0; i < SELECTORS; i++) {
        ew_buf text = {0};
        ew_buf scoped = {0};
        ew_selector *selector;
        ew_put_string(&text, leads[random_below(&seed, EW_COUNT(leads))]);
        put_random_selector(&text, &seed, true);
        const ew_selector_options options = {.flags = EW_SELECTOR_ALLOW_CONTAINS};
        if (ew_selector_parse(text.data, text.len, &options, &selector, NULL) == EW_OK &&
            ew_selector_scope(selector, prefix, NULL, &scoped, NULL) == EW_OK)
            matched += check_selector(pages, texts, scoped.data);
        ew_selector_free(selector);
        ew_buf_free(&text);
        ew_buf_free(&scoped);
    }
    for (size_t i = 0; i < SURROUNDINGS; i++) {
        close_document(&pages[i]);
        ew_buf_free(&texts[i]);
    }
    return matched;
}

TEST(a_scoped_selector_sees_only_its_scope)
{
    ew_selector *const prefix = parse("#scope");
    const char *const setting = getenv("ROUNDS");
    const long rounds = setting ? strtol(setting, NULL, 10) : SCOPES;
    long matched = 0;
    for (long seed = 0; seed < rounds; seed++)
        matched += check_scope((uint64_t)seed, prefix);
    assert_true(matched > rounds * SELECTORS / 10);
    ew_selector_free(prefix);
}
