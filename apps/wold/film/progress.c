#include "progress.h"

#include <math.h>

#include "command.h"
#include "os.h"

#define BAR_INTERVAL_S 0.1
#define LINE_INTERVAL_S 300 /* a log shows life at least so often, as well as at each tenth */
#define MAX_BAR_COLUMNS 30

duration_text progress_duration(double seconds)
{
    duration_text made;
    const long whole_s = lround(seconds);
    if (seconds < 59.95)
        snprintf(made.text, sizeof made.text, "%.1f s", seconds);
    else if (whole_s < 3600)
        snprintf(made.text, sizeof made.text, "%ld min %02ld s", whole_s / 60, whole_s % 60);
    else
        snprintf(made.text, sizeof made.text, "%ld h %02ld min", whole_s / 3600, whole_s / 60 % 60);
    return made;
}

static uint32_t share_done(uint32_t done, uint32_t total, uint32_t whole)
{
    return (uint32_t)((uint64_t)done * whole / total);
}

/* The first frame is left out of the pace: it compiles pipelines, and may follow long stepping. */
static void describe(const film_progress *so_far, double now_s, char *text, size_t room)
{
    const int length =
        snprintf(text, room, "%u of %u frames %s (%u%%)", so_far->done, so_far->total, so_far->verb,
                 share_done(so_far->done, so_far->total, 100));
    if (so_far->done < 2 || so_far->done == so_far->total)
        return;
    const double frame_s = (now_s - so_far->first_s) / (so_far->done - 1);
    snprintf(text + length, room - (size_t)length, ", %s left",
             progress_duration(frame_s * (so_far->total - so_far->done)).text);
}

/* The line stays short of the last column, where a terminal would wrap it. */
static void show_bar(const film_progress *so_far, double now_s, uint32_t columns)
{
    const uint32_t text_columns = 60;
    uint32_t bar_columns = columns > text_columns + 4 ? columns - text_columns : 0;
    bar_columns = bar_columns < MAX_BAR_COLUMNS ? bar_columns : MAX_BAR_COLUMNS;
    const uint32_t filled = share_done(so_far->done, so_far->total, bar_columns);
    char line[MAX_BAR_COLUMNS + 128] = "[";
    memset(line + 1, '-', bar_columns);
    memset(line + 1, '#', filled);
    memcpy(line + 1 + bar_columns, "] ", sizeof "] ");
    const size_t used = bar_columns ? bar_columns + 3 : 0;
    describe(so_far, now_s, line + used, sizeof line - used);
    if (columns <= sizeof line)
        line[columns - 1] = 0;
    print_passing(line);
}

film_progress progress_start(const char *verb, uint32_t total)
{
    const film_progress so_far = {.verb = verb, .total = total};
    const uint32_t columns = os_terminal_columns();
    if (columns > 0 && total > 0)
        show_bar(&so_far, 0, columns);
    return so_far;
}

void progress_advance(film_progress *so_far)
{
    const double now_s = os_seconds();
    const uint32_t done = ++so_far->done, total = so_far->total, columns = os_terminal_columns();
    if (done == 1)
        so_far->first_s = now_s;
    const bool is_milestone =
        done == 1 || share_done(done, total, 10) > share_done(done - 1, total, 10);
    if (!is_milestone && now_s - so_far->shown_s < (columns ? BAR_INTERVAL_S : LINE_INTERVAL_S))
        return;
    so_far->shown_s = now_s;
    if (columns > 0) {
        show_bar(so_far, now_s, columns);
    } else if (done < total) {
        char text[128];
        describe(so_far, now_s, text, sizeof text);
        print_note("%s", text);
    }
}
