#include <stdlib.h>
#include <string.h>

#include "editor/document/json_text.h"
#include "support/io_fixture.h"

static void assert_written(const char *earlier, const char *wanted)
{
    json_t *value = json_loads(strchr(wanted, '{'), 0, NULL);
    assert_non_null(value);
    char *text = json_text_of(value, earlier, earlier ? strlen(earlier) : 0);
    assert_string_equal(text, wanted);
    free(text);
    json_decref(value);
}

static void what_is_the_same_keeps_its_bytes(void **state)
{
    (void)state;
    const char *odd = "\xEF\xBB\xBF {\"a\" :1.50 ,\r\n\t\"b\\\"]\":[ 1e2,\"\\u00e9}\" ] }\r\n\r\n";
    assert_written(odd, odd);
    assert_written("{\"a\" :1.50,  \"b\":[1e2,  7, 3.0]}",
                   "{\"a\" :1.50,  \"b\":[1e2,  0.1, 3.0]}");
}

static void entries_come_and_go_a_line_at_a_time(void **state)
{
    (void)state;
    const char *three =
        "{\n  \"l\": [\n    {\"a\":1.0},\n    {\"a\": 2},\n    {\"a\":3.0}\n  ]\n}\n";
    const char *two = "{\n  \"l\": [\n    {\"a\":1.0},\n    {\"a\":3.0}\n  ]\n}\n";
    assert_written(three, two);
    assert_written(two, three);
    assert_written(two, "{\n  \"l\": [\n    {\"a\":3.0}\n  ]\n}\n");
}

static void what_is_new_takes_the_files_indent_and_line_ends(void **state)
{
    (void)state;
    assert_written("{\r\n\t\"v\": 1\r\n}",
                   "{\r\n\t\"v\": 1,\r\n\t\"l\": [\r\n\t\t{\"p\": [0.3, 2]}\r\n\t]\r\n}");
    assert_written(NULL, "{\n  \"v\": 1,\n  \"o\": {\"p\": [0.30000000000000004, 2]}\n}\n");
}

static json_t *random_value(uint64_t *seed, int depth)
{
    const char *words[] = {"a", "b\"", "]", "{,", "\\", "\xC3\xA9"};
    const uint32_t kind = depth == 3 ? 3 : random_below(seed, depth > 0 ? 6 : 3);
    if (kind == 0)
        return json_real(random_below(seed, 3) + 1.0 / 3);
    if (kind == 1)
        return json_integer(random_below(seed, 3));
    if (kind == 2)
        return json_string(words[random_below(seed, LENGTH_OF(words))]);
    json_t *container = kind == 3 ? json_object() : json_array();
    for (uint32_t count = random_below(seed, 5); count > 0; count--) {
        json_t *value = random_value(seed, depth - 1);
        if (kind == 3)
            json_object_set_new(container, words[random_below(seed, LENGTH_OF(words))], value);
        else
            json_array_append_new(container, value);
    }
    return container;
}

static void any_value_over_any_text_reads_back_in_order(void **state)
{
    (void)state;
    uint64_t seed = 11;
    char *text = NULL;
    for (int round = 0; round < 5000; round++) {
        json_t *value = random_value(&seed, 3);
        char *next = json_text_of(value, text, text ? strlen(text) : 0);
        json_t *read = json_loads(next, JSON_REJECT_DUPLICATES, NULL);
        char *wanted = json_dumps(value, 0);
        char *got = json_dumps(read, 0);
        assert_non_null(got);
        assert_string_equal(got, wanted);
        free(text);
        text = round % 2 ? json_dumps(value, JSON_INDENT(round % 5)) : json_text_of(value, NULL, 0);
        free(next);
        free(wanted);
        free(got);
        json_decref(value);
        json_decref(read);
    }
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_the_same_keeps_its_bytes),
        cmocka_unit_test(entries_come_and_go_a_line_at_a_time),
        cmocka_unit_test(what_is_new_takes_the_files_indent_and_line_ends),
        cmocka_unit_test(any_value_over_any_text_reads_back_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
