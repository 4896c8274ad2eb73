#include "generate.h"

#include "core/buf.h"
#include "tests/support/test.h"

enum { MOST_DEPTH = 120, UP = 3 };

/* clang-format off */
static const char *const names[2][8] = {
    {"a", "a", "a", "a", "b", "b", "b", "C"},
    {"a", "input", "input", "fieldset", "form", "select", "option", "h1"}};
static const char *const attributes[2][8] = {
    {"", "", "", " class='x'", " class='y x'", " class='X' t='aab'", " t=''", " t='a-b' class='y'"},
    {"", " type='radio' name='r'", " type='radio' name='r' checked=''", " disabled='' class='x'",
     " lang='fr' dir='auto' href=''", " contenteditable='' headingoffset='1' dir='rtl'",
     " type='submit' selected=''", " type='checkbox' checked='' required='' placeholder=''"}};
static const char *const texts[] = {"", "", "", "", "t", "u", "tt", "<!--t-->"};
static const char *const types[2][8] = {
    {"a", "a", "a", "b", "b", "C", "c", "*"},
    {"a", "input", "option", "fieldset", "html", "body", "h1", "*"}};
static const char *const simples[] = {
    ".x", ".x", ".y", ".X", "#e3", "[t]", "[t='']", "[t|=a]", "[t*=ab]", "[t^=A i]", "[t$=b]",
    "[class~=y]", "[class^=x i]", ":root", ":scope", ":empty", ":first-child", ":last-child", ":only-child",
    ":first-of-type", ":last-of-type", ":only-of-type", ":nth-child(2n)", ":nth-last-child(3n+1)",
    ":nth-of-type(odd)", ":nth-last-of-type(-n+40)", ":nth-child(n+35)", ":contains(ttu)"};
static const char *const states[] = {
    ":link", ":any-link", ":checked", ":disabled", ":enabled", ":default", ":indeterminate",
    ":required", ":optional", ":read-only", ":read-write", ":placeholder-shown", ":lang(fr)",
    ":dir(rtl)", ":heading", ":heading(1)", ":defined", ":open", ":hover", ":nth-col(1)"};
static const char *const functions[] = {
    ":is(", ":not(", ":not(", ":nth-child(odd of ", ":nth-last-child(2 of ", /* then :has() */
    ":has(", ":has(", ":has(> ", ":has(+ ", ":has(~ "};
static const char *const combinators[] = {" ", " ", " > ", " + ", " ~ ", " ~ "};
/* clang-format on */

static void put_end_tag(ew_buf *out, const char *name)
{
    ew_put_string(out, "</");
    ew_put_string(out, name);
    ew_put_string(out, ">");
}

void put_elements(ew_buf *out, ew_str shape, bool is_form, bool is_numbered)
{
    const char *open[MOST_DEPTH + 1];
    size_t depth = 0;
    for (size_t at = 0; at + 1 < shape.len; at += 2) {
        const unsigned place = (unsigned char)shape.data[at];
        const unsigned look = (unsigned char)shape.data[at + 1];
        for (unsigned up = depth == MOST_DEPTH ? 1 : place & UP; up > 0 && depth > 0; up--)
            put_end_tag(out, open[--depth]);
        ew_put_string(out, texts[place >> 5]);
        open[depth++] = names[is_form][place >> 2 & 7];
        ew_put_string(out, "<");
        ew_put_string(out, open[depth - 1]);
        ew_put_string(out, attributes[is_form][look & 7]);
        if (is_numbered) {
            ew_put_string(out, " id='e");
            ew_put_number(out, at / 2, 10, 1);
            ew_put_string(out, "'");
        }
        ew_put_string(out, ">");
        ew_put_string(out, texts[look >> 3 & 7]);
    }
    while (depth > 0)
        put_end_tag(out, open[--depth]);
}

void random_shape(uint64_t *seed, char *shape, size_t len)
{
    static const char moves[][16] = {"000011223", "000000000000012", "111111111111102"};
    const char *const move = moves[random_below(seed, EW_COUNT(moves))];
    const bool is_plain = random_below(seed, 2); /* so that walks are long */
    for (size_t at = 0; at + 1 < len; at += 2) {
        const unsigned bits = is_plain && random_below(seed, 40) ? 0 : random_below(seed, 1 << 16);
        shape[at] = (char)((bits & 0xFC) | (move[random_below(seed, strlen(move))] - '0'));
        shape[at + 1] = (char)(bits >> 8);
    }
}

#define PUT_ANY(words) ew_put_string(out, (words)[random_below(seed, EW_COUNT(words))])

/* NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it */
static void put_list(ew_buf *out, uint64_t *seed, bool is_form, unsigned depth, bool in_has)
{
    for (;;) {
        const unsigned form = random_below(seed, depth > 0 ? 6 : 4);
        if (form < 2 || random_below(seed, 4) == 0)
            PUT_ANY(types[is_form]);
        if (form == 2 && is_form) {
            PUT_ANY(states);
        } else if (form == 2 || form == 3) {
            PUT_ANY(simples);
        } else if (form > 3) {
            const size_t which = random_below(seed, EW_COUNT(functions) / (in_has ? 2 : 1));
            ew_put_string(out, functions[which]);
            put_list(out, seed, is_form, depth - 1, in_has || which >= EW_COUNT(functions) / 2);
            ew_put_string(out, ")");
        }
        const unsigned next = random_below(seed, 16);
        if (next < 8)
            return;
        if (next == 8)
            ew_put_string(out, ", ");
        else
            PUT_ANY(combinators);
    }
}

void put_random_selector(ew_buf *out, uint64_t *seed, bool is_form)
{
    put_list(out, seed, is_form, 2, false);
}
