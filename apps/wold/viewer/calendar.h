/* The site's time as a day and an hour, for sliders. */
#ifndef WOLD_VIEWER_CALENDAR_H
#define WOLD_VIEWER_CALENDAR_H

#include <wold/sky.h>

#include "overrides.h"

typedef struct calendar {
    int year, month, day; /* the last two from 1 */
    int day_of_year;      /* from 0 */
    double hour;
} calendar;

calendar calendar_of(double unix_time_s);

/* Reads "9:30", or hours alone, as in "9" or "9.5". */
bool calendar_read_hour(const char *text, double *hour);

/* Reads "2026-10-24", as the time at which that day starts in UTC. */
bool calendar_read_day(const char *text, double *unix_time_s);

/* The hours ahead of UTC that the longitude suggests. */
int calendar_zone(const wold_sky_desc *sky);

/* The site's time when the scene's clock reads 0: as `changes` have it, or else as `sky` does. */
double calendar_start_s(const overrides *changes, const wold_sky_desc *sky);

/* Makes that later, within the years that the sky knows. */
void calendar_shift(overrides *changes, const wold_sky_desc *sky, double by_s);

#endif
