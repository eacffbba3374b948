#include "calendar.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define DAY_S 86400.0
#define TIME_KEY "site.time"

static int days_in_month(int year, int month)
{
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month - 1] + (month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
}

static int days_in_year(int year)
{
    return 337 + days_in_month(year, 2);
}

/* gmtime() knows no year before 1970 on Windows. */
calendar calendar_of(double unix_time_s)
{
    const double days = floor(unix_time_s / DAY_S);
    calendar date = {.year = 1970,
                     .month = 1,
                     .day_of_year = (int)days,
                     .hour = (unix_time_s - days * DAY_S) / 3600};
    while (date.day_of_year < 0)
        date.day_of_year += days_in_year(--date.year);
    while (date.day_of_year >= days_in_year(date.year))
        date.day_of_year -= days_in_year(date.year++);
    for (date.day = date.day_of_year + 1; date.day > days_in_month(date.year, date.month);)
        date.day -= days_in_month(date.year, date.month++);
    return date;
}

bool calendar_read_hour(const char *text, double *hour)
{
    char *end;
    *hour = strtod(text, &end);
    if (end != text && *end == ':') {
        text = end + 1;
        const long minutes = strtol(text, &end, 10);
        *hour += minutes >= 0 && minutes < 60 ? (double)minutes / 60 : (double)NAN;
    }
    return end != text && !*end && *hour >= 0 && *hour < 24;
}

bool calendar_read_day(const char *text, double *unix_time_s)
{
    char midnight[64];
    snprintf(midnight, sizeof midnight, "%sT00:00Z", text);
    return wold_time_parse(midnight, (wold_log){0}, unix_time_s) == WOLD_OK;
}

int calendar_zone(const wold_sky_desc *sky)
{
    return (int)lround(remainder(sky->site.longitude_deg, 360) / 15);
}

double calendar_start_s(const overrides *changes, const wold_sky_desc *sky)
{
    json_t *changed = overrides_get(changes, TIME_KEY);
    double start_s = 0;
    const bool is_changed =
        json_is_string(changed) &&
        wold_time_parse(json_string_value(changed), (wold_log){0}, &start_s) == WOLD_OK;
    json_decref(changed);
    return is_changed ? start_s : sky->site.unix_time_s;
}

void calendar_shift(overrides *changes, const wold_sky_desc *sky, double by_s)
{
    const double start_s = round(calendar_start_s(changes, sky) + by_s);
    char text[WOLD_TIME_TEXT_SIZE];
    wold_time_format(fmin(start_s, WOLD_LATEST_UNIX_TIME_S - DAY_S), text);
    overrides_set(changes, TIME_KEY, json_string(text));
}
