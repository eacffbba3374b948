#include "sim/spoil/sieve.h"

#include <string.h>

static uint32_t line_at(double place_m)
{
    return (uint32_t)((uint64_t)(int64_t)floor(place_m) % SIEVE_LINES);
}

void sieve_clear(sieve *s, uint32_t box_count)
{
    s->words = divide_up(box_count, 32);
    memset(s->columns, 0, s->words * sizeof *s->columns);
    memset(s->rows, 0, s->words * sizeof *s->rows);
}

static void set_lines(uint32_t lines[SIEVE_LINES], uint32_t bit, double center_m, double reach_m)
{
    const uint32_t first = line_at(center_m - reach_m);
    const double span = floor(center_m + reach_m) - floor(center_m - reach_m) + 1;
    const uint32_t count = (uint32_t)fmin(span, SIEVE_LINES);
    for (uint32_t i = 0; i < count; i++)
        lines[(first + i) % SIEVE_LINES] |= bit;
}

void sieve_add(sieve *s, uint32_t box, dvec3 center_m, dvec3 reach_m)
{
    set_lines(s->columns[box / 32], 1U << box % 32, center_m.x, reach_m.x);
    set_lines(s->rows[box / 32], 1U << box % 32, center_m.z, reach_m.z);
}

uint32_t sieve_next(const sieve *s, dvec3 point_m, uint32_t from)
{
    const uint32_t column = line_at(point_m.x);
    const uint32_t row = line_at(point_m.z);
    for (uint32_t word = from / 32; word < s->words; word++) {
        uint32_t bits = s->columns[word][column] & s->rows[word][row];
        if (word == from / 32)
            bits &= ~0U << from % 32;
        if (bits)
            return 32 * word + floor_log2(bits & (0U - bits));
    }
    return SIEVE_BOXES;
}
