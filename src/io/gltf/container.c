/* The outside of a file: .glb or plain JSON, its version, and the extensions that it names. */
#include <stdlib.h>

#include "io/common/bytes.h"
#include "io/common/json.h"
#include "io/gltf/loader.h"

enum {
    GLB_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    CHUNK_JSON = 0x4E4F534A,
    CHUNK_BINARY = 0x004E4942
};

static bool is_glb(const io_bytes *file)
{
    return file->size >= 4 && memcmp(file->data, "glTF", 4) == 0;
}

/* So that a video with the wrong name is not read to its end. */
static wold_result check_start(const io_reporter *to, const char *path)
{
    io_bytes start;
    IO_TRY(io_read_file_start(to, path, 32, &start));
    const char *text = (const char *)start.data;
    const size_t first = strspn(text, " \t\r\n\xEF\xBB\xBF\xFF\xFE");
    const bool has_mark = start.data[0] >= 0xFE; /* UTF-16, which the JSON reader names */
    const bool plausible = is_glb(&start) || has_mark || first == start.size || text[first] == '{';
    const bool is_pointer = strstr(text, "version https://git-lfs") == text;
    free(start.data);
    if (plausible)
        return WOLD_OK;
    return IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_MALFORMED, "%s",
                   is_pointer
                       ? "this is a Git LFS pointer, not the model; run git lfs pull"
                       : "this is not a glTF file: it starts with neither JSON nor \"glTF\"");
}

static wold_result split_glb(gltf_loader *loader, gltf_span *json)
{
    const io_reporter *to = &loader->to;
    const uint8_t *data = loader->file.data;
    if (loader->file.size < GLB_HEADER_BYTES + CHUNK_HEADER_BYTES)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_MALFORMED, "the file is cut short in its header");
    if (io_load_u32(data + 4) != 2)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_UNSUPPORTED_VERSION,
                       "this is binary glTF version %u, and only version 2 is read",
                       io_load_u32(data + 4));
    const size_t length = io_load_u32(data + 8);
    if (length > loader->file.size)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                       "the file is cut short: it has %zu bytes, but its header says %zu",
                       loader->file.size, length);

    *json = (gltf_span){0};
    for (size_t at = GLB_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length;) {
        const gltf_span chunk = {data + at + CHUNK_HEADER_BYTES, io_load_u32(data + at)};
        const uint32_t type = io_load_u32(data + at + 4);
        at += CHUNK_HEADER_BYTES;
        if (chunk.size > length - at)
            return IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                           "a chunk claims %zu bytes, but only %zu follow", chunk.size,
                           length - at);
        if (type == CHUNK_JSON && !json->data)
            *json = chunk;
        if (type == CHUNK_BINARY && !loader->binary_chunk.data)
            loader->binary_chunk = chunk;
        at += chunk.size;
    }
    while (json->size > 0 && json->data[json->size - 1] == 0) /* some writers pad with zeros */
        json->size--;
    if (json->size == 0)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_MALFORMED, "the file has no JSON chunk");
    return WOLD_OK;
}

static wold_result parse(gltf_loader *loader)
{
    const char *path = loader->model->path;
    IO_TRY(check_start(&loader->to, path));
    IO_TRY(io_read_file(&loader->to, path, GLTF_MAX_FILE_BYTES, &loader->file));
    gltf_span json = {loader->file.data, loader->file.size};
    if (is_glb(&loader->file))
        IO_TRY(split_glb(loader, &json));
    /* As reals, a number too large for an integer can be refused by name, or ignored in extras. */
    return io_json_parse(&loader->to, json.data, json.size,
                         JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &loader->root.json);
}

static void read_asset(gltf_loader *loader)
{
    const gltf_value asset = gltf_object(&loader->root, "asset");
    if (!asset.json)
        gltf_fail(&loader->root, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                  "this is not a glTF file: it has no \"asset\"");
    gltf_require(&asset, "version");
    const char *version = gltf_text(&asset, "version", "2.0");
    const char *least_version = gltf_text(&asset, "minVersion", "2.0");
    const bool is_version_2 = version[0] == '2' && (version[1] == '.' || version[1] == '\0');
    if (!is_version_2 || strcmp(least_version, "2.0") != 0)
        gltf_fail(&loader->root, WOLD_DIAGNOSTIC_UNSUPPORTED_VERSION,
                  "the file needs glTF %.20s, and only 2.0 is read",
                  is_version_2 ? least_version : version);
    loader->model->info.generator = gltf_keep_text(loader, gltf_text(&asset, "generator", ""));
}

static bool is_supported(const char *extension)
{
    static const char *const supported[] = {"EXT_mesh_gpu_instancing",
                                            "EXT_meshopt_compression",
                                            "EXT_texture_webp",
                                            "KHR_draco_mesh_compression",
                                            "KHR_lights_punctual",
                                            "KHR_materials_anisotropy",
                                            "KHR_materials_clearcoat",
                                            "KHR_materials_diffuse_transmission",
                                            "KHR_materials_emissive_strength",
                                            "KHR_materials_ior",
                                            "KHR_materials_iridescence",
                                            "KHR_materials_pbrSpecularGlossiness",
                                            "KHR_materials_sheen",
                                            "KHR_materials_specular",
                                            "KHR_materials_transmission",
                                            "KHR_materials_unlit",
                                            "KHR_materials_variants",
                                            "KHR_materials_volume",
                                            "KHR_mesh_quantization",
                                            "KHR_texture_transform",
                                            "MSFT_texture_dds"};
    for (size_t i = 0; i < sizeof supported / sizeof *supported; i++)
        if (strcmp(extension, supported[i]) == 0)
            return true;
    return false;
}

static void check_extensions(gltf_loader *loader, const char *list, bool required)
{
    const gltf_value *root = &loader->root;
    json_t *seen = json_object();
    for (uint32_t i = 0, count = gltf_length(root, list); i < count && gltf_ok(loader); i++) {
        const gltf_value element = gltf_element(root, list, i);
        const char *name = json_string_value(element.json);
        if (!name)
            gltf_fail(&element, WOLD_DIAGNOSTIC_FILE_MALFORMED, "must be a string");
        if (!name || is_supported(name) || gltf_intern(loader, seen, name, i) != i)
            continue;
        if (required)
            gltf_fail(root, WOLD_DIAGNOSTIC_EXTENSION_REQUIRED,
                      "the file requires the extension %.100s, which Wold does not support", name);
        else
            gltf_warn(root, WOLD_DIAGNOSTIC_EXTENSION_IGNORED,
                      "the extension %.100s is not supported, and is ignored", name);
    }
    json_decref(seen);
}

void gltf_read_container(gltf_loader *loader)
{
    loader->result = parse(loader);
    const gltf_value *root = &loader->root;
    read_asset(loader);
    check_extensions(loader, "extensionsRequired", true);
    check_extensions(loader, "extensionsUsed", false);

    wold_model_info *info = &loader->model->info;
    info->node_count = gltf_length(root, "nodes");
    info->mesh_count = gltf_length(root, "meshes");
    info->material_count = gltf_length(root, "materials");
    info->image_count = gltf_length(root, "images");
    info->skin_count = gltf_length(root, "skins");
    info->animation_count = gltf_length(root, "animations");
}
