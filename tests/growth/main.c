/* Runs each case at n and 10n, and prints its name. compare.py has Callgrind count counted_call. */
#include "growth.h"

#include <stdio.h>

static ew_status counted_call(const growth_case *c, const ew_buf *input, ew_buf *out)
{
    const volatile ew_status status = c->call(input->data, input->len, out); /* no tail call */
    return status;
}

static void make_input(const growth_case *c, size_t n, ew_buf *input)
{
    if (c->make) {
        c->make(n, input);
        return;
    }
    size_t len;
    char *const text = repeated(c->prefix, c->unit, n, c->suffix, &len);
    ew_buf_append(input, text, len);
    free(text);
}

static bool run(const growth_case *c, size_t n, bool is_counted)
{
    ew_status (*const volatile call)(const growth_case *, const ew_buf *, ew_buf *) = counted_call;
    ew_buf input = {0};
    ew_buf out = {0};
    make_input(c, n, &input);
    const ew_status status =
        is_counted ? call(c, &input, &out) : c->call(input.data, input.len, &out);
    if (status != c->expected)
        fprintf(stderr, "%s: status %d at n = %zu\n", c->name, status, n);
    ew_buf_free(&input);
    ew_buf_free(&out);
    return status == c->expected;
}

int main(void)
{
    bool ok = true;
    for (const growth_case *c = growth_cases; c->name; c++) {
        /* The first run pays for loading and caches, which would hide the growth. */
        ok &= run(c, c->n, false) && run(c, c->n, true) && run(c, 10 * c->n, true);
        puts(c->name);
    }
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
