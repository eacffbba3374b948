#include "report.h"

#include <math.h>
#include <stdlib.h>

json_t *report_ms(double ms)
{
    return json_real(round(ms * 1000) / 1000);
}

/* With a last newline. From malloc; null if memory ran out. */
static char *take_text(json_t *report)
{
    const size_t flags = JSON_INDENT(2) | JSON_REAL_PRECISION(15);
    const size_t size = json_dumpb(report, NULL, 0, flags);
    char *text = size ? calloc(size + 2, 1) : NULL;
    if (text) {
        json_dumpb(report, text, size, flags);
        text[size] = '\n';
    }
    json_decref(report);
    return text;
}

status report_print(json_t *report)
{
    char *text = take_text(report);
    if (!text)
        return OUT_OF_MEMORY();
    fputs(text, stdout);
    free(text);
    return STATUS_DONE;
}

json_t *report_passes(const wold_stats *stats)
{
    json_t *passes = json_array();
    for (uint32_t i = 0; i < stats->pass_count; i++)
        json_array_append_new(passes,
                              json_pack("{ss so}", "name", stats->passes[i].name, "device_ms",
                                        report_ms(stats->passes[i].device_ms)));
    return json_pack("{so so}", "device_ms", report_ms(stats->device_ms), "passes", passes);
}

static json_t *counts_of(const stage *on, const wold_stats *stats)
{
    const struct {
        const char *name;
        uint64_t value;
    } counts[] = {{"instances", stats->instances},
                  {"triangles", on->triangles},
                  {"lights", stats->lights},
                  {"visible_instances", stats->visible_instances},
                  {"skinned_instances", stats->skinned_instances},
                  {"merged_triangles", stats->merged_triangles},
                  {"unmerged_instances", stats->unmerged_instances},
                  {"shadowed_lights", stats->shadowed_lights},
                  {"lights_without_tile", stats->lights_without_tile},
                  {"tiles_drawn", stats->tiles_drawn},
                  {"tiles_patched", stats->tiles_patched},
                  {"cascades_drawn", stats->cascades_drawn},
                  {"cascades_patched", stats->cascades_patched},
                  {"shadow_triangles", stats->shadow_triangles},
                  {"terrain_triangles", stats->terrain_triangles},
                  {"chunks_loaded", stats->chunks_loaded},
                  {"chunks_missing", stats->chunks_missing},
                  {"terrain_memory_bytes", stats->terrain_memory_bytes},
                  {"grass_clumps", stats->grass_clumps},
                  {"plants", stats->plants},
                  {"impostors", stats->impostors},
                  {"particles", stats->particles},
                  {"visible_particles", stats->visible_particles},
                  {"particle_lights", stats->particle_lights},
                  {"particle_light_texels", stats->particle_light_texels},
                  {"draw_calls", stats->draw_calls},
                  {"dispatches", stats->dispatches},
                  {"pipelines_compiled", stats->pipelines_compiled},
                  {"uploaded_bytes", stats->uploaded_bytes},
                  {"light_culling_bytes", stats->light_culling_bytes},
                  {"device_memory_bytes", stats->device_memory_bytes}};
    json_t *object = json_object();
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        json_object_set_new(object, counts[i].name, json_integer((json_int_t)counts[i].value));
    return object;
}

status report_add(const stage *on, const wold_stats *stats, json_t *more)
{
    const options *given = on->given;
    const wold_device_info *device = on->renderer ? wold_renderer_device(on->renderer) : NULL;
    /* "o?" gives null for a name that is not UTF-8, which JSON cannot hold. */
    json_t *report = json_pack(
        "{si ss so? so? so? si si so so?}", "version", REPORT_VERSION, "wold", wold_version(),
        "input", json_string(given->input), "device", device ? json_string(device->name) : NULL,
        "driver", device ? json_string(device->driver) : NULL, "width", (int)given->width, "height",
        (int)given->height, "load_ms", report_ms(on->load_ms), "ev100",
        json_real(round(stats->ev100 * 1e4) / 1e4));
    const int failed = json_object_update_new(report, counts_of(on, stats));
    if (json_object_update_new(report, more) != 0 || failed) {
        json_decref(report);
        return OUT_OF_MEMORY();
    }
    if (strcmp(given->report_path, "-") == 0)
        return report_print(report);

    char *text = take_text(report);
    if (!text)
        return OUT_OF_MEMORY();
    const wold_result result =
        wold_save_add_bytes(on->save, given->report_path, text, strlen(text));
    free(text);
    return status_of(result);
}
