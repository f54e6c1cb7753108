#include "bytecode/descriptor.h"
#include "bytecode/fixtures.h"

static GBytes *bytes_of(const char *path)
{
    char *bytes;
    size_t length;
    cr_assert(g_file_get_contents(path, &bytes, &length, NULL));
    return g_bytes_new_take(bytes, length);
}

static GPtrArray *read_all(const char *path, GError **error)
{
    g_autoptr(SmArchive) archive = sm_archive_open(path, error);
    return archive ? sm_archive_read_all(archive, NULL, error) : NULL;
}

Test(bytecode_class, gives_members_and_parameter_names)
{
    g_autoptr(GPtrArray) classes = read_all(SHELF_FILE, NULL);
    const SmClass *shelf = classes->pdata[0];
    cr_assert_str_eq(shelf->name, "fixtures.Shelf");
    cr_assert_str_eq(shelf->super, "fixtures.Furniture");
    cr_assert_str_eq(sm_class_field(shelf, "widths")->descriptor, "[J");
    const SmMethod *method = sm_class_method(shelf, "changesField", "(IJLjava/lang/String;)V");
    cr_assert_eq(method->parameter_count, 3);
    cr_assert_str_eq(method->parameter_names[1], "second");
    cr_assert_str_eq(method->parameter_names[2], "third");
}

Test(bytecode_class, counts_instructions_as_javap_does)
{
    g_auto(Run) javap = run_argv((const char *const[]){"/usr/bin/env", "javap", "-c", "-p", "-cp",
                                                       FIXTURE_JAR, "fixtures.Shelf", NULL});
    g_auto(GStrv) parts = g_regex_split_simple("^ +\\d+: [a-z]", javap.out, G_REGEX_MULTILINE, 0);
    g_autoptr(GPtrArray) classes = read_all(SHELF_FILE, NULL);
    const SmClass *shelf = classes->pdata[0];
    size_t count = 0;
    for (size_t i = 0; i < shelf->method_count; i++)
        count += shelf->methods[i].instruction_count;
    cr_assert_gt(count, 200);
    cr_assert_eq(count, g_strv_length(parts) - 1);
}

Test(bytecode_class, refuses_every_truncation)
{
    g_autoptr(GBytes) whole = bytes_of(SHELF_FILE);
    for (size_t length = 0; length < g_bytes_get_size(whole); length++) {
        g_autoptr(GError) error = NULL;
        cr_assert_null(sm_class_parse(g_bytes_get_data(whole, NULL), length, "A.class", &error));
        assert_contains(error->message, "A.class: not a valid class file");
    }
}

Test(bytecode_class, descriptors_are_checked_and_named)
{
    static const char *const malformed[] = {"", "(", "()", "(V)V", "(I)II", "(Lx)V", "([)V", "I"};
    for (size_t i = 0; i < G_N_ELEMENTS(malformed); i++)
        cr_assert_not(sm_descriptor_is_method(malformed[i]), "%s", malformed[i]);
    const char *descriptor = "(J[DLa/B;)[[La/C;";
    cr_assert(sm_descriptor_is_method(descriptor));
    cr_assert_eq(sm_descriptor_parameter_slots(descriptor), 4);
    g_autofree char *name = sm_type_name(sm_descriptor_type(descriptor));
    cr_assert_str_eq(name, "a.C[][]");
}

Test(bytecode_archive, a_jar_and_a_folder_hold_the_same)
{
    g_autoptr(GPtrArray) packed = read_all(FIXTURE_JAR, NULL);
    g_autoptr(GPtrArray) loose = read_all(FIXTURE_FOLDER, NULL);
    cr_assert_geq(packed->len, 2);
    cr_assert_eq(packed->len, loose->len);
    for (size_t i = 0; i < packed->len; i++)
        cr_assert_str_eq(((SmClass *)packed->pdata[i])->name, ((SmClass *)loose->pdata[i])->name);
}

Test(bytecode_archive, a_damaged_entry_is_named)
{
    static const char entry[] = "fixtures/Shelf.class";
    size_t length;
    g_autofree char *bytes = g_bytes_unref_to_data(bytes_of(FIXTURE_JAR), &length);
    char *header = memmem(bytes, length, entry, strlen(entry));
    header[strlen(entry) + 500] ^= 1;
    const char *path = test_path("damaged.jar", NULL);
    cr_assert(g_file_set_contents(path, bytes, (gssize)length, NULL));
    g_autoptr(GError) error = NULL;
    cr_assert_null(read_all(path, &error));
    assert_contains(error->message, "damaged.jar: fixtures/Shelf.class: the entry is damaged");
}

Test(bytecode_archive, text_is_no_jar)
{
    g_autoptr(GError) error = NULL;
    cr_assert_null(read_all(test_path("text.jar", "just some words\n"), &error));
    assert_contains(error->message, "text.jar: not a readable jar");
}
