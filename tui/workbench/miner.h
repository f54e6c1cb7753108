#ifndef MINER_H
#define MINER_H
#include "view.h"

/* Drives the pipeline in the background, a stage at a time, and keeps the results to show. */
typedef struct Miner Miner;

Miner *miner_new(void);
void miner_free(Miner *miner);

/* Forgets all results. pipeline, which it takes over, may hold restored ones; NULL starts anew. */
void miner_reset(Workbench *workbench, SmPipeline *pipeline);

/* Mines this request from now on. Work under way goes on if the change does not touch it. */
void miner_follow(Workbench *workbench, const SmRequest *request);

/* Goes on after Ctrl-C. */
void miner_resume(Workbench *workbench);

/* Whether the results up to a stage are those of the current request. */
bool miner_has_reached(const Workbench *workbench, SmStage stage);

/* Why the mining has stopped short, or NULL. */
const GError *miner_failure(const Workbench *workbench);
#endif
