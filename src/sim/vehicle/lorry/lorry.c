/* Fits the lorry to a vehicle, and uploads it. */
#include "sim/vehicle/lorry/lorry.h"

#include <stdlib.h>

#include "base/report.h"

#define SHORTEST_M 5.8 /* of the drawing: a hull beyond these squeezes or stretches it */
#define LONGEST_M 12
#define SPARE_ROOM_M 0.46

static dvec3 scale_of(const wold_vehicle_desc *spec)
{
    const double length_m = spec->hull_max_m[2] - spec->hull_min_m[2];
    const double y = spec->hull_max_m[1] / LORRY_HEIGHT_M;
    return xyz((spec->hull_max_m[0] - spec->hull_min_m[0]) / (2 * LORRY_HALF_WIDTH_M), y,
               clamp_double(y, length_m / LONGEST_M, length_m / SHORTEST_M));
}

static lorry_layout lay_out(const wold_vehicle_body_desc *desc, dvec3 scale)
{
    const wold_vehicle_desc *spec = desc->vehicle;
    lorry_layout layout = {.nose_m = spec->hull_min_m[2] / scale.z,
                           .tail_m = spec->hull_max_m[2] / scale.z,
                           .axle_count = spec->axle_count,
                           .wheel_reach_m = spec->wheel_radius_m / scale.z,
                           .paint = dvec3_of_floats(desc->paint)};
    for (uint32_t i = 0; i < spec->axle_count; i++)
        layout.axles_m[i] = spec->axles[i].z_m / scale.z;
    layout.has_spare =
        layout.tail_m - layout.nose_m > 6.8 && spec->wheel_width_m / scale.z < SPARE_ROOM_M;
    layout.bed_m =
        layout.nose_m + LORRY_CAB_END_M + (layout.has_spare ? SPARE_ROOM_M + 0.04 : 0.18);
    return layout;
}

static wold_result upload(lorry *made, const wold_log *log, const shop_batch *batch,
                          wold_mesh *mesh)
{
    const size_t count = batch->vertices.count;
    if (batch->indices.count == 0)
        return WOLD_OK;
    float *positions_m = malloc(count * 12 * sizeof(float));
    if (!positions_m)
        return report_no_memory(log);
    float *normals = positions_m + 3 * count, *colors = normals + 3 * count,
          *uv = colors + 4 * count;
    for (size_t i = 0; i < count; i++) {
        const shop_vertex *vertex = array_at(&batch->vertices, (uint32_t)i);
        const dvec3 color = vertex->color;
        dvec3_store(vertex->position_m, positions_m + 3 * i);
        dvec3_store(vertex->normal, normals + 3 * i);
        dvec3_store(xyz(fmin(color.x, 1), fmin(color.y, 1), fmin(color.z, 1)), colors + 4 * i);
        colors[4 * i + 3] = 1;
        uv[2 * i] = (float)vertex->uv[0];
        uv[2 * i + 1] = (float)vertex->uv[1];
    }
    wold_mesh_desc desc = wold_mesh_defaults();
    desc.label = "lorry";
    desc.positions_m = positions_m;
    desc.normals = normals;
    desc.colors = colors;
    desc.uv0 = uv;
    desc.indices = batch->indices.items;
    desc.vertex_count = batch->vertices.count;
    desc.index_count = batch->indices.count;
    const wold_result result = wold_mesh_create(made->renderer, &desc, mesh);
    free(positions_m);
    return result;
}

static wold_result create_meshes(lorry *made, const wold_vehicle_body_desc *desc,
                                 const lorry_layout *layout, dvec3 scale)
{
    shop s;
    shop_open(&s);
    s.scale = scale;
    lorry_add_front(&s, layout);
    lorry_add_cab(&s, layout);
    lorry_add_chassis(&s, layout);
    lorry_add_bed(&s, layout, desc->cargo);
    lorry_add_wheel(&s, desc->vehicle, layout->paint);
    lorry_add_axle(&s, desc->vehicle);
    shop_shade(&s, FINISH_PAINT, FINISH_CANVAS, 0.4 * scale.y);
    shop_shade(&s, FINISH_TYRE, FINISH_TYRE, 0.2 * desc->vehicle->wheel_radius_m);
    wold_result result = s.out_of_memory ? report_no_memory(&desc->log) : WOLD_OK;
    for (int i = 0; i < FINISH_COUNT && result == WOLD_OK; i++)
        result = upload(made, &desc->log, &s.batches[i], &made->meshes[i]);
    shop_close(&s);
    return result;
}

static wold_transform *add_part(lorry *made, finish which, wold_mount mount, uint32_t index)
{
    wold_body_part *part = &made->parts[made->part_count++];
    *part = (wold_body_part){wold_transform_identity(), made->meshes[which], made->materials[which],
                             mount, index};
    return &part->transform;
}

static void list_parts(lorry *made, const wold_vehicle_desc *spec, const lorry_layout *layout,
                       dvec3 scale)
{
    const double middle_m = (spec->hull_min_m[0] + spec->hull_max_m[0]) / 2;
    for (uint32_t i = 0; i < FINISH_TYRE; i++)
        if (made->meshes[i].generation != 0)
            add_part(made, (finish)i, WOLD_MOUNT_CHASSIS, 0)->position_m[0] = middle_m;
    for (uint32_t i = 0; i < 2 * spec->axle_count;
         i++) /* mirrored, so its chevrons point the same way */
        add_part(made, FINISH_TYRE, WOLD_MOUNT_WHEEL, i)->basis[0] = i % 2 ? 1 : -1;
    for (uint32_t i = 0; i < spec->axle_count; i++)
        add_part(made, FINISH_AXLE, WOLD_MOUNT_AXLE, i)->basis[0] =
            spec->axles[i].track_m / spec->axles[0].track_m;
    if (layout->has_spare) {
        const double at_m[3] = {middle_m + 0.52 * scale.x, 1.08 * scale.y + spec->wheel_radius_m,
                                (layout->bed_m - SPARE_ROOM_M / 2 - 0.02) * scale.z};
        *add_part(made, FINISH_TYRE, WOLD_MOUNT_CHASSIS, 0) =
            wold_transform_make(at_m, (const float[]){0, 90, 0}, NULL);
    }
}

wold_result lorry_create(lorry *made, wold_renderer *renderer, const wold_vehicle_body_desc *desc)
{
    const dvec3 scale = scale_of(desc->vehicle);
    const lorry_layout layout = lay_out(desc, scale);
    const dvec3 lamp_m = lorry_headlamp_m(&layout);
    *made =
        (lorry){.renderer = renderer,
                .headlamp_m = {lamp_m.x * scale.x, lamp_m.y * scale.y, (lamp_m.z - 0.1) * scale.z}};
    TRY(lorry_create_materials(made, &desc->log));
    TRY(create_meshes(made, desc, &layout, scale));
    list_parts(made, desc->vehicle, &layout, scale);
    return WOLD_OK;
}

void lorry_destroy(lorry *made)
{
    for (int i = 0; i < FINISH_COUNT; i++) {
        if (made->meshes[i].generation != 0)
            wold_mesh_destroy(made->renderer, made->meshes[i]);
        if (made->materials[i].generation != 0)
            wold_material_destroy(made->renderer, made->materials[i]);
    }
    for (int i = 0; i < WEAR_COUNT; i++)
        if (made->textures[i].generation != 0)
            wold_texture_destroy(made->renderer, made->textures[i]);
}
