/* Chooses a cache's source, and makes its vertices from triangles' corners. */
#include <meshoptimizer.h>

#include "io/bake/baking.h"
#include "io/common/desc.h"
#include "io/common/path.h"

typedef struct welded {
    obj_corner *corners; /* by part */
    uint32_t *indices, *points, *normal_groups;
    float *uv;
    wold_cache_part parts[WOLD_MAX_CACHE_PARTS];
} welded;

static void sort_by_part(const obj_file *obj, welded *mesh)
{
    const obj_corner *corners = obj->corners.items;
    size_t next[WOLD_MAX_CACHE_PARTS] = {0};
    for (size_t i = 0; i < obj->corners.count; i++)
        mesh->parts[corners[i].part].index_count++;
    for (size_t part = 1; part < obj->part_count; part++)
        next[part] = next[part - 1] + mesh->parts[part - 1].index_count;
    for (size_t i = 0; i < obj->corners.count; i++)
        mesh->corners[next[corners[i].part]++] = corners[i];
}

/* Vertices are numbered as they first come, so those of a part are together. */
static uint32_t weld(const obj_file *obj, welded *mesh)
{
    const size_t corners = obj->corners.count;
    sort_by_part(obj, mesh);
    const size_t count = meshopt_generateVertexRemap(mesh->indices, NULL, corners, mesh->corners,
                                                     corners, sizeof(obj_corner));
    for (size_t i = 0, vertex = 0; i < corners; i++)
        if (mesh->indices[i] == vertex)
            mesh->corners[vertex++] = mesh->corners[i];
    const struct meshopt_Stream shading = {mesh->corners, offsetof(obj_corner, uv),
                                           sizeof(obj_corner)};
    meshopt_generateVertexRemapMulti(mesh->normal_groups, mesh->indices, corners, count, &shading,
                                     1);
    for (size_t i = 0; i < count; i++) {
        mesh->points[i] = mesh->corners[i].point;
        memcpy(mesh->uv + 2 * i, mesh->corners[i].uv, sizeof mesh->corners[i].uv);
        mesh->parts[mesh->corners[i].part].vertex_count++;
    }
    for (size_t part = 0; part < obj->part_count; part++)
        mesh->parts[part].name = obj->names[part];
    return (uint32_t)count;
}

/* The writer does not know what file its frames come from. */
static void report_for_source(void *user, const wold_diagnostic *diagnostic)
{
    const io_reporter *to = user;
    io_error(to, diagnostic->id, "%s", diagnostic->message);
}

wold_result bake_start(baking *work, const obj_file *obj, double fps)
{
    const size_t corners = obj->corners.count;
    welded mesh = {.corners = malloc(corners * sizeof(obj_corner)),
                   .indices = malloc(3 * corners * sizeof(uint32_t)),
                   .uv = malloc(corners * sizeof(float[2]))};
    wold_result result =
        mesh.corners && mesh.indices && mesh.uv ? WOLD_OK : IO_OUT_OF_MEMORY(&work->to);
    if (result == WOLD_OK) {
        wold_cache_writer_desc desc = wold_cache_writer_defaults();
        desc.log = (wold_log){report_for_source, &work->to};
        desc.indices = mesh.indices;
        desc.points = mesh.points = mesh.indices + corners;
        desc.normal_groups = mesh.normal_groups = mesh.points + corners;
        desc.uv = obj->has_uv ? mesh.uv : NULL;
        desc.parts = mesh.parts;
        desc.point_count = (uint32_t)obj->points.count;
        desc.vertex_count = weld(obj, &mesh);
        desc.index_count = (uint32_t)corners;
        desc.part_count = obj->part_count;
        desc.fps = fps;
        desc.error_m = work->desc.error_m;
        result = wold_cache_writer_create(&desc, &work->writer);
    }
    free(mesh.corners);
    free(mesh.indices);
    free(mesh.uv);
    return result;
}

static wold_result read_source(baking *work)
{
    const wold_bake_desc *desc = &work->desc;
    const bool has_points =
        io_path_has_extension(desc->path, ".pc2") || io_path_has_extension(desc->path, ".mdd");
    const bool is_gltf =
        io_path_has_extension(desc->path, ".gltf") || io_path_has_extension(desc->path, ".glb");
    if (!has_points && !is_gltf && !io_path_has_extension(desc->path, ".obj"))
        return IO_FAIL(
            &work->to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
            "a cache is baked from numbered .obj files, a .pc2, an .mdd, a .gltf or a .glb");
    if (!has_points && (desc->mesh_path || desc->up != WOLD_BAKE_UP_AUTO))
        return IO_FAIL(&work->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "only a .pc2 or an .mdd takes a mesh or an up axis");
    if (!is_gltf && desc->clip)
        return IO_FAIL(&work->to, WOLD_DIAGNOSTIC_BAD_VALUE, "only a glTF file has clips");
    if ((unsigned)desc->up > WOLD_BAKE_UP_Z || !(desc->fps >= 0 && desc->fps <= 1e6))
        return IO_FAIL(&work->to, WOLD_DIAGNOSTIC_BAD_VALUE, "`up` or `fps` is outside its range");
    return has_points ? bake_point_cache(work) : is_gltf ? bake_clip(work) : bake_sequence(work);
}

wold_result wold_bake(const wold_bake_desc *desc, wold_save *save, const char *cache_path)
{
    baking work = {.desc = wold_bake_defaults()};
    work.to = (io_reporter){work.desc.log, ""};
    IO_TRY(io_overlay_desc(&work.to, &work.desc, desc, "wold_bake_defaults"));
    work.to = (io_reporter){work.desc.log, work.desc.path ? work.desc.path : ""};
    if (!work.desc.path || !save || !cache_path)
        return IO_FAIL(&work.to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "a path or the save is null");
    wold_result result = read_source(&work);
    if (result == WOLD_OK)
        result = wold_cache_writer_save(work.writer, save, cache_path);
    wold_cache_writer_destroy(work.writer);
    return result;
}
