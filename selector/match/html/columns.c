/* The combinator "||", :nth-col() and :nth-last-col(), on HTML's "forming a table". */
#include "selector/match/html/html.h"

enum { MAX_COLSPAN = 1000, MAX_ROWSPAN = 65534 };

/* A cell, <col> or <colgroup>, and the columns from `start` to `end` that it covers. */
typedef struct member {
    void *node;
    const struct grid *grid;
    size_t start;
    size_t end;
} member;

typedef struct grid {
    const member *members; /* the column elements, then the cells */
    size_t column_count;
    size_t count;
    size_t width;
} grid;

typedef struct layout {
    ew_query *q;
    grid *grid;
    ew_buf members;
    ew_buf free_rows; /* for each column so far, the first row that no cell above reaches into */
    size_t row;
} layout;

static const struct {
    char laid_out, member;
} asks;

static void add_member(layout *l, void *node, size_t start, size_t end)
{
    const member m = {node, l->grid, start, end};
    ew_put(&l->members, &m, sizeof m);
    l->grid->width = EW_MAX(l->grid->width, end);
}

static size_t span_of(ew_query *q, void *node, const char *name)
{
    const uint32_t span = ew_html_number(q, node, name, 1, MAX_COLSPAN);
    return span > 0 ? span : 1;
}

#define FOR_CHILDREN(child, q, parent)                                                             \
    for (void *(child) = (q)->tree->first_child(parent); (child) && ew_spend(q, 1);                \
         (child) = (q)->tree->next_sibling(child))

static void add_column_group(layout *l, void *group)
{
    const size_t start = l->grid->width;
    FOR_CHILDREN (col, l->q, group)
        if (ew_tag_of(l->q, col) == EW_TAG_COL)
            add_member(l, col, l->grid->width, l->grid->width + span_of(l->q, col, "span"));
    const size_t end = l->grid->width;
    add_member(l, group, start, end > start ? end : start + span_of(l->q, group, "span"));
}

/* Keeps later cells out of the columns from `start` to `end` until `free_row`. */
static void occupy(layout *l, size_t start, size_t end, size_t free_row)
{
    const size_t size = end * sizeof free_row;
    const size_t extra = size > l->free_rows.len ? size - l->free_rows.len : 0;
    char *const room = ew_spend(l->q, end - start + extra) ? ew_room(&l->free_rows, extra) : NULL;
    if (!room)
        return;
    memset(room, 0, extra);
    l->free_rows.len += extra;
    size_t *const rows = EW_ITEMS(&l->free_rows, size_t);
    for (size_t x = start; x < end; x++)
        rows[x] = EW_MAX(rows[x], free_row);
}

static bool is_occupied(const layout *l, size_t x)
{
    return x < EW_ITEM_COUNT(&l->free_rows, size_t) && EW_ITEMS(&l->free_rows, size_t)[x] > l->row;
}

static void add_row(layout *l, void *row)
{
    size_t x = 0;
    FOR_CHILDREN (cell, l->q, row) {
        if (ew_tag_of(l->q, cell) != EW_TAG_CELL)
            continue;
        while (is_occupied(l, x) && ew_spend(l->q, 1))
            x++;
        const size_t end = x + span_of(l->q, cell, "colspan");
        const uint32_t rows = ew_html_number(l->q, cell, "rowspan", 1, MAX_ROWSPAN);
        if (rows != 1)
            occupy(l, x, end, rows == 0 ? SIZE_MAX : l->row + rows);
        add_member(l, cell, x, end);
        x = end;
    }
    l->row++;
}

/* No cell reaches into a row group, or out of one. */
static void add_row_group(layout *l, void *group)
{
    l->free_rows.len = 0;
    FOR_CHILDREN (row, l->q, group)
        if (ew_tag_of(l->q, row) == EW_TAG_ROW)
            add_row(l, row);
    l->free_rows.len = 0;
}

static void keep_members(layout *l)
{
    if (l->members.failed || l->free_rows.failed)
        ew_stop(l->q, &ew_rule_no_memory);
    member *const members = ew_allocate(l->q, 1, l->members.len);
    l->grid->members = members;
    l->grid->count = members ? EW_ITEM_COUNT(&l->members, member) : 0;
    for (size_t i = 0; i < l->grid->count; i++) {
        members[i] = EW_ITEMS(&l->members, member)[i];
        ew_remember(l->q, &asks.member, members[i].node, (ew_answer){.pointer = &members[i]});
    }
}

static void lay_out(ew_query *q, void *table)
{
    layout l = {.q = q, .grid = ew_allocate(q, 1, sizeof(grid))};
    if (!l.grid)
        return;
    *l.grid = (grid){0};
    bool has_rows = false;
    FOR_CHILDREN (child, q, table) {
        const ew_tags tag = ew_tag_of(q, child);
        has_rows |= (tag & (EW_TAG_ROW | EW_TAG_ROW_GROUP)) != 0;
        if (tag == EW_TAG_ROW) {
            add_row(&l, child);
        } else if (tag == EW_TAG_ROW_GROUP) {
            add_row_group(&l, child);
        } else if (tag == EW_TAG_COLGROUP && !has_rows) {
            add_column_group(&l, child);
            l.grid->column_count = EW_ITEM_COUNT(&l.members, member);
        }
    }
    keep_members(&l);
    ew_buf_free(&l.members);
    ew_buf_free(&l.free_rows);
    ew_remember_number(q, &asks.laid_out, table, true);
}

/* The place of `node` in its table, if it is one of `tags` and has one. */
static const member *member_of(ew_query *q, void *node, ew_tags tags)
{
    if (!(ew_tag_of(q, node) & tags))
        return NULL;
    void *table = q->tree->parent(node);
    for (int i = 0; i < 2 && table && ew_tag_of(q, table) != EW_TAG_TABLE; i++)
        table = q->tree->parent(table);
    if (ew_tag_of(q, table) == EW_TAG_TABLE && !ew_recall(q, &asks.laid_out, table))
        lay_out(q, table);
    const ew_answer *const known = ew_recall(q, &asks.member, node);
    return known ? known->pointer : NULL;
}

void *ew_next_in_column(ew_query *q, void *from, bool wants_cells, size_t *cursor)
{
    const member *const own =
        member_of(q, from, wants_cells ? EW_TAG_COL | EW_TAG_COLGROUP : EW_TAG_CELL);
    if (!own)
        return NULL;
    const grid *const g = own->grid;
    const size_t first = wants_cells ? g->column_count : 0;
    const size_t end = wants_cells ? g->count : g->column_count;
    while (first + *cursor < end && ew_spend(q, 1)) {
        const member *const other = &g->members[first + (*cursor)++];
        if (other->start < own->end && own->start < other->end)
            return other->node;
    }
    return NULL;
}

bool ew_matches_column(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    const member *const cell = member_of(q, ew_node_of(q, element), EW_TAG_CELL);
    if (!cell)
        return false;
    for (size_t x = cell->start; x < cell->end && ew_spend(q, 1); x++)
        if (ew_nth_has(predicate->position.nth,
                       predicate->position.from_last ? cell->grid->width - x : x + 1))
            return true;
    return false;
}
