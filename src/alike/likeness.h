#ifndef SM_ALIKE_LIKENESS_H
#define SM_ALIKE_LIKENESS_H
#include <glib.h>
#include <stdint.h>

/* Compares sets of traits by their cosine, in which a trait weighs more the fewer sets have it. */
typedef struct SmLikeness SmLikeness;

SmLikeness *sm_likeness_new(void);
void sm_likeness_free(SmLikeness *likeness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SmLikeness, sm_likeness_free)

/* Adds the next set, as an array of uint32_t hashes in which repeats do not count. */
void sm_likeness_add(SmLikeness *likeness, const GArray *hashes);
/* Weighs the traits. Call it once, after the last set and before the first row. */
void sm_likeness_weigh(SmLikeness *likeness);

/* The likeness, 0 to 1, of one set to each of those from first up to end. Free with g_free(). */
float *sm_likeness_row(const SmLikeness *likeness, size_t set, size_t first, size_t end);
#endif
