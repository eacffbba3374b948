/* Where the sun and the moon are, for a place and a time. No device is needed. */
#ifndef WOLD_EPHEMERIS_H
#define WOLD_EPHEMERIS_H

#include <wold/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Years 1000 to 3000. */
#define WOLD_EARLIEST_UNIX_TIME_S (-30610224000.0)
#define WOLD_LATEST_UNIX_TIME_S 32535216000.0

typedef struct wold_site {
    double latitude_deg;  /* geodetic, -90 to 90 */
    double longitude_deg; /* east is positive, -360 to 360 */
    double altitude_m;    /* above sea level, -1,000 to 100,000 */
    double unix_time_s;   /* since 1970-01-01T00:00:00Z, without leap seconds */
} wold_site;

/* The body's centre as seen from the site, without refraction. */
typedef struct wold_body {
    double azimuth_deg; /* from north through east, 0 to 360 */
    double elevation_deg;
    double diameter_deg;
    double distance_km;
} wold_body;

typedef struct wold_ephemeris {
    size_t struct_size;
    wold_body sun, moon;
    double moon_illuminated_fraction;
    double sidereal_time_deg; /* local: the right ascension that is on the meridian */
} wold_ephemeris;

static inline wold_ephemeris wold_ephemeris_defaults(void)
{
    wold_ephemeris ephemeris;
    memset(&ephemeris, 0, sizeof ephemeris);
    ephemeris.struct_size = sizeof ephemeris;
    return ephemeris;
}

/* Fills `ephemeris`, from wold_ephemeris_defaults(). */
WOLD_API wold_result wold_ephemeris_compute(const wold_site *site, wold_log log,
                                            wold_ephemeris *ephemeris);

/* Reads an ISO 8601 date and time, such as "2026-06-21T19:45:00-04:00" or "2026-06-21 23:45Z". One
 * without `Z` or an offset is refused, since it names no instant. */
WOLD_API wold_result wold_time_parse(const char *text, wold_log log, double *unix_time_s);

#define WOLD_TIME_TEXT_SIZE 32

/* Writes an instant in UTC, such as "2026-06-21T23:45:00Z", with milliseconds if it has any. One
 * outside the years 1000 to 3000 becomes the nearest within them. Returns `text`. */
WOLD_API const char *wold_time_format(double unix_time_s, char text[WOLD_TIME_TEXT_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
