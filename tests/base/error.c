#include "base/error.h"

#include "support/test.h"

static void fill_with_two_byte_characters(char *text, size_t size_bytes) {
    for (size_t at = 0; at + 2 < size_bytes; at += 2) {
        memcpy(text + at, "\xC3\xA9", 3);
    }
}

static void a_long_message_is_cut_between_characters(void **state) {
    (void)state;
    char name[1001];
    fill_with_two_byte_characters(name, sizeof name);
    vsp_error error;
    vsp_error_set(&error, VSP_ERROR_NOT_FOUND, "x%s", name);
    assert_int_equal(error.code, VSP_ERROR_NOT_FOUND);
    assert_string_equal(error.message + strlen(error.message) - 5, "\xC3\xA9...");
}

static void a_long_path_gives_way_to_the_cause(void **state) {
    (void)state;
    char path[1001];
    fill_with_two_byte_characters(path, sizeof path);
    path[999] = path[998] = '\0';
    strncat(path, "x", 2);
    vsp_error error = {VSP_ERROR_SYSTEM, "there is no such file"};
    vsp_error_prefix(&error, path);
    assert_memory_equal(error.message, "...\xC3\xA9", 5);
    assert_contains(error.message, "x: there is no such file");
}

static void a_path_is_never_read_as_a_format(void **state) {
    (void)state;
    vsp_error error = {VSP_ERROR_SYSTEM, "100%s gone"};
    vsp_error_prefix(&error, "%n%s.webm");
    assert_string_equal(error.message, "%n%s.webm: 100%s gone");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_message_is_cut_between_characters),
        cmocka_unit_test(a_long_path_gives_way_to_the_cause),
        cmocka_unit_test(a_path_is_never_read_as_a_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
