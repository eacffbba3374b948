/* Carries out the plans: reads indices and vertices, and turns strips, fans and loops into lists.
 */
#include "io/gltf/primitive.h"

#include <math.h>
#include <stdlib.h>

#include "io/gltf/buffers.h"
#include "io/gltf/draco.h"

#define DRACO "KHR_draco_mesh_compression"

static void open_draco(gltf_primitive *primitive, const gltf_value *extension)
{
    gltf_loader *loader = primitive->loader;
    gltf_require(extension, "bufferView");
    const uint32_t view = gltf_index(extension, "bufferView", "bufferViews");
    if (gltf_topology(primitive->plan->mode) != WOLD_TRIANGLES)
        gltf_fail(extension, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT, "is read for triangles alone");
    const uint8_t *data = gltf_view_data(loader, view);
    if (!data)
        return;
    char problem[GLTF_DRACO_PROBLEM_BYTES];
    primitive->draco = gltf_draco_decode(
        data, (size_t)loader->views[view].range.size,
        gltf_shape_count(primitive->plan->mode, primitive->plan->element_count), problem);
    if (primitive->draco)
        primitive->file_vertex_count = gltf_draco_vertex_count(primitive->draco);
    else
        gltf_fail(extension, WOLD_DIAGNOSTIC_FILE_MALFORMED, "cannot be decoded: %s", problem);
}

/* False if the attribute is absent, or after an error. */
static bool open_attribute(const gltf_primitive *primitive, const gltf_value *set, const char *name,
                           uint32_t least_width, uint32_t width, gltf_accessor *accessor)
{
    const gltf_value draco = gltf_extension(&primitive->item, DRACO);
    const gltf_value ids = gltf_object(&draco, "attributes");
    const gltf_value id = gltf_member(&ids, name);
    if (set != &primitive->attributes || !id.json) {
        const gltf_accessor *plain =
            gltf_open_accessor(set, name, least_width, width, primitive->file_vertex_count);
        if (plain)
            *accessor = *plain;
        return plain != NULL;
    }
    const uint32_t index = gltf_index(set, name, "accessors");
    if (index == GLTF_NONE)
        return false;
    gltf_draco_values values;
    if (!gltf_draco_attribute(primitive->draco, gltf_whole(&ids, name, 0), &values) ||
        values.width < least_width || values.width > width) {
        gltf_fail(&id, WOLD_DIAGNOSTIC_FILE_MALFORMED, "names no Draco attribute of %u components",
                  width);
        return false;
    }
    *accessor = (gltf_accessor){.count = primitive->file_vertex_count,
                                .width = values.width,
                                .normalized = primitive->loader->accessors[index].normalized,
                                .dense = {.component = (gltf_component)values.component,
                                          .stride = values.stride,
                                          .data = values.data}};
    return true;
}

float *gltf_read_attribute(const gltf_primitive *primitive, const gltf_value *set, const char *name,
                           uint32_t least_width, uint32_t width, float padding)
{
    gltf_accessor accessor;
    if (!gltf_ok(primitive->loader) ||
        !open_attribute(primitive, set, name, least_width, width, &accessor))
        return NULL;
    /* Integer colours have no other meaning, though some exporters forget to say so. */
    accessor.normalized |= strcmp(name, "COLOR_0") == 0;
    const uint32_t count = primitive->geometry->vertex_count;
    float *values = gltf_allocate(primitive->loader, count, width * sizeof(float));
    for (uint32_t i = 0; values && i < count; i++) {
        float *vertex = values + (size_t)i * width;
        vertex[width - 1] = padding;
        if (!gltf_read_floats(&accessor, primitive->file_vertices[i], accessor.width, vertex)) {
            const gltf_value attribute = gltf_member(set, name);
            gltf_fail(&attribute, WOLD_DIAGNOSTIC_BAD_VALUE, "is NaN or infinite at vertex %u",
                      primitive->file_vertices[i]);
            free(values);
            return NULL;
        }
    }
    return values;
}

/* Which of `count` elements is one corner of a shape. */
static uint32_t element_at(gltf_mode mode, uint32_t count, uint32_t shape, uint32_t corner)
{
    switch (mode) {
    case GLTF_LINES:
        return 2 * shape + corner;
    case GLTF_TRIANGLES:
        return 3 * shape + corner;
    case GLTF_LINE_LOOP:
        return (shape + corner) % count;
    case GLTF_TRIANGLE_STRIP: /* every other triangle is turned, to keep the winding */
        return shape + (shape % 2 == 1 && corner > 0 ? 3 - corner : corner);
    case GLTF_TRIANGLE_FAN:
        return corner == 2 ? 0 : shape + corner + 1;
    default:
        return shape + corner;
    }
}

static void read_plain_indices(gltf_primitive *primitive)
{
    gltf_geometry *geometry = primitive->geometry;
    const gltf_plan *plan = primitive->plan;
    const gltf_accessor *positions =
        gltf_open_accessor(&primitive->attributes, "POSITION", 3, 3, 0);
    const gltf_accessor *indices = gltf_open_accessor(&primitive->item, "indices", 1, 1, 0);
    if (indices && !gltf_is_unsigned(indices->dense.component))
        gltf_fail(&primitive->item, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                  "has indices that are not unsigned integers");
    const uint32_t corners = gltf_corners(geometry->topology);
    const uint32_t shapes = gltf_shape_count(plan->mode, plan->element_count);
    geometry->indices = gltf_allocate(primitive->loader, shapes, corners * sizeof(uint32_t));
    if (!geometry->indices)
        return;
    primitive->file_vertex_count = positions->count;
    for (uint32_t shape = 0; shape < shapes; shape++)
        for (uint32_t corner = 0; corner < corners; corner++) {
            const uint32_t element = element_at(plan->mode, plan->element_count, shape, corner);
            geometry->indices[geometry->index_count++] =
                indices ? gltf_read_index(indices, element) : element;
        }
}

static void read_indices(gltf_primitive *primitive)
{
    const gltf_value draco = gltf_extension(&primitive->item, DRACO);
    if (!draco.json) {
        read_plain_indices(primitive);
        return;
    }
    open_draco(primitive, &draco);
    if (!primitive->draco)
        return;
    gltf_geometry *geometry = primitive->geometry;
    geometry->index_count = 3 * gltf_draco_triangle_count(primitive->draco);
    geometry->indices = gltf_allocate(primitive->loader, geometry->index_count, sizeof(uint32_t));
    if (geometry->indices)
        gltf_draco_copy_indices(primitive->draco, geometry->indices);
}

static uint32_t *borrow_vertex_map(gltf_loader *loader, uint32_t size)
{
    if (!loader->vertex_map || loader->vertex_map_size < size) {
        free(loader->vertex_map);
        loader->vertex_map = gltf_allocate(loader, size, sizeof(uint32_t));
        loader->vertex_map_size = size;
    }
    return loader->vertex_map;
}

/* Renumbers the vertices in the order of their first use. */
static void choose_vertices(gltf_primitive *primitive)
{
    gltf_geometry *geometry = primitive->geometry;
    const uint32_t available = primitive->file_vertex_count;
    const uint32_t most = available < geometry->index_count ? available : geometry->index_count;
    uint32_t *number_plus_one = borrow_vertex_map(primitive->loader, available);
    primitive->file_vertices = gltf_allocate(primitive->loader, most, sizeof(uint32_t));
    if (!primitive->file_vertices)
        return;
    for (uint32_t i = 0; i < geometry->index_count; i++) {
        const uint32_t vertex = geometry->indices[i];
        if (vertex >= available) {
            gltf_fail(&primitive->item, WOLD_DIAGNOSTIC_BAD_INDEX,
                      "has the index %u, but only %u vertices", vertex, available);
            break;
        }
        if (number_plus_one[vertex] == 0) {
            primitive->file_vertices[geometry->vertex_count] = vertex;
            number_plus_one[vertex] = ++geometry->vertex_count;
        }
        geometry->indices[i] = number_plus_one[vertex] - 1;
    }
    for (uint32_t i = 0; i < geometry->vertex_count; i++)
        number_plus_one[primitive->file_vertices[i]] = 0;
}

void gltf_stream_attribute(const gltf_primitive *primitive, int stream,
                           char name[GLTF_ATTRIBUTE_NAME_BYTES])
{
    static const char *const names[GLTF_STREAM_COUNT] = {[GLTF_POSITIONS] = "POSITION",
                                                         [GLTF_NORMALS] = "NORMAL",
                                                         [GLTF_TANGENTS] = "TANGENT",
                                                         [GLTF_COLORS] = "COLOR_0"};
    if (names[stream])
        (void)snprintf(name, GLTF_ATTRIBUTE_NAME_BYTES, "%s", names[stream]);
    else
        (void)snprintf(name, GLTF_ATTRIBUTE_NAME_BYTES, "TEXCOORD_%u",
                       primitive->plan->uv_sets[stream == GLTF_UV1]);
}

static void read_streams(const gltf_primitive *primitive)
{
    float **streams = primitive->geometry->streams;
    for (int stream = 0; stream < GLTF_STREAM_COUNT; stream++) {
        if (stream == GLTF_TANGENTS && !streams[GLTF_NORMALS])
            continue; /* as glTF asks */
        char name[GLTF_ATTRIBUTE_NAME_BYTES];
        gltf_stream_attribute(primitive, stream, name);
        const uint32_t width = (uint32_t)gltf_stream_width(stream);
        streams[stream] = gltf_read_attribute(primitive, &primitive->attributes, name,
                                              width == 4 ? 3 : width, width, 1);
    }
}

void gltf_check_range(const gltf_value *owner, const char *name, const float *values, size_t count,
                      float limit)
{
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(values[i]) <= limit)) {
            gltf_fail(owner, WOLD_DIAGNOSTIC_BAD_VALUE, "has a %s of %g, and the limit is %g", name,
                      (double)values[i], (double)limit);
            return;
        }
}

static void check_ranges(const gltf_primitive *primitive)
{
    const gltf_geometry *geometry = primitive->geometry;
    for (int stream = 0; stream < GLTF_STREAM_COUNT; stream++) {
        float *values = geometry->streams[stream];
        const size_t count = values ? geometry->vertex_count * gltf_stream_width(stream) : 0;
        char name[GLTF_ATTRIBUTE_NAME_BYTES];
        gltf_stream_attribute(primitive, stream, name);
        gltf_check_range(&primitive->item, name, values, count,
                         stream == GLTF_POSITIONS ? (float)WOLD_MAX_POSITION_M : GLTF_LARGEST);
        for (size_t i = 0; stream == GLTF_COLORS && i < count; i++)
            values[i] = values[i] < 0 ? 0 : values[i] > 1 ? 1 : values[i];
    }
}

static void decode(gltf_loader *loader, const gltf_plan *plan, gltf_geometry *geometry)
{
    gltf_primitive primitive = {.loader = loader, .plan = plan, .geometry = geometry};
    primitive.mesh = gltf_item(&loader->root, "meshes", plan->mesh);
    primitive.item = gltf_item(&primitive.mesh, "primitives", plan->primitive);
    primitive.attributes = gltf_object(&primitive.item, "attributes");
    geometry->name = gltf_keep_text(loader, gltf_text(&primitive.mesh, "name", ""));
    geometry->topology = gltf_topology(plan->mode);
    geometry->decals = plan->decals;

    read_indices(&primitive);
    choose_vertices(&primitive);
    read_streams(&primitive);
    gltf_bake_paint_targets(&primitive);
    check_ranges(&primitive);
    if (gltf_ok(loader) && geometry->streams[GLTF_NORMALS]) {
        gltf_normalize_directions(geometry);
        gltf_generate_tangents(&primitive);
    }
    gltf_read_deformation(&primitive);
    free(primitive.file_vertices);
    gltf_draco_free(primitive.draco);
}

void gltf_decode_geometries(gltf_loader *loader)
{
    wold_model *model = loader->model;
    const gltf_plan *plans = loader->plans.items;
    model->geometries = gltf_keep(loader, loader->plans.count, sizeof *model->geometries);
    while (model->geometry_count < loader->plans.count && gltf_ok(loader)) {
        const uint32_t index = model->geometry_count++;
        decode(loader, &plans[index], &model->geometries[index]);
    }
}
