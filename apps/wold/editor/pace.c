#include "pace.h"

#include <math.h>

#include "os.h"

/* For the filters that gather frames, and a probe's faces. */
#define SETTLING_FRAMES 16
#define LONGEST_SETTLING_S 15
#define SETTLED_EV_PER_S 0.02

void pace_unsettle(pace *p)
{
    p->frames_owed = SETTLING_FRAMES;
    p->unsettled_s = LONGEST_SETTLING_S;
}

void pace_redraw(pace *p)
{
    p->frames_owed += p->frames_owed == 0;
}

void pace_redraw_at(pace *p, double time_s)
{
    p->due_s = time_s;
}

static bool is_due(const pace *p)
{
    return p->due_s > 0 && os_seconds() >= p->due_s;
}

bool pace_wants_frame(const pace *p)
{
    return p->frames_owed > 0 || p->unsettled_s > 0 || is_due(p);
}

void pace_note_frame(pace *p, const wold_stats *stats, double elapsed_s)
{
    const bool is_changing = stats->chunks_missing > 0 || stats->chunks_loaded > 0 ||
                             fabsf(stats->ev100 - p->ev100) > SETTLED_EV_PER_S * elapsed_s;
    p->ev100 = stats->ev100;
    p->frames_owed -= p->frames_owed > 0;
    if (p->frames_owed == 0)
        p->unsettled_s = is_changing ? p->unsettled_s - elapsed_s : 0;
}
