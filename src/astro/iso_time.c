/* Reads and writes ISO 8601 times. The C library's own parser is not on Windows and follows the
 * locale, and gmtime() there knows no time before 1970. */
#include <wold/ephemeris.h>

#include <math.h>
#include <stdio.h>

#include "base/report.h"

#define BLANKS " \t\r\n"
#define TYPOGRAPHIC_MINUS "\xE2\x88\x92"

/* Failure is remembered, so that a run of reads needs one test at its end. */
typedef struct scanner {
    const char *at;
    bool failed;
} scanner;

typedef struct civil_time {
    int year, month, day, hour, minute;
    double second;
    int offset_sign; /* 0 without a zone */
    int offset_hours, offset_minutes;
} civil_time;

static bool at_digit(const scanner *in)
{
    return *in->at >= '0' && *in->at <= '9';
}

static bool take_one_of(scanner *in, const char *characters)
{
    const bool found = *in->at && strchr(characters, *in->at);
    in->at += found;
    return found;
}

static bool take_minus(scanner *in)
{
    if (strncmp(in->at, TYPOGRAPHIC_MINUS, strlen(TYPOGRAPHIC_MINUS)) != 0)
        return take_one_of(in, "-");
    in->at += strlen(TYPOGRAPHIC_MINUS);
    return true;
}

static bool take_blanks(scanner *in)
{
    const size_t length = strspn(in->at, BLANKS);
    in->at += length;
    return length > 0;
}

static void require(scanner *in, bool holds)
{
    in->failed = in->failed || !holds;
}

static int take_number(scanner *in, int digits)
{
    int number = 0;
    for (; digits && at_digit(in); digits--)
        number = 10 * number + (*in->at++ - '0');
    require(in, digits == 0);
    return number;
}

static double take_seconds(scanner *in)
{
    double seconds = take_number(in, 2);
    if (take_one_of(in, ".,")) {
        require(in, at_digit(in));
        double weight = 1;
        while (at_digit(in)) {
            weight /= 10;
            seconds += weight * take_number(in, 1);
        }
    }
    return seconds;
}

static void take_zone(scanner *in, civil_time *time)
{
    if (take_one_of(in, "Zz")) {
        time->offset_sign = 1;
        return;
    }
    time->offset_sign = take_one_of(in, "+") ? 1 : take_minus(in) ? -1 : 0;
    if (time->offset_sign == 0)
        return;
    time->offset_hours = take_number(in, 2);
    if (take_one_of(in, ":") || at_digit(in))
        time->offset_minutes = take_number(in, 2);
}

static bool scan_time(const char *text, civil_time *time)
{
    scanner in = {text, false};
    take_blanks(&in);
    time->year = take_number(&in, 4);
    const bool is_punctuated = take_minus(&in); /* or else like 20260621T234500Z */
    time->month = take_number(&in, 2);
    require(&in, take_minus(&in) == is_punctuated);
    time->day = take_number(&in, 2);
    require(&in, take_one_of(&in, "Tt") || take_blanks(&in));
    time->hour = take_number(&in, 2);
    require(&in, take_one_of(&in, ":") == is_punctuated);
    time->minute = take_number(&in, 2);
    if (is_punctuated ? take_one_of(&in, ":") : at_digit(&in))
        time->second = take_seconds(&in);
    take_blanks(&in);
    take_zone(&in, time);
    take_blanks(&in);
    return !in.failed && !*in.at;
}

/* From 1970-01-01 to the first of a month from 1 to 13, in the Gregorian calendar. */
static int days_until(int year, int month)
{
    /* Years that begin in March have the leap day last, and months in a pattern of five. */
    const int years = month < 3 ? year - 1 : year;
    const int months = (month + 9) % 12;
    const int days = 365 * years + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5;
    return days - 719468;
}

/* What makes a time impossible, or null. */
static const char *flaw_of(const civil_time *time)
{
    if (time->month < 1 || time->month > 12)
        return "the month must be from 01 to 12, and comes before the day";
    if (time->day < 1 ||
        time->day > days_until(time->year, time->month + 1) - days_until(time->year, time->month))
        return "that month has no such day";
    const bool ends_the_day = time->hour == 24 && time->minute == 0 && time->second == 0;
    /* A leap second, numbered 60, is read as the first of the next minute. */
    if (!ends_the_day && (time->hour > 23 || time->minute > 59 || time->second >= 61))
        return "a day has no such time";
    if (time->offset_hours > 23 || time->offset_minutes > 59)
        return "the offset must be from -23:59 to +23:59";
    return NULL;
}

wold_result wold_time_parse(const char *text, wold_log log, double *unix_time_s)
{
    if (!text || !unix_time_s)
        return report_null(&log, text ? "unix_time_s" : "the text");
    civil_time time = {0};
    if (!scan_time(text, &time))
        return report_error(&log, WOLD_DIAGNOSTIC_SYNTAX, NULL,
                            "the time must be ISO 8601 with a date, a time of day and a zone, such "
                            "as 2026-06-21T19:45-04:00 or 2026-06-21T23:45:00Z, not \"%s\"",
                            text);
    if (flaw_of(&time))
        return report_error(&log, WOLD_DIAGNOSTIC_BAD_VALUE, NULL,
                            "the time \"%s\" is impossible: %s", text, flaw_of(&time));
    if (time.offset_sign == 0)
        return report_error(&log, WOLD_DIAGNOSTIC_BAD_VALUE, NULL,
                            "the time \"%s\" has no time zone, so it names no one instant: add Z "
                            "for UTC, or the place's offset from UTC, such as +02:00 or -04:00",
                            text);

    const double days = days_until(time.year, time.month) + time.day - 1;
    const int offset_minutes = time.offset_sign * (60 * time.offset_hours + time.offset_minutes);
    const double seconds =
        60 * (60 * (24 * days + time.hour) + time.minute - offset_minutes) + time.second;
    if (seconds < WOLD_EARLIEST_UNIX_TIME_S || seconds > WOLD_LATEST_UNIX_TIME_S)
        return report_error(&log, WOLD_DIAGNOSTIC_BAD_VALUE, NULL,
                            "the time \"%s\" must be in the years 1000 to 3000", text);
    *unix_time_s = seconds;
    return WOLD_OK;
}

const char *wold_time_format(double unix_time_s, char text[WOLD_TIME_TEXT_SIZE])
{
    const double day_ms = 86400e3;
    const double time_ms =
        round(1000 * fmin(fmax(unix_time_s, WOLD_EARLIEST_UNIX_TIME_S), WOLD_LATEST_UNIX_TIME_S));
    const int days = (int)floor(time_ms / day_ms), ms = (int)(time_ms - days * day_ms);
    int year = 1971 + days / 365, month = 12; /* neither is too early */
    while (days < days_until(year, 1))
        year--;
    while (days < days_until(year, month))
        month--;
    const int length =
        snprintf(text, WOLD_TIME_TEXT_SIZE, "%04d-%02d-%02dT%02d:%02d:%02d", year, month,
                 days - days_until(year, month) + 1, ms / 3600000, ms / 60000 % 60, ms / 1000 % 60);
    char *end = text + length;
    if (ms % 1000 != 0)
        end += snprintf(end, sizeof ".000", ".%03u", (unsigned)ms % 1000);
    memcpy(end, "Z", sizeof "Z");
    return text;
}
