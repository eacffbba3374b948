#include "ground.h"

#include <inttypes.h>

#include "os.h"
#include "pieces.h"
#include "report.h"

static const output_request *find_request(const stage *on, ground_output kind)
{
    for (size_t i = 0; i < on->output_count; i++)
        if (on->outputs[i].ground == kind)
            return &on->outputs[i];
    return NULL;
}

status ground_check(const stage *on)
{
    const output_request *heightmap = find_request(on, GROUND_HEIGHTMAP);
    if (!heightmap && (on->given->heightmap_cell_m > 0 || on->given->has_heightmap_area))
        return FAIL(STATUS_BAD_INPUT,
                    "--heightmap-cell and --heightmap-area need --save heightmap=FILE");
    if (heightmap)
        TRY(heightmap_check(on->given, heightmap->path));
    const output_request *request = heightmap ? heightmap : find_request(on, GROUND_SOIL);
    wold_scene_file_terrain terrain = wold_scene_file_terrain_defaults();
    if (request && wold_scene_file_heightfield(on->file))
        TRY(status_of(wold_scene_file_describe_terrain(on->file, &terrain)));
    return !request || terrain.has_soil
               ? STATUS_DONE
               : FAIL(STATUS_BAD_INPUT,
                      "%s: the input has no soil to save; give it terrain.soil, wheels or vehicles",
                      request->path);
}

static status add_soil(const stage *on, wold_soil *soil, const char *path)
{
    gathered whole = {0};
    status result = status_of(wold_soil_save(soil, pieces_append, &whole));
    if (result == STATUS_DONE)
        result = whole.lacks_memory
                     ? OUT_OF_MEMORY()
                     : status_of(wold_save_add_bytes(on->save, path, whole.bytes, whole.size));
    free(whole.bytes);
    return result;
}

static json_t *json_of_soil(const wold_soil_info *info)
{
    const double *area = info->touched_m;
    return json_pack("{sI s[ffff]}", "blocks",
                     (json_int_t)info->active_blocks + info->sleeping_blocks, "touched", area[0],
                     area[1], area[2], area[3]);
}

static json_t *json_of_vehicle(const wold_vehicle_state *state)
{
    const double *at = state->transform.position_m;
    double sinkage_m = 0;
    for (uint32_t i = 0; i < state->wheel_count; i++)
        sinkage_m += (double)state->wheels[i].sinkage_m / state->wheel_count;
    return json_pack("{s[fff] sf sf sf sf sf sf sb}", "position", at[0], at[1], at[2], "speed",
                     (double)state->speed_m_per_s, "distance", state->distance_m, "sinkage",
                     sinkage_m, "slip", (double)state->slip, "belly_load",
                     (double)state->belly_load_n, "water_depth", (double)state->water_depth_m,
                     "stuck", state->stuck);
}

static status report_on(const stage *on, const wold_soil *soil, json_t *report)
{
    wold_soil_info info = wold_soil_info_defaults();
    TRY(status_of(wold_soil_describe(soil, &info)));
    json_t *vehicles = json_array();
    int failed = json_object_set_new(report, "soil", json_of_soil(&info));
    failed |= json_object_set_new(report, "vehicles", vehicles);
    for (uint32_t i = 0; !failed && i < wold_scene_file_vehicle_count(on->file); i++) {
        wold_vehicle_state state = wold_vehicle_state_defaults();
        TRY(status_of(wold_playback_get_vehicle(on->playback, i, &state)));
        failed = json_array_append_new(vehicles, json_of_vehicle(&state));
    }
    return failed ? OUT_OF_MEMORY() : STATUS_DONE;
}

static status add_heightmap(const stage *on, wold_soil *soil, const char *path, json_t *report)
{
    json_t *keys = NULL;
    TRY(heightmap_add(on, soil, path, &keys));
    const bool failed = report && json_object_set(report, "heightmap", keys) != 0;
    json_decref(keys);
    return failed ? OUT_OF_MEMORY() : STATUS_DONE;
}

status ground_add(const stage *on, json_t *report)
{
    wold_soil *soil = wold_playback_soil(on->playback);
    for (const output_request *output = on->outputs; output < on->outputs + on->output_count;
         output++) {
        if (output->ground == GROUND_SOIL)
            TRY(add_soil(on, soil, output->path));
        if (output->ground == GROUND_HEIGHTMAP)
            TRY(add_heightmap(on, soil, output->path, report));
    }
    return soil && report ? report_on(on, soil, report) : STATUS_DONE;
}

static status describe_bytes(const options *given, wold_soil *soil, const void *bytes, size_t size)
{
    wold_soil_info info = wold_soil_info_defaults();
    TRY(status_of_input(wold_soil_load(soil, bytes, size)));
    TRY(status_of(wold_soil_describe(soil, &info)));
    if (given->json)
        return report_print(
            json_pack("{si so}", "version", REPORT_VERSION, "soil", json_of_soil(&info)));
    const double *area = info.touched_m;
    printf("blocks     %" PRIu32 " of %g m\ntouched    x %.9g to %.9g, z %.9g to %.9g\n",
           info.active_blocks + info.sleeping_blocks, WOLD_MUD_BLOCK_M, area[0], area[2], area[1],
           area[3]);
    return STATUS_DONE;
}

status ground_describe_file(const options *given, wold_log log)
{
    size_t size = 0;
    void *bytes = os_read_file(given->input, &size);
    if (!bytes)
        return FAIL(STATUS_BAD_INPUT, "%s: it is empty, or cannot be read", given->input);
    wold_soil_desc desc = wold_soil_defaults();
    desc.log = log;
    wold_soil *soil = NULL;
    status result = status_of(wold_soil_create(&desc, &soil));
    if (result == STATUS_DONE)
        result = describe_bytes(given, soil, bytes, size);
    wold_soil_destroy(soil);
    free(bytes);
    return result;
}
