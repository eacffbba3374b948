#include "gpu/table.h"

#include "base/maths.h"
#include "gpu/upload.h"

/* Changes this close together go in one copy, which costs less than a second command. */
enum {
    JOINED_GAP_BYTES = 256
};

bool gpu_table_reserve(gpu_table *table, uint32_t count)
{
    return count <= table->rows.count || (array_resize(&table->changed, divide_up(count, 32)) &&
                                          array_resize(&table->rows, count));
}

void *gpu_table_edit(gpu_table *table, uint32_t row)
{
    const uint32_t word = row / 32;
    *(uint32_t *)array_at(&table->changed, word) |= 1U << row % 32;
    table->first_changed = table->end_changed ? min_u32(table->first_changed, word) : word;
    table->end_changed = max_u32(table->end_changed, word + 1);
    return array_at(&table->rows, row);
}

void *gpu_table_edit_rows(gpu_table *table, uint32_t first, uint32_t count)
{
    const uint32_t last = first + count - 1;
    uint32_t *changed = table->changed.items;
    for (uint32_t word = first / 32; word <= last / 32; word++)
        changed[word] |= (word == first / 32 ? UINT32_MAX << first % 32 : UINT32_MAX) &
                         (word == last / 32 ? UINT32_MAX >> (31 - last % 32) : UINT32_MAX);
    gpu_table_edit(table, last);
    return gpu_table_edit(table, first);
}

void gpu_table_move(gpu_table *table, uint32_t from, uint32_t to, uint32_t count)
{
    if (count && from != to)
        memmove(gpu_table_edit_rows(table, to, count), gpu_table_at(table, from),
                count * table->rows.item_bytes);
}

static wold_result upload_rows(gpu_device *gpu, const gpu_table *table, uint32_t first,
                               uint32_t end)
{
    const size_t row_bytes = table->rows.item_bytes;
    return gpu_upload_buffer(gpu, &table->buffer, first * row_bytes, gpu_table_at(table, first),
                             (end - first) * row_bytes);
}

wold_result gpu_table_upload(gpu_device *gpu, gpu_table *table)
{
    if (!table->end_changed)
        return WOLD_OK;
    const size_t row_bytes = table->rows.item_bytes;
    if (table->rows.count * row_bytes > table->buffer.size_bytes)
        TRY(gpu_grow_buffer(gpu, &table->buffer, table->rows.capacity * row_bytes));

    uint32_t *changed = table->changed.items;
    uint32_t run_first = 0;
    uint32_t run_end = 0;
    for (uint32_t word = table->first_changed; word < table->end_changed; word++) {
        uint32_t row = word * 32;
        for (uint32_t bits = changed[word]; bits; bits >>= 1, row++) {
            if (!(bits & 1))
                continue;
            if (!run_end || (row - run_end) * row_bytes > JOINED_GAP_BYTES) {
                TRY(upload_rows(gpu, table, run_first, run_end));
                run_first = row;
            }
            run_end = row + 1;
        }
    }
    TRY(upload_rows(gpu, table, run_first, run_end));
    memset(changed + table->first_changed, 0,
           (table->end_changed - table->first_changed) * sizeof *changed);
    table->first_changed = table->end_changed = 0;
    return WOLD_OK;
}

void gpu_table_free(gpu_device *gpu, gpu_table *table)
{
    array_free(&table->rows);
    array_free(&table->changed);
    gpu_buffer_release(gpu, &table->buffer);
}
