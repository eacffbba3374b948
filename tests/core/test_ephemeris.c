/* The sun, the moon and the reading of times. No device is needed. */
#include "support/io_fixture.h"
#include "support/stage.h"

#include "astro/orbits.h"

#include <stdio.h>

static double time_of(const char *text)
{
    double unix_time_s = NAN;
    assert_ok(wold_time_parse(text, wold_log_stderr(), &unix_time_s));
    return unix_time_s;
}

static wold_ephemeris sky_at(wold_site site)
{
    wold_ephemeris sky = wold_ephemeris_defaults();
    assert_ok(wold_ephemeris_compute(&site, wold_log_stderr(), &sky));
    return sky;
}

static dvec3 direction_of(wold_body body)
{
    const double azimuth = radians(body.azimuth_deg), elevation = radians(body.elevation_deg);
    return (dvec3){cos(elevation) * sin(azimuth), sin(elevation), -cos(elevation) * cos(azimuth)};
}

static double apart_deg(wold_body a, wold_body b)
{
    return 2 * asin(dvec3_length(dvec3_subtract(direction_of(a), direction_of(b))) / 2) * 180 / PI;
}

typedef struct body_errors {
    double direction_deg, distance_share, diameter_share;
} body_errors;

/* `row` is azimuth, elevation, distance and diameter. */
static void compare_body(wold_body body, const double row[4], body_errors *worst)
{
    const double apart = apart_deg(body, (wold_body){row[0], row[1], 0, 0});
    assert_true(body.azimuth_deg >= 0 && body.azimuth_deg < 360 && isfinite(apart));
    worst->direction_deg = fmax(worst->direction_deg, apart);
    worst->distance_share = fmax(worst->distance_share, fabs(body.distance_km / row[2] - 1));
    worst->diameter_share = fmax(worst->diameter_share, fabs(body.diameter_deg / row[3] - 1));
}

static void every_row_of_pyephem_is_matched(void **state)
{
    (void)state;
    enum {
        LATITUDE,
        LONGITUDE,
        HEIGHT,
        SUN = 4,
        MOON = 8,
        FRACTION = 12,
        COLUMN_COUNT
    };
    FILE *file = fopen(outside_path("ephemeris/positions.csv"), "r");
    assert_non_null(file);
    char line[512];
    assert_non_null(fgets(line, sizeof line, file));
    body_errors sun = {0}, moon = {0};
    double fraction = 0;
    int rows = 0;
    for (; fgets(line, sizeof line, file); rows++) {
        char *const end_of_time = line + strcspn(line, ","), *comma = end_of_time;
        double row[COLUMN_COUNT];
        for (int column = 0; column < COLUMN_COUNT; column++)
            row[column] = strtod(comma + 1, &comma);
        *end_of_time = 0;
        const wold_ephemeris sky =
            sky_at((wold_site){row[LATITUDE], row[LONGITUDE], row[HEIGHT], time_of(line)});
        compare_body(sky.sun, row + SUN, &sun);
        compare_body(sky.moon, row + MOON, &moon);
        fraction = fmax(fraction, fabs(sky.moon_illuminated_fraction - row[FRACTION]));
    }
    (void)fclose(file);
    print_message("worst of %d rows: sun %.5f deg, moon %.5f deg, lit fraction %.5f\n", rows,
                  sun.direction_deg, moon.direction_deg, fraction);
    print_message("as shares: sun's distance %.1e and diameter %.1e, moon's %.1e and %.1e\n",
                  sun.distance_share, sun.diameter_share, moon.distance_share, moon.diameter_share);
    assert_int_equal(rows, 400);
    assert_true(sun.direction_deg <= 0.01 && moon.direction_deg <= 0.03 && fraction <= 0.015);
    assert_true(sun.distance_share < 1e-4 && sun.diameter_share < 1e-4);
    /* The data's moon has a radius of 1,740 km, which is 0.15% more than the mean. */
    assert_true(moon.distance_share < 2e-4 && moon.diameter_share < 2e-3);
}

/* Each at the place and time of its greatest eclipse. Parallax alone is worth up to a degree. */
static void the_moon_covers_the_sun_in_known_eclipses(void **state)
{
    (void)state;
    const struct {
        const char *time;
        double latitude_deg, longitude_deg, ratio_of_diameters;
    } eclipses[] = {{"1919-05-29T13:08:34Z", 4.4, -16.7, 1.072},
                    {"1999-08-11T11:03:05Z", 45.07, 24.3, 1.029},
                    {"2017-08-21T18:25:32Z", 36.97, -87.67, 1.031},
                    {"2023-10-14T17:59:29Z", 11.37, -83.1, 0.952},
                    {"2024-04-08T18:17:18Z", 25.29, -104.14, 1.057}};
    for (uint32_t i = 0; i < COUNT_OF(eclipses); i++) {
        const wold_ephemeris sky = sky_at((wold_site){
            eclipses[i].latitude_deg, eclipses[i].longitude_deg, 0, time_of(eclipses[i].time)});
        assert_near(apart_deg(sky.sun, sky.moon), 0, 0.005);
        assert_near(sky.moon.diameter_deg / sky.sun.diameter_deg, eclipses[i].ratio_of_diameters,
                    0.002);
        assert_near(sky.moon_illuminated_fraction, 0, 0.001);
    }
}

static void the_moon_is_full_in_a_lunar_eclipse(void **state)
{
    (void)state;
    const wold_ephemeris sky = sky_at((wold_site){-19, 56, 0, time_of("2018-07-27T20:22Z")});
    assert_near(sky.moon_illuminated_fraction, 1, 1e-4);
    assert_true(sky.moon.elevation_deg > 89 && sky.sun.elevation_deg < -89);
}

/* From the pole the sun's elevation is its declination, less 0.0024 degrees of parallax. */
static void equinoxes_and_solstices_fall_on_their_dates(void **state)
{
    (void)state;
    const char *const times[] = {"2024-03-20T03:06Z", "2024-06-20T20:51Z", "2024-09-22T12:44Z",
                                 "2024-12-21T09:20Z"};
    const double declinations_deg[] = {0, 23.438, 0, -23.438};
    for (uint32_t i = 0; i < COUNT_OF(times); i++)
        assert_near(sky_at((wold_site){90, 0, 0, time_of(times[i])}).sun.elevation_deg,
                    declinations_deg[i] - 0.0024, 0.001);
}

static void sidereal_time_is_local(void **state)
{
    (void)state;
    /* Meeus's example 12.a: 13h 10m 46.1351s at Greenwich. */
    const double time_s = time_of("1987-04-10T00:00Z");
    assert_near(sky_at((wold_site){51, 0, 0, time_s}).sidereal_time_deg, 197.69223, 0.0002);
    assert_near(sky_at((wold_site){-8, 170, 0, time_s}).sidereal_time_deg, 7.69223, 0.0002);
}

/* A wrong coefficient would show as a step where two of the polynomials meet. */
static void delta_t_has_no_step(void **state)
{
    (void)state;
    for (int year = 1000; year <= 3000; year++)
        assert_near(delta_t_s(year + 1e-6), delta_t_s(year - 1e-6), 0.3);
}

static void bad_sites_are_refused(void **state)
{
    (void)state;
    const wold_site sites[] = {{90.1, 0, 0, 0},
                               {NAN, 0, 0, 0},
                               {0, -361, 0, 0},
                               {0, 0, 100001, 0},
                               {0, 0, 0, NAN},
                               {0, 0, 0, WOLD_EARLIEST_UNIX_TIME_S - 1},
                               {0, 0, 0, WOLD_LATEST_UNIX_TIME_S + 1}};
    wold_ephemeris sky = wold_ephemeris_defaults();
    for (uint32_t i = 0; i < COUNT_OF(sites); i++) {
        assert_int_equal(wold_ephemeris_compute(&sites[i], listen_anew(), &sky),
                         WOLD_ERROR_INVALID);
        assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "must be");
    }
    const wold_site good = {0};
    const wold_log quiet = {0};
    assert_int_equal(wold_ephemeris_compute(NULL, quiet, &sky), WOLD_ERROR_INVALID);
    assert_int_equal(wold_ephemeris_compute(&good, quiet, NULL), WOLD_ERROR_INVALID);
    sky.struct_size = 0;
    assert_int_equal(wold_ephemeris_compute(&good, quiet, &sky), WOLD_ERROR_INVALID);
    assert_true(sky.sun.distance_km == 0);
}

static void a_shorter_struct_is_not_overrun(void **state)
{
    (void)state;
    wold_ephemeris sky = wold_ephemeris_defaults();
    sky.struct_size = offsetof(wold_ephemeris, moon);
    assert_ok(wold_ephemeris_compute(&(wold_site){0}, wold_log_stderr(), &sky));
    assert_int_equal(sky.struct_size, offsetof(wold_ephemeris, moon));
    assert_true(sky.sun.distance_km > 1e8 && sky.moon.distance_km == 0);
}

static void one_instant_has_many_spellings(void **state)
{
    (void)state;
    const char *const spellings[] = {
        "2026-06-21T15:00:00Z",     "2026-06-21 15:00Z",         "2026-06-21t15:00:00.000z",
        " \t2026-06-21T15:00Z\r\n", "2026-06-21T11:00:00-04:00", "2026-06-21T11:00-0400",
        "2026-06-21T11:00-04",      "2026-06-21 11:00:00 -0400", "2026-06-21T11:00−04:00",
        "2026-06-21T20:45+05:45",   "2026-06-21T11:30-03:30",    "2026-06-22T05:00+14",
        "2026-06-21T24:00+09",      "2026-06-21T14:59:60Z",      "20260621T150000Z",
        "20260621T1700+02"};
    for (uint32_t i = 0; i < COUNT_OF(spellings); i++)
        assert_near(time_of(spellings[i]), 1782054000, 0);
    assert_near(time_of("1970-01-01T00:00:01.25Z"), 1.25, 1e-12);
    assert_near(time_of("1969-12-31T23:59:59,5Z"), -0.5, 1e-12);
}

/* Whichever dates are accepted must follow each other, a day apart, from one end to the other. */
static void the_calendar_has_every_day_once(void **state)
{
    (void)state;
    double next_s = WOLD_EARLIEST_UNIX_TIME_S;
    for (int i = 0; i < 2001 * 12 * 31; i++) {
        char text[64];
        (void)snprintf(text, sizeof text, "%d-%02d-%02dT00:00Z", 1000 + i / 372, 1 + i / 31 % 12,
                       1 + i % 31);
        double time_s = 0;
        if (wold_time_parse(text, (wold_log){0}, &time_s) == WOLD_OK) {
            assert_near(time_s, next_s, 0);
            char written[WOLD_TIME_TEXT_SIZE];
            assert_memory_equal(wold_time_format(time_s + 86399, written), text, 11);
            next_s += 86400;
        }
    }
    assert_near(next_s, WOLD_LATEST_UNIX_TIME_S, 0);
}

static void times_are_written_in_utc(void **state)
{
    (void)state;
    const char *const cases[][2] = {{"2026-06-21T19:45-04:00", "2026-06-21T23:45:00Z"},
                                    {"1900-02-28T23:59:59.25Z", "1900-02-28T23:59:59.250Z"},
                                    {"1969-12-31T23:59:59.999Z", "1969-12-31T23:59:59.999Z"},
                                    {"2000-02-28T23:59:59.9996Z", "2000-02-29T00:00:00Z"}};
    char text[WOLD_TIME_TEXT_SIZE];
    for (uint32_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(wold_time_format(time_of(cases[i][0]), text), cases[i][1]);
    assert_string_equal(wold_time_format(-1e300, text), "1000-01-01T00:00:00Z");
    assert_string_equal(wold_time_format(INFINITY, text), "3001-01-01T00:00:00Z");
}

static void bad_times_are_refused_saying_why(void **state)
{
    (void)state;
    const char *const cases[][2] = {{"2026-06-21T15:00:00", "no time zone"},
                                    {"2026-06-21 15:00 ", "add Z"},
                                    {"2026-02-29T12:00Z", "no such day"},
                                    {"2100-02-29T12:00Z", "no such day"},
                                    {"2026-04-31T12:00Z", "no such day"},
                                    {"2026-04-00T12:00Z", "no such day"},
                                    {"2026-21-06T12:00Z", "month"},
                                    {"2026-06-21T24:01Z", "no such time"},
                                    {"2026-06-21T12:60Z", "no such time"},
                                    {"2026-06-21T12:00:61Z", "no such time"},
                                    {"2026-06-21T12:00+24", "offset"},
                                    {"2026-06-21T12:00+01:60", "offset"},
                                    {"0999-12-31T23:59Z", "1000 to 3000"},
                                    {"3001-01-01T00:01Z", "1000 to 3000"},
                                    {"", "ISO 8601"},
                                    {"2026-06-21", "time of day"},
                                    {"06/21/2026 12:00Z", "ISO 8601"},
                                    {"2026-06-21T12:00 EST", "ISO 8601"},
                                    {"2026-06-21T12:00Z+01", "ISO 8601"},
                                    {"2026-06-21T12:00:00.Z", "ISO 8601"},
                                    {"2026-06-21T12:00+530", "ISO 8601"}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        double time_s = 7;
        assert_int_equal(wold_time_parse(cases[i][0], listen_anew(), &time_s), WOLD_ERROR_INVALID);
        if (heard.errors != 1 || time_s != 7 || !strstr(heard.message, cases[i][1]))
            fail_msg("\"%s\" gave: %s", cases[i][0], heard.message);
    }
    assert_int_equal(wold_time_parse(NULL, (wold_log){0}, &(double){0}), WOLD_ERROR_INVALID);
    assert_int_equal(wold_time_parse("2026-06-21T15:00Z", (wold_log){0}, NULL), WOLD_ERROR_INVALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_of_pyephem_is_matched),
        cmocka_unit_test(the_moon_covers_the_sun_in_known_eclipses),
        cmocka_unit_test(the_moon_is_full_in_a_lunar_eclipse),
        cmocka_unit_test(equinoxes_and_solstices_fall_on_their_dates),
        cmocka_unit_test(sidereal_time_is_local),
        cmocka_unit_test(delta_t_has_no_step),
        cmocka_unit_test(bad_sites_are_refused),
        cmocka_unit_test(a_shorter_struct_is_not_overrun),
        cmocka_unit_test(one_instant_has_many_spellings),
        cmocka_unit_test(the_calendar_has_every_day_once),
        cmocka_unit_test(times_are_written_in_utc),
        cmocka_unit_test(bad_times_are_refused_saying_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
