#ifndef SM_REGEX_H
#define SM_REGEX_H
#include "read/reader.h"

/* The user's expression for the flag, or NULL with an SM_ERROR_USAGE. */
GRegex *sm_regex_new(const char *flag, const char *expression, GError **error);

/* GRegex takes only valid UTF-8: the line itself if it is, or else an escaped copy in scratch. */
SmSpan sm_regex_subject(SmSpan line, GString *scratch);

typedef enum { SM_MATCH_FAILED, SM_MATCH_NONE, SM_MATCH_FOUND } SmMatch;

/* A NULL regex matches nothing. If match is not NULL, the caller frees *match. */
SmMatch sm_regex_match(const GRegex *regex, SmSpan subject, const SmInput *input,
                       GMatchInfo **match, GError **error);
#endif
