/* An array that the host edits and shaders read. Only the rows that changed are uploaded. */
#ifndef WOLD_GPU_TABLE_H
#define WOLD_GPU_TABLE_H

#include "base/array.h"
#include "gpu/memory.h"

typedef struct gpu_table {
    array rows;
    array changed;                       /* a bit for each row, in words of 32 */
    uint32_t first_changed, end_changed; /* the span of words worth looking at */
    gpu_buffer buffer;
} gpu_table;

#define GPU_TABLE_OF(type) ((gpu_table){.rows = ARRAY_OF(type), .changed = ARRAY_OF(uint32_t)})

/* Makes sure that there are `count` rows. False when out of memory. */
bool gpu_table_reserve(gpu_table *table, uint32_t count);

/* The row, for writing. */
void *gpu_table_edit(gpu_table *table, uint32_t row);

/* Likewise for at least one row. */
void *gpu_table_edit_rows(gpu_table *table, uint32_t first, uint32_t count);

/* Copies rows, which may overlap where they go. */
void gpu_table_move(gpu_table *table, uint32_t from, uint32_t to, uint32_t count);

static inline const void *gpu_table_at(const gpu_table *table, uint32_t row)
{
    return array_at(&table->rows, row);
}

/* Afterwards `buffer` is up to date, and may have a new address. */
wold_result gpu_table_upload(gpu_device *gpu, gpu_table *table);
void gpu_table_free(gpu_device *gpu, gpu_table *table);

#endif
