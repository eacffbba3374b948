/* Finds each id's pixels, in time that is linear in the pixels. */
#include "io/labels/labels.h"

#define FIRST_SLOT_BITS 8
#define DIGIT_BITS 8
#define DIGITS (1U << DIGIT_BITS)

/* Open addressing, at most half full. A slot with the id 0 is free. */
typedef struct sighting_table {
    sighting *slots;
    uint32_t slot_bits;
    size_t count;
} sighting_table;

static size_t slot_count(const sighting_table *table)
{
    return (size_t)1 << table->slot_bits;
}

static sighting *slot_for(const sighting_table *table, uint32_t id)
{
    size_t at = (size_t)((id * UINT64_C(0x9E3779B97F4A7C15)) >> (64 - table->slot_bits));
    while (table->slots[at].id != 0 && table->slots[at].id != id)
        at = (at + 1) & (slot_count(table) - 1);
    return &table->slots[at];
}

static bool grow(sighting_table *table)
{
    sighting_table grown = {.slot_bits = table->slots ? table->slot_bits + 1 : FIRST_SLOT_BITS,
                            .count = table->count};
    grown.slots = calloc(slot_count(&grown), sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; table->slots && i < slot_count(table); i++)
        if (table->slots[i].id != 0)
            *slot_for(&grown, table->slots[i].id) = table->slots[i];
    free(table->slots);
    *table = grown;
    return true;
}

/* Rows come top first. */
static bool add_run(sighting_table *table, const sighting *run)
{
    sighting *seen = slot_for(table, run->id);
    if (seen->id == 0) {
        *seen = *run;
        return 2 * ++table->count <= slot_count(table) || grow(table);
    }
    seen->pixel_count += run->pixel_count;
    seen->left = run->left < seen->left ? run->left : seen->left;
    seen->right = run->right > seen->right ? run->right : seen->right;
    seen->bottom = run->bottom;
    return true;
}

static bool add_row(sighting_table *table, const uint32_t *ids, uint32_t width, uint32_t row)
{
    for (uint32_t start = 0, end = 0; start < width; start = end) {
        while (end < width && ids[end] == ids[start])
            end++;
        const sighting run = {ids[start], end - start, start, row, end - 1, row};
        if (run.id != 0 && !add_run(table, &run))
            return false;
    }
    return true;
}

/* One pass of a radix sort. */
static void sort_by_digit(const sighting *from, size_t count, uint32_t shift, sighting *to)
{
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i].id >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[(from[i].id >> shift) % DIGITS]++] = from[i];
}

/* It spoils the table. */
static bool list_in_order(sighting_table *table, io_list *sightings)
{
    sighting *listed = io_list_add(sightings, table->count, sizeof *listed);
    if (!listed)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < slot_count(table); i++)
        if (table->slots[i].id != 0)
            listed[count++] = table->slots[i];
    for (uint32_t shift = 0; shift < 32; shift += 2 * DIGIT_BITS) {
        sort_by_digit(listed, count, shift, table->slots);
        sort_by_digit(table->slots, count, shift + DIGIT_BITS, listed);
    }
    return true;
}

bool find_sightings(const wold_image *ids, io_list *sightings)
{
    sighting_table table = {0};
    bool has_memory = grow(&table);
    for (uint32_t row = 0; has_memory && row < ids->height; row++)
        has_memory = add_row(&table, (const uint32_t *)ids->pixels + (size_t)row * ids->width,
                             ids->width, row);
    has_memory = has_memory && list_in_order(&table, sightings);
    free(table.slots);
    return has_memory;
}
