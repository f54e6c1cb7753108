#ifndef SM_ROUNDS_H
#define SM_ROUNDS_H
#include "pipeline/request.h"
#include "record/recording.h"

/* Mines the recording with the request's options, challenges the rules and the automaton on the
 * class, and mines again with what happened: until the class does nothing that the model forbids
 * and the evidence hardly grows, or the rounds or the time are used up. The recording grows, and
 * the last mining of it is left to the caller. Returns a sentence that says what came of it. */
char *sm_challenge_rounds(SmRecording *recording, const SmRequest *request, size_t rounds,
                          GError **error);
#endif
