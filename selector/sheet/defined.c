/* Finding the names that a sheet defines, and looking them up. */
#include "selector/sheet/names.h"

#include "selector/sheet/components.h"

/* The defined names are in a trie, so that no choice of them makes a search slow. Node 0 is its
 * root, and so a link of 0 is none. */
typedef struct trie_node {
    uint32_t first_child;
    uint32_t next_sibling;
    char byte;
    uint8_t kinds; /* those for which a name ends here */
} trie_node;

/* The name as the trie has it. It lasts until `scratch` is used again. */
static ew_str key_of(ew_sheet_names *names, ew_name_kind kind, ew_str text)
{
    if (kind != EW_NAME_FAMILY && ew_is_plain_ascii_name(text))
        return text;
    names->scratch.len = 0;
    ew_put_spelled(&names->scratch, text);
    if (kind == EW_NAME_FAMILY)
        ew_lower_from(&names->scratch, 0);
    return ew_buf_text(&names->scratch);
}

static uint32_t find_child(const ew_sheet_names *names, uint32_t parent, char byte)
{
    const trie_node *const nodes = EW_ITEMS(&names->trie, trie_node);
    uint32_t child = nodes[parent].first_child;
    while (child != 0 && nodes[child].byte != byte)
        child = nodes[child].next_sibling;
    return child;
}

/* Gives 0 for want of memory. */
static uint32_t add_child(ew_sheet_names *names, uint32_t parent, char byte)
{
    const uint32_t child = (uint32_t)EW_ITEM_COUNT(&names->trie, trie_node);
    const trie_node node = {.next_sibling = EW_ITEMS(&names->trie, trie_node)[parent].first_child,
                            .byte = byte};
    ew_put(&names->trie, &node, sizeof node);
    if (names->trie.failed)
        return 0;
    EW_ITEMS(&names->trie, trie_node)[parent].first_child = child;
    return child;
}

/* The place in `first_words` for the ASCII word at the start of `text`, whatever its case. */
EW_INLINE size_t slot_of_word(ew_str text, size_t len)
{
    const size_t ends = (ew_peek(text, 0) | 0x20) * 31 + (ew_peek(text, len - 1) | 0x20);
    return (ends * 31 + len) % EW_WORD_SLOTS;
}

static void note_first_word(ew_sheet_names *names, ew_str key)
{
    const size_t len = ew_skip_ascii_name(key, 0);
    if (len > 0)
        names->first_words[slot_of_word(key, len)] = true;
    else
        names->has_odd_name = true;
}

bool ew_may_mention_name(const ew_sheet_names *names, ew_str text, size_t start, size_t end)
{
    if (names->kinds == 0 || names->has_odd_name)
        return names->has_odd_name;
    for (size_t at = start; at < end; at++) {
        const size_t word = at;
        at = ew_skip_ascii_name(text, at);
        if (at > word && names->first_words[slot_of_word(ew_slice_from(text, word), at - word)])
            return true;
        if (ew_peek(text, at) == '\\') /* an escape could spell any word */
            return true;
    }
    return false;
}

static void define(ew_sheet_names *names, ew_name_kind kind, ew_str text)
{
    const ew_str key = key_of(names, kind, text);
    note_first_word(names, key);
    if (names->trie.len == 0)
        ew_put(&names->trie, &(trie_node){0}, sizeof(trie_node));
    uint32_t node = 0;
    for (size_t i = 0; i < key.len && !names->trie.failed; i++) {
        const uint32_t child = find_child(names, node, key.data[i]);
        node = child != 0 ? child : add_child(names, node, key.data[i]);
    }
    if (!names->trie.failed) {
        EW_ITEMS(&names->trie, trie_node)[node].kinds |= (uint8_t)kind;
        names->kinds |= kind;
    }
}

bool ew_sheet_defines(ew_sheet_names *names, ew_name_kind kind, ew_str text)
{
    if (!(names->kinds & kind))
        return false;
    const ew_str key = key_of(names, kind, text);
    uint32_t node = 0;
    for (size_t i = 0; i < key.len; i++) {
        node = find_child(names, node, key.data[i]);
        if (node == 0)
            return false;
    }
    return EW_ITEMS(&names->trie, trie_node)[node].kinds & kind;
}

static void collect_family(ew_sheet_names *names, ew_css_reader *reader)
{
    for (ew_css_item item; ew_css_next_item(reader, &item) && item.kind != EW_CSS_BLOCK_END;) {
        if (item.has_block)
            ew_css_skip_block(reader);
        else if (item.kind == EW_CSS_DECLARATION && ew_is_keyword(item.name, "font-family") &&
                 ew_skip_family(item.text, 0) == item.text.len)
            define(names, EW_NAME_FAMILY, item.text);
    }
}

/* Notes what the at-rule at `at` defines, and gives the end of what has been read. */
static size_t collect_at(ew_sheet_names *names, ew_str sheet, size_t at)
{
    ew_css_reader reader = {.text = sheet, .at = at};
    ew_css_item item;
    const ew_at_rule rule = ew_css_next_item(&reader, &item) ? ew_at_rule_of(&item) : EW_AT_OTHER;
    if (rule == EW_AT_KEYFRAMES)
        define(names, EW_NAME_KEYFRAMES, item.text);
    else if (rule == EW_AT_COUNTER_STYLE)
        define(names, EW_NAME_COUNTER_STYLE, item.text);
    else if (rule == EW_AT_FONT_FACE)
        collect_family(names, &reader);
    return reader.at;
}

#if EW_VECTOR

/* Marks the bytes that neither start an at-keyword nor can hide one. */
static inline ew_vec mark_idle_bytes(ew_vec v)
{
    return ~(ew_vec_equal(v, '@') | ew_vec_equal(v, '"') | ew_vec_between(v, '\'', '(') |
             ew_vec_equal(v, '/') | ew_vec_equal(v, '\\') | ew_vec_equal(v, '\0'));
}

#endif

/* The commonest at-rules, such as @media, @layer and @supports, define nothing. */
static bool may_define(ew_str sheet, size_t at)
{
    const unsigned first = ew_peek(sheet, at + 1);
    return first != 'm' && first != 'l' && first != 's' && ew_starts_ident(sheet, at + 1);
}

/* This looks only for at-keywords, and not at the blocks around them, which would take a second
 * reading of the whole sheet. So a rule counts even if it is misplaced. No safety rests on that,
 * since a definition always gets a new name. */
void ew_collect_sheet_names(ew_sheet_names *names, ew_str sheet)
{
    for (size_t at = 0; at < sheet.len;) {
#if EW_VECTOR
        at = ew_skip_marked(sheet, at, mark_idle_bytes);
#endif
        const unsigned c = ew_peek(sheet, at);
        if (c == '@' && may_define(sheet, at)) {
            at = collect_at(names, sheet, at);
        } else if (c == '"' || c == '\'' || c == '/' || (c == '(' && ew_follows_url(sheet, at))) {
            const ew_css_token token = ew_token_at(sheet, c == '(' ? at - strlen("url") : at);
            at = ew_token_end(&token);
        } else {
            at += c == '\\' ? 2 : 1;
        }
    }
}
