#include "support.h"

/* The serialization, or null. */
static json_t *normal_form(ew_str text, const ew_selector_options *options)
{
    ew_selector *selector;
    const ew_status status = ew_selector_parse(text.data, text.len, options, &selector, NULL);
    if (status == EW_ERR_SYNTAX)
        return json_null();
    assert_int_equal(status, EW_OK);
    assert_int_equal(ew_selector_source(selector, 0).len, text.len);
    assert_memory_equal(ew_selector_source(selector, 0).data, text.data, text.len);
    ew_buf out = {0};
    assert_int_equal(ew_selector_serialize(selector, 0, &out), EW_OK);
    json_t *const result = json_stringn(out.data, out.len);
    ew_buf_free(&out);
    ew_selector_free(selector);
    return result;
}

static json_t *specificities(ew_str text)
{
    ew_selector *const selector = parsed(text.data, 0);
    json_t *const list = json_array();
    for (size_t i = 1; i < ew_selector_node_at(selector, 0).end;
         i = ew_selector_node_at(selector, i).end) {
        const ew_specificity s = ew_selector_specificity(selector, i);
        json_array_append_new(list, json_pack("[iii]", (int)s.a, (int)s.b, (int)s.c));
    }
    ew_selector_free(selector);
    return list;
}

static json_t *escaped(ew_str text)
{
    ew_buf out = {0};
    assert_int_equal(ew_css_escape(text.data, text.len, &out, NULL), EW_OK);
    json_t *const result = json_stringn(out.data, out.len);
    ew_buf_free(&out);
    return result;
}

/* Takes `got`. Text may be any of a list of accepted ones. */
static void assert_accepted(ew_str input, json_t *got, const json_t *wanted)
{
    bool is_accepted = json_equal(got, wanted);
    for (size_t i = 0; json_is_string(got) && i < json_array_size(wanted); i++)
        is_accepted |= json_equal(got, json_array_get(wanted, i));
    if (!is_accepted)
        fail_msg("%s gives %s, not %s", input.data, json_dumps(got, JSON_ENCODE_ANY),
                 json_dumps(wanted, JSON_ENCODE_ANY));
    json_decref(got);
}

void assert_normal_form(ew_str text, const ew_selector_options *options, const char *wanted)
{
    json_t *const value = wanted ? json_string(wanted) : json_null();
    assert_accepted(text, normal_form(text, options), value);
    if (wanted)
        assert_accepted(text, normal_form(str(wanted), options), value);
    json_decref(value);
}

void run_case(json_t *row, const char *op, uint32_t flags)
{
    const ew_str input = case_input(row);
    op = case_string(row, "op", op);
    json_t *const got = strcmp(op, "normalize") == 0
                            ? normal_form(input, &(ew_selector_options){.flags = flags})
                        : strcmp(op, "specificity") == 0 ? specificities(input)
                                                         : escaped(input);
    assert_accepted(input, got, json_object_get(row, "out"));
}
