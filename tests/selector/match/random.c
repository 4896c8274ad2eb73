/* Seeded selectors on seeded documents, beside the naive reference, and seeded sets beside their
 * queries one by one. ROUNDS sets how many. */
#include "document.h"
#include "generate.h"
#include "reference.h"

#include "selector/match/text.h"

enum { SELECTORS = 30, SETS = 3 };

/* Returns the number of matches. */
static int compare_one_set(const flat_tree *flat, const char *page, uint64_t *seed, bool is_form)
{
    ew_selector *lists[MOST_LISTS];
    ew_buf texts = {0};
    for (size_t i = 0; i < MOST_LISTS; i++) {
        const size_t start = texts.len;
        put_random_selector(&texts, seed, is_form);
        ew_buf_append(&texts, LITERAL("\n"));
        lists[i] = parse(texts.data + start);
    }
    void *const root = random_below(seed, 2)
                           ? flat->document
                           : flat->nodes[random_below(seed, (unsigned)flat->count)];
    int count;
    const char *const fault =
        find_set_disagreement(flat, root, (const ew_selector *const *)lists, MOST_LISTS, &count);
    if (fault)
        fail_msg("%s: %s in %s", fault, texts.data, page);
    for (size_t i = 0; i < MOST_LISTS; i++)
        ew_selector_free(lists[i]);
    ew_buf_free(&texts);
    return count;
}

/* Returns how many of the selectors matched something. */
static int compare_on_one_document(uint64_t seed, bool is_form, long *set_matches)
{
    char shape[2 * 150];
    const size_t len = random_below(&seed, 3) ? sizeof shape : 40;
    const parser kind = is_form || random_below(&seed, 4) ? LIBXML2_XML : GUMBO;
    random_shape(&seed, shape, len);
    ew_buf text = {0};
    ew_put_string(&text, "<html" XHTML ">");
    put_elements(&text, (ew_str){shape, len}, is_form, true);
    ew_buf_append(&text, LITERAL("</html>"));
    document d = open_document(kind, text.data);
    flat_tree flat;
    int matched = 0;
    for (int i = 0; i < SELECTORS && flatten(&flat, d.tree, d.root); i++) {
        ew_buf query = {0};
        /* The first is a long list, which is searched in another way. */
        for (int more = i == 0 ? 16 : 0; more > 0; more--) {
            put_random_selector(&query, &seed, is_form);
            ew_put_string(&query, ":nth-child(5), ");
        }
        put_random_selector(&query, &seed, is_form);
        ew_buf_append(&query, "", 0);
        ew_selector *const selector = parse(query.data);
        int count;
        const char *const fault =
            find_disagreement(&flat, selector, random_below(&seed, 999), &count);
        if (fault)
            fail_msg("%s: %s in %s", fault, query.data, text.data);
        matched += count > 0;
        ew_selector_free(selector);
        ew_buf_free(&query);
    }
    for (int i = 0; i < SETS && flatten(&flat, d.tree, d.root); i++)
        *set_matches += compare_one_set(&flat, text.data, &seed, is_form);
    close_document(&d);
    ew_buf_free(&text);
    return matched;
}

static void compare(bool is_form)
{
    const char *const setting = getenv("ROUNDS");
    const long rounds = setting ? strtol(setting, NULL, 10) : 30;
    long matched = 0;
    long set_matches = 0;
    for (long seed = 0; seed < rounds; seed++)
        matched += compare_on_one_document((uint64_t)seed, is_form, &set_matches);
    assert_true(matched > rounds * SELECTORS / 5);
    assert_true(set_matches > rounds * SETS * MOST_LISTS);
}

TEST(structure)
{
    compare(false);
}

/* An index tries these on only the few types that their rows of the table name. */
TEST(pseudo_classes_of_a_few_types)
{
    static const char *const pseudos[] = {
        ":checked",  ":disabled", ":enabled",  ":default", ":indeterminate", ":placeholder-shown",
        ":required", ":optional", ":any-link", ":link",    ":paused",        ":muted"};
    ew_str types = EW_STR("a area audio button datalist details fieldset input legend link meter "
                          "object optgroup option output progress select textarea video");
    ew_buf text = {0};
    ew_put_string(&text, "<form" XHTML "><input type='radio'/>");
    for (ew_str type = ew_take_word(&types); type.len > 0; type = ew_take_word(&types)) {
        static const char *const attributes[] = {
            " placeholder=''/>",
            " type='checkbox' checked='' selected='' disabled='' required='' href='' muted=''/>"};
        for (size_t i = 0; i < EW_COUNT(attributes); i++) {
            ew_put_byte(&text, '<');
            ew_put_str(&text, type);
            ew_put_string(&text, attributes[i]);
        }
    }
    ew_buf_append(&text, LITERAL("</form>"));
    document d = open_document(LIBXML2_XML, text.data);
    flat_tree flat;
    for (size_t i = 0; i < EW_COUNT(pseudos); i++) {
        assert_true(flatten(&flat, d.tree, d.root));
        ew_selector *const selector = parse(pseudos[i]);
        int count;
        const char *const fault = find_disagreement(&flat, selector, 0, &count);
        if (fault)
            fail_msg("%s: %s", fault, pseudos[i]);
        assert_true(count > 0);
        ew_selector_free(selector);
    }
    close_document(&d);
    ew_buf_free(&text);
}

TEST(forms)
{
    compare(true);
}
