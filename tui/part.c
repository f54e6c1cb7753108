#include "part.h"

extern const Part record_part, synth_part, survey_part, prose_part;

const Part *const parts[] = {
#ifdef WITH_RECORD
    &record_part,
#endif
#ifdef WITH_SYNTH
    &synth_part,
#endif
#ifdef WITH_SURVEY
    &survey_part,
#endif
#ifdef WITH_PROSE
    &prose_part,
#endif
    NULL};

const Part *part_claiming(const char *path)
{
    for (const Part *const *part = parts; *part; part++)
        if ((*part)->claims && (*part)->claims(path))
            return *part;
    return NULL;
}

const char *part_missing_packages(const char *word)
{
    static const struct {
        const char *words[3];
        const char *packages;
    } left_out[] = {
#ifndef WITH_RECORD
        {{"record", "--class"}, "default-jdk-headless bubblewrap libzip-dev"},
#endif
#ifndef WITH_SYNTH
        {{"synth"}, "libcadical-dev g++"},
#endif
#ifndef WITH_SURVEY
        {{"alike", "triage"}, "libzip-dev libstemmer-dev wordnet-dev libfann-dev libxgboost-dev"},
#endif
#ifndef WITH_PROSE
        {{"prose", "--docs"}, "liblink-grammar-dev link-grammar-dictionaries-en libstemmer-dev"},
#endif
        {{NULL}, NULL}};
    for (size_t i = 0; left_out[i].packages; i++)
        if (g_strv_contains(left_out[i].words, word))
            return left_out[i].packages;
    return NULL;
}
