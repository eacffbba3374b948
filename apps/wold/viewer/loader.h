/* Opens and builds an input on another thread, while the window goes on.
 *
 * A renderer serves one thread at a time. So the frame loop lends it to the loader between frames,
 * and the loader hands it back between its steps. */
#ifndef WOLD_VIEWER_LOADER_H
#define WOLD_VIEWER_LOADER_H

#include "live_scene.h"
#include "notices.h"
#include "worker.h"

typedef enum load_reason {
    LOAD_NEW,      /* another input, or the first */
    LOAD_CHANGED,  /* its files */
    LOAD_SETTINGS, /* its overrides, or its hour */
    LOAD_TRIAL     /* whether it would open now; nothing is printed or built */
} load_reason;

typedef struct load_request {
    load_reason reason;
    const char *input;
    const overrides *overrides;
    double clock_s;
    uint32_t width, height;
    bool reads_afresh; /* and shares nothing with the file that is shown */
    /* If it is set, it gives the file in place of `input`, on the loader's thread. The file must
     * stay open for as long as it is `shown` or `next`. */
    status (*fetch)(void *user, wold_progress progress, const wold_scene_file **file);
    void *user;
} load_request;

typedef struct load_progress {
    float share;
    char step[96];
} load_progress;

typedef enum load_outcome {
    LOAD_UNDER_WAY, /* or none is */
    LOAD_BUILT,     /* as a new scene */
    LOAD_SWITCHED,  /* the scene that there was has been changed */
    LOAD_REFUSED,   /* which is as it was */
    LOAD_RESTORED,  /* refused half way, so the scene that there was has been built again */
    LOAD_TRIED,     /* see `trial_error` */
    LOAD_FATAL      /* the device or its memory has failed */
} load_outcome;

typedef struct loader {
    wold_renderer *renderer;
    notices *notices;
    worker worker;
    struct SDL_semaphore *lent;
    struct SDL_mutex *progress_lock;
    atomic_bool wants_renderer, has_renderer, is_cancelled;
    load_progress progress;
    double started_s, borrowed_s;
    uint64_t started_stamp_time;
    load_request request;
    live_scene *shown;
    live_scene next;
    bool is_switch, is_restored, is_in_place;
    char trial_error[NOTICE_BYTES]; /* "" if it would open */
    status status;                  /* of the last load */
    wold_result device_result;
} loader;

status loader_create(loader *empty, wold_renderer *renderer, notices *kept);

/* Cancels a load, waits for its step to end, and frees the scene that is shown. */
void loader_destroy(loader *l);

/* While it is not busy. Until it has finished, `shown` may be read and drawn, but only while the
 * renderer is not lent. */
status loader_start(loader *l, const load_request *request, live_scene *shown);

/* While it is not busy: the whole of a load that is known to be quick, on this thread. It ends as
 * loader_collect() does. */
load_outcome loader_load_in_place(loader *l, const load_request *request, live_scene *shown);

bool loader_is_busy(const loader *l);

/* Busy with more than a trial. */
bool loader_is_loading(const loader *l);

/* Whether the loader has the renderer now. Only loader_lend() makes this true. */
bool loader_has_renderer(const loader *l);

/* Call it between frames. It lends the renderer if that is wanted. */
void loader_lend(loader *l);

load_progress loader_progress(loader *l);

/* Once it has finished, puts what it made in the place of `shown`. What it did not put there stays
 * in `next`, to be freed before the next start: the file is open if only building failed. */
load_outcome loader_collect(loader *l);

#endif
