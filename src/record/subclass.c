#include "record/subclass.h"
#include "bytecode/descriptor.h"

/* Writes a class file, as chapter 4 of The Java Virtual Machine Specification lays it out. */

enum { JAVA_5 = 49 }; /* the last version that needs no stack maps */
enum { TAG_TEXT = 1, TAG_CLASS = 7, TAG_METHOD = 10, TAG_NAME_AND_TYPE = 12 };

typedef struct {
    GString *constants, *methods;
    size_t constant_count, method_count;
} Writer;

static void put(GString *bytes, size_t number, size_t length)
{
    while (length-- > 0)
        g_string_append_c(bytes, (char)(number >> 8 * length));
}

static size_t add_text(Writer *writer, const char *text)
{
    put(writer->constants, TAG_TEXT, 1);
    put(writer->constants, strlen(text), 2);
    g_string_append(writer->constants, text);
    return ++writer->constant_count;
}

/* A constant that refers to one other, or to two. */
static size_t add_link(Writer *writer, size_t tag, size_t first, size_t second)
{
    put(writer->constants, tag, 1);
    put(writer->constants, first, 2);
    if (second)
        put(writer->constants, second, 2);
    return ++writer->constant_count;
}

static size_t add_class(Writer *writer, const char *name)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(name), ".", '/');
    return add_link(writer, TAG_CLASS, add_text(writer, slashed), 0);
}

static void add_method(Writer *writer, const char *name, const char *descriptor, const char *code,
                       size_t length)
{
    GString *methods = writer->methods;
    put(methods, SM_ACCESS_PUBLIC, 2);
    put(methods, add_text(writer, name), 2);
    put(methods, add_text(writer, descriptor), 2);
    put(methods, 1, 2); /* attributes */
    put(methods, add_text(writer, "Code"), 2);
    put(methods, 12 + length, 4);
    put(methods, 2, 2); /* stack slots */
    put(methods, 1 + sm_descriptor_parameter_slots(descriptor), 2);
    put(methods, length, 4);
    g_string_append_len(methods, code, (gssize)length);
    put(methods, 0, 4); /* no handlers, no attributes */
    writer->method_count++;
}

static void add_constructor(Writer *writer, size_t super)
{
    const size_t name = add_text(writer, "<init>"), descriptor = add_text(writer, "()V");
    const size_t target =
        add_link(writer, TAG_METHOD, super, add_link(writer, TAG_NAME_AND_TYPE, name, descriptor));
    /* aload_0, invokespecial, return */
    const char code[] = {'\x2a', '\xb7', (char)(target >> 8), (char)target, '\xb1'};
    add_method(writer, "<init>", "()V", code, sizeof code);
}

/* The instructions that push a zero of the result's type and return it. */
static const char *return_zero(const char *descriptor)
{
    static const struct {
        const char *letters, *code;
    } kinds[] = {
        {"V", "\xb1"}, {"J", "\x09\xad"}, {"F", "\x0b\xae"}, {"D", "\x0e\xaf"}, {"L[", "\x01\xb0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (strchr(kinds[i].letters, *sm_descriptor_type(descriptor).text))
            return kinds[i].code;
    return "\x03\xac";
}

static void add_missing_methods(Writer *writer, SmClassPath *path, const SmClass *class)
{
    const GPtrArray *ancestry = sm_class_path_ancestry(path, class);
    for (size_t a = 0; a < ancestry->len; a++) {
        const SmClass *ancestor = ancestry->pdata[a];
        for (size_t m = 0; m < ancestor->method_count; m++) {
            const SmMethod *method = &ancestor->methods[m];
            const char *code = return_zero(method->descriptor);
            if (method->access & SM_ACCESS_ABSTRACT &&
                sm_class_path_method(path, class, method->name, method->descriptor) == method)
                add_method(writer, method->name, method->descriptor, code, strlen(code));
        }
    }
}

static GString *class_file(SmClassPath *path, const SmClass *class, const char *name)
{
    g_autoptr(GString) constants = g_string_new(NULL);
    g_autoptr(GString) methods = g_string_new(NULL);
    Writer writer = {constants, methods, 0, 0};
    const size_t this = add_class(&writer, name), super = add_class(&writer, class->name);
    add_constructor(&writer, super);
    add_missing_methods(&writer, path, class);

    GString *file = g_string_new("\xca\xfe\xba\xbe");
    put(file, JAVA_5, 4);
    put(file, writer.constant_count + 1, 2);
    g_string_append_len(file, constants->str, (gssize)constants->len);
    put(file, SM_ACCESS_PUBLIC, 2);
    put(file, this, 2);
    put(file, super, 2);
    put(file, 0, 4); /* no interfaces, no fields */
    put(file, writer.method_count, 2);
    g_string_append_len(file, methods->str, (gssize)methods->len);
    put(file, 0, 2); /* attributes */
    return file;
}

char *sm_subclass_expression(SmClassPath *path, const char *name)
{
    const unsigned needed = SM_ACCESS_PUBLIC | SM_ACCESS_ABSTRACT;
    const SmClass *class = sm_class_path_find(path, name, NULL);
    const SmMethod *constructor = class ? sm_class_method(class, "<init>", "()V") : NULL;
    if (!constructor || (class->access & needed) != needed ||
        !(constructor->access & (SM_ACCESS_PUBLIC | SM_ACCESS_PROTECTED)))
        return NULL;
    g_autofree char *stub = g_strdup_printf("SpecmineStub%u", g_str_hash(name));
    g_autoptr(GString) file = class_file(path, class, stub);
    g_autofree char *encoded = g_base64_encode((const guchar *)file->str, file->len);
    return g_strdup_printf("^%s %s", stub, encoded);
}
