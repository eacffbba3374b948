/* A scene's sources of heat haze. */
#include "scene/scene.h"

#include <wold/post.h>

static wold_result read_sources(const wold_log *log, const wold_heat_haze_desc *given,
                                array *sources)
{
    checker check = {log, "heat haze", WOLD_OK};
    for (uint32_t i = 0; i < sources->count && check.result == WOLD_OK; i++) {
        wold_heat_haze_desc *source = array_at(sources, i);
        *source = wold_heat_haze_defaults();
        TRY(desc_overlay(log, source, sizeof *source,
                         (const char *)given + i * given->struct_size));
        check_position(&check, "center_m", source->center_m);
        check_floats(&check, "size_m", source->size_m, 3, 0.001F, 1e6);
        check_range(&check, "strength_m", source->strength_m, 0, 1000);
        check_range(&check, "ripple_m", source->ripple_m, 0.001F, 1000);
        check_range(&check, "rise_m_per_s", source->rise_m_per_s, -1000, 1000);
    }
    return check.result;
}

wold_result wold_scene_set_heat_haze(wold_scene *scene, const wold_heat_haze_desc *sources,
                                     uint32_t count)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    const wold_log *log = &scene->renderer->log;
    if (count > WOLD_MAX_HEAT_HAZE_SOURCES)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, NULL,
                            "a scene holds at most %d sources of heat haze",
                            WOLD_MAX_HEAT_HAZE_SOURCES);
    if (count && !sources)
        return report_null(log, "`sources`");
    array read = ARRAY_OF(wold_heat_haze_desc);
    if (!array_resize(&read, count))
        return report_no_memory(log);
    const wold_result result = read_sources(log, sources, &read);
    array_free(result == WOLD_OK ? &scene->heat_haze : &read);
    if (result == WOLD_OK)
        scene->heat_haze = read;
    return result;
}
