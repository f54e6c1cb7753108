#ifndef SM_RECIPES_H
#define SM_RECIPES_H

/* How to make values of the JDK's common types. A template is an expression of jvm.h in which
 * {TYPE} stands for any value of that type. Types in capitals exist only for other recipes. */
typedef struct {
    const char *types; /* between spaces */
    const char *usual; /* templates between bars; a repeated one is drawn more often */
    const char *rare;  /* likewise, or NULL: edge cases, and values that only some classes take */
} SmRecipe;

extern const SmRecipe sm_recipes[]; /* ends with NULL types */
#endif
