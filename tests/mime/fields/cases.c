/* The rows of cases.jsonl. Its expected values are model-labelled. */
#include "fields.h"

static json_t *addresses_of(ew_str body)
{
    ew_address_list list = {0};
    assert_int_equal(ew_address_parse(body.data, body.len, NULL, &list, NULL), EW_OK);
    json_t *const all = json_array();
    for (const ew_mailbox *m = list.items; m < list.items + list.count; m++)
        if (!m->is_empty_group)
            json_array_append_new(
                all, json_pack("{ssss}", "name", m->name.data, "address", m->address.data));
    ew_address_list_free(&list);
    return all;
}

static json_t *params_of(ew_str body)
{
    ew_params params = {0};
    assert_int_equal(ew_params_parse(body.data, body.len, NULL, &params, NULL), EW_OK);
    json_t *const values = json_object();
    for (size_t i = 0; i < params.count; i++)
        if (!params.items[i].is_overridden)
            json_object_set_new(values, params.items[i].name.data,
                                json_string(params.items[i].value.data));
    json_t *const whole = json_pack("{ssso}", "value", params.value.data, "params", values);
    ew_params_free(&params);
    return whole;
}

static void expect_json(json_t *got, const json_t *one)
{
    if (!json_equal(got, json_object_get(one, "out")))
        fail_msg("%s: %s", case_string(one, "why", ""), json_dumps(got, 0));
    json_decref(got);
}

/* Each body must give its result as it is, and again once it has been decoded for display. */
static size_t run_cases(const char *op, const char *field, json_t *(*read)(ew_str))
{
    json_t *const cases = parse_json_lines(read_file(TESTS_DIR "/mime/fields/cases.jsonl", NULL));
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        json_t *const one = json_array_get(cases, i);
        if (strcmp(case_string(one, "op", ""), op) != 0)
            continue;
        const ew_str body = case_input(one);
        ew_buf shown = {0};
        expect_json(read(body), one);
        assert_int_equal(
            ew_field_decode(field, strlen(field), body.data, body.len, NULL, &shown, NULL), EW_OK);
        expect_json(read((ew_str){shown.data, shown.len}), one);
        ew_buf_free(&shown);
        count++;
    }
    json_decref(cases);
    return count;
}

TEST(address_cases)
{
    assert_true(run_cases("address-decode", "To", addresses_of) >= 30);
}

TEST(parameter_cases)
{
    assert_true(run_cases("param-decode", "Content-Type", params_of) >= 36);
}
