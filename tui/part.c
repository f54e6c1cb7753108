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
        const char *patterns[4];
        const char *packages;
    } left_out[] = {
#ifndef WITH_RECORD
        {{"record", "--class"}, "default-jdk-headless bubblewrap libzip-dev"},
#endif
#ifndef WITH_SYNTH
        {{"synth", "*.sc"}, "libcadical-dev g++"},
#endif
#ifndef WITH_SURVEY
        {{"alike", "triage", "*.jar"},
         "libzip-dev libstemmer-dev wordnet-dev libfann-dev libxgboost-dev"},
#endif
#ifndef WITH_PROSE
        {{"prose", "--docs"}, "liblink-grammar-dev link-grammar-dictionaries-en"},
#endif
        {{NULL}, NULL}};
    for (size_t i = 0; left_out[i].packages; i++)
        for (const char *const *pattern = left_out[i].patterns; *pattern; pattern++)
            if (g_pattern_match_simple(*pattern, word))
                return left_out[i].packages;
    return NULL;
}
