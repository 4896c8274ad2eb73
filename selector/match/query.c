#include "selector/match/query.h"

#include "core/alloc.h"

enum { BLOCK_SIZE = 32 * 1024 };

static const ew_rule over_budget =
    EW_RULE(EW_ERR_BUDGET, "work-budget", "the query has spent its work budget");

/* The head of a piece of the arena. */
union ew_block {
    union ew_block *previous;
    max_align_t alignment;
};

/* A callback is given nothing but a node, so its charges reach the query through the thread. */
static _Thread_local int64_t charged_steps;

void ew_tree_charge(size_t steps)
{
    const uint64_t room = (uint64_t)(INT64_MAX - charged_steps);
    charged_steps += (int64_t)EW_MIN(steps, room);
}

int64_t *ew_charged_steps(void)
{
    return &charged_steps;
}

void ew_query_open(ew_query *q, ew_storage *storage)
{
    q->charged = &charged_steps;
    charged_steps = 0;
    const uint64_t budget = q->options->budget;
    q->steps = budget == 0 ? EW_MATCHER_BUDGET : (int64_t)EW_MIN(budget, INT64_MAX);
    q->granted = (uint64_t)q->steps;
    q->most_memory = q->granted;
    q->may_extend = budget == 0;
    q->rng = (uint32_t)((uintptr_t)q * 0x9E3779B97F4A7C15 >> 32);
    q->scratch = (ew_buf)EW_BUF_ON(storage->scratch);
    q->arena = storage->arena;
    q->arena_left = sizeof storage->arena;
}

ew_status ew_query_close(ew_query *q, ew_error *error)
{
    ew_buf_free(&q->scratch);
    ew_memo_free(&q->memo);
    while (q->blocks) {
        union ew_block *const block = q->blocks;
        q->blocks = block->previous;
        ew_free(block);
    }
    return q->failure ? ew_fail(error, q->failure, q->culprit.offset, q->culprit.length) : EW_OK;
}

bool ew_stop(ew_query *q, const ew_rule *rule)
{
    q->failure = q->failure ? q->failure : rule;
    q->granted -= (uint64_t)q->steps + 1;
    q->steps = -1;
    q->may_extend = false;
    return false;
}

/* Few queries come this far, so only they pay for counting the elements. Memory does not grow with
 * the selector, since a product of the two sizes would be no limit at all. */
bool ew_extend_budget(ew_query *q)
{
    const int64_t nodes = (int64_t)EW_MIN(q->selector_size, EW_MATCHER_BUDGET_MAX_NODES);
    const int64_t per_element = EW_MATCHER_BUDGET_PER_ELEMENT + EW_MATCHER_BUDGET_PER_NODE * nodes;
    for (void *node = q->may_extend ? ew_first_element(q) : NULL; node;
         node = ew_following(q->tree, node, true, NULL)) {
        q->steps += per_element;
        q->granted += (uint64_t)per_element;
        q->most_memory += EW_MATCHER_BUDGET_PER_ELEMENT;
    }
    q->may_extend = false;
    return q->steps >= *q->charged || ew_stop(q, &over_budget);
}

/* Pays for `size` more bytes, if the limit on memory leaves room for them. */
static bool can_afford(ew_query *q, size_t size)
{
    const uint64_t total = q->memory + q->memo.capacity * sizeof(ew_fact) + size;
    if (total > q->most_memory)
        ew_extend_budget(q);
    return total <= q->most_memory ? ew_spend(q, size) : ew_stop(q, &over_budget);
}

bool ew_spend_memory(ew_query *q, size_t size)
{
    if (!can_afford(q, size))
        return false;
    q->memory += size;
    return true;
}

static bool add_block(ew_query *q, size_t size)
{
    if (!ew_spend_memory(q, size))
        return false;
    union ew_block *const block = ew_realloc(NULL, sizeof *block + size);
    if (!block)
        return ew_stop(q, &ew_rule_no_memory);
    block->previous = q->blocks;
    q->blocks = block;
    q->arena = (char *)(block + 1);
    q->arena_left = size;
    return true;
}

void *ew_allocate(ew_query *q, size_t count, size_t size)
{
    const size_t unit = _Alignof(max_align_t);
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > PTRDIFF_MAX / 2)
        return ew_stop(q, &ew_rule_no_memory), NULL;
    total = (total + unit - 1) / unit * unit;
    if (total > q->arena_left && !add_block(q, EW_MAX(total, BLOCK_SIZE)))
        return NULL;
    q->arena_left -= total;
    q->arena += total;
    return q->arena - total;
}

void *ew_allocate_zeroed(ew_query *q, size_t count, size_t size)
{
    void *const memory = ew_allocate(q, count, size);
    if (memory)
        memset(memory, 0, count * size);
    return memory;
}

void ew_remember(ew_query *q, const void *question, const void *element, ew_answer answer)
{
    const size_t need = ew_memo_need(&q->memo);
    if (ew_spend(q, 1) && (need == 0 || can_afford(q, need)) &&
        !ew_memo_put(&q->memo, question, element, answer))
        ew_stop(q, &ew_rule_no_memory);
}

ew_str ew_uri(ew_query *q, void *node)
{
    if (q->tree->namespace_uri)
        return ew_checked(q, q->tree->namespace_uri(node));
    return q->mode == EW_TREE_XML ? EW_STR("") : EW_HTML_URI;
}

void *ew_first_element(const ew_query *q)
{
    void *first = q->origin;
    for (void *node = first; node; node = q->tree->parent(node))
        first = node;
    for (void *node = first; node; node = q->tree->previous_sibling(node))
        first = node;
    return first;
}

ew_answer ew_inherit(ew_query *q, const void *question, void *node, ew_settler *settles)
{
    ew_answer answer = {0};
    void *end = node;
    for (bool is_settled = false; end && !is_settled && ew_spend(q, 1);) {
        const ew_answer *const known = ew_recall(q, question, end);
        if (known) {
            answer = *known;
            break;
        }
        is_settled = settles(q, question, end, &answer);
        end = q->tree->parent(end);
    }
    for (; node != end; node = q->tree->parent(node))
        ew_remember(q, question, node, answer);
    return answer;
}
