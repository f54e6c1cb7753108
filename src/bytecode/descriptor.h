#ifndef SM_DESCRIPTOR_H
#define SM_DESCRIPTOR_H
#include <glib.h>
#include <stdbool.h>

/* One type in a descriptor such as "(I[Ljava/lang/String;)V". Points into the descriptor. */
typedef struct {
    const char *text; /* "I", "[Ljava/lang/String;" or "V"; not terminated */
    size_t length;
} SmType;

bool sm_descriptor_is_field(const char *descriptor);
bool sm_descriptor_is_method(const char *descriptor);

/* The rest need well-formed descriptors, as all those of an SmClass are. */

/* Steps through the parameters, from a zeroed *type. Returns false after the last. */
bool sm_descriptor_next_parameter(const char *descriptor, SmType *type);
/* A method's result, or a field's type. */
SmType sm_descriptor_type(const char *descriptor);
size_t sm_descriptor_parameter_slots(const char *descriptor);

size_t sm_type_slots(SmType type);
bool sm_type_is_object(SmType type); /* arrays are */
/* As in source, "int" or "java.lang.String[]". Free with g_free(). */
char *sm_type_name(SmType type);
/* The class that it is, or is an array of; NULL for primitives. Free with g_free(). */
char *sm_type_class(SmType type);
#endif
