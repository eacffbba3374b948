#include "features/tonemap/lut.h"

#include "base/maths.h"
#include "gpu/upload.h"

typedef struct part {
    const char *name;
    const float *entries, *min, *max;
    uint32_t size, largest_size, dimensions;
} part;

static size_t entry_count(const part *p)
{
    return p->dimensions == 1 ? p->size : (size_t)p->size * p->size * p->size;
}

static wold_result read_part(const wold_log *log, const part *p, LutPart *read)
{
    if (p->size == 0)
        return WOLD_OK;
    if (p->size > p->largest_size)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, "LUT",
                            "the size of its %s is %u, and the limit is %u", p->name, p->size,
                            p->largest_size);
    if (!p->entries)
        return report_null(log, "one of the LUT's arrays");
    checker check = {log, "LUT", WOLD_OK};
    check_range(&check, "a size", p->size, 2, p->largest_size);
    check_floats(&check, "a min", p->min, 3, -HUGE_VALUE, HUGE_VALUE);
    check_floats(&check, "a max", p->max, 3, -HUGE_VALUE, HUGE_VALUE);
    float scale[3];
    for (size_t i = 0; i < 3; i++) {
        check_that(&check, p->max[i] > p->min[i], "each max must be above its min");
        scale[i] = (float)(p->size - 1) / fmaxf(p->max[i] - p->min[i], 1e-15F);
    }
    check_floats(&check, p->name, p->entries, 3 * entry_count(p), -HUGE_VALUE, HUGE_VALUE);
    *read = (LutPart){p->size, {p->min[0], p->min[1], p->min[2]}, {scale[0], scale[1], scale[2]}};
    return check.result;
}

static wold_result upload(gpu_device *gpu, const part *curves, const part *cube,
                          gpu_buffer *entries)
{
    const size_t curve_bytes = entry_count(curves) * sizeof(vec3);
    const size_t cube_bytes = entry_count(cube) * sizeof(vec3);
    if (curve_bytes + cube_bytes == 0)
        return WOLD_OK;
    TRY(gpu_buffer_create(gpu, GPU_MEMORY_DEVICE, curve_bytes + cube_bytes, entries));
    TRY(gpu_upload_buffer(gpu, entries, 0, curves->entries, curve_bytes));
    return gpu_upload_buffer(gpu, entries, curve_bytes, cube->entries, cube_bytes);
}

wold_result lut_set(lut *table, wold_renderer *renderer, const wold_lut_desc *given)
{
    wold_lut_desc desc = wold_lut_defaults();
    TRY(desc_overlay(&renderer->log, &desc, sizeof desc, given));
    const part curves = {"curves",       desc.curves,     desc.curve_min,
                         desc.curve_max, desc.curve_size, WOLD_MAX_LUT_CURVE_SIZE,
                         .dimensions = 1};
    const part cube = {"cube",         desc.cube,      desc.cube_min,
                       desc.cube_max,  desc.cube_size, WOLD_MAX_LUT_CUBE_SIZE,
                       .dimensions = 3};
    lut made = {0};
    TRY(read_part(&renderer->log, &curves, &made.curves));
    TRY(read_part(&renderer->log, &cube, &made.cube));
    const wold_result result = upload(&renderer->gpu, &curves, &cube, &made.entries);
    lut_free(result == WOLD_OK ? table : &made, renderer);
    if (result == WOLD_OK)
        *table = made;
    return result;
}

void lut_free(lut *table, wold_renderer *renderer)
{
    gpu_buffer_release(&renderer->gpu, &table->entries);
    *table = (lut){0};
}
