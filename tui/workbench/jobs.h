#ifndef JOBS_H
#define JOBS_H
#include "view.h"

/* A kind of work that runs off the drawing thread. One of each kind, told by this struct's
 * address, runs at a time: starting another cancels it, and the new one follows when it ends. */
typedef struct {
    /* Shown in the top line with a progress bar, and Ctrl-C cancels it. NULL for neither. */
    const char *title;
    /* On a thread of its own, so it may touch only data and immutable values. */
    bool (*work)(void *data, const SmProgress *progress, GError **error);
    /* On the drawing thread; error is NULL if the work succeeded. It is not called for a job that
     * was replaced or dropped, nor at the end. NULL reports any error to the user. */
    void (*done)(Workbench *workbench, void *data, const GError *error);
    GDestroyNotify free; /* of data: always, last, on the drawing thread; may be NULL */
    bool holds_commands; /* later commands wait for it, as they must for a file being opened */
} Job;

/* While a job with a title runs, the screen is redrawn ten times a second. */
void job_start(Workbench *workbench, const Job *job, void *data);
/* For work that can wait: it is dropped as soon as a job with a title starts. */
void job_start_idly(Workbench *workbench, const Job *job, void *data);
bool job_is_running(const Workbench *workbench, const Job *job);

/* Cancels it without calling done. */
void job_drop(Workbench *workbench, const Job *job);

typedef struct {
    const char *title; /* the job's */
    const char *task;  /* from its latest progress note, or else the title */
    double done;       /* 0 to 1, or NAN */
} JobStatus;

/* Of the oldest running job with a title; all zeros if there is none. */
JobStatus jobs_status(const Workbench *workbench);

/* A copy of the losses, as doubles, that running jobs have reported. */
GArray *jobs_losses(const Workbench *workbench);

/* The rest is for the workbench's own loop. */
typedef struct Jobs Jobs;
Jobs *jobs_new(void);
/* Drops all jobs and waits for them. Returns false, and frees nothing, if one is stuck, as on
 * a pipe that never closes; the process must then end without cleaning up. */
bool jobs_free(Jobs *jobs);
int jobs_descriptor(const Jobs *jobs); /* readable when one has ended */
void jobs_collect(Workbench *workbench);
bool jobs_cancel(Jobs *jobs); /* those with a title; returns whether there were any */
bool jobs_hold_commands(const Jobs *jobs);
#endif
