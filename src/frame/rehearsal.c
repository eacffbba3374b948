/* Compiling pipelines ahead of play, by drawing small frames with one of everything. That needs no
 * second list of them, and also reaches drivers that compile at the first draw.
 *
 * Shading has too many variants for that. A prepared view has two: the one that suits the scene as
 * it was, and a general one, which it takes whenever that does not suit. */
#include "frame/view.h"

#include <wold/decal.h>

enum {
    TOPOLOGIES = WOLD_POINTS + 1,
    ALPHA_MODES = 3,
    COPIES = 2, /* so that blended ones are sorted */
    LONGEST_SIDE_PX = 96
};

typedef struct props {
    wold_view *view;
    wold_transform place; /* in front of the camera */
    wold_mesh meshes[TOPOLOGIES];
    wold_material materials[ALPHA_MODES];
    wold_instance instances[ALPHA_MODES][TOPOLOGIES * COPIES];
    wold_light lights[3];
    wold_mesh decal_mesh;
    wold_instance held;
    wold_decal decal;
    wold_probe probe;
    wold_emitter emitter;
    bool wet;   /* the scene has had water or mud. Any other is spared their pipelines */
    bool muddy; /* and so it may have spray */
} props;

static wold_transform place_before(const wold_camera_desc *camera)
{
    const dvec3 eye_m = dvec3_of(camera->position_m);
    const dvec3 forward = dvec3_unit(dvec3_subtract(dvec3_of(camera->look_at_m), eye_m));
    const double size_m = fmin(fabsf(camera->near_m), 1e6) + 0.1;
    const dvec3 at_m = dvec3_add(eye_m, dvec3_scale(forward, camera->near_m + 2 * size_m));
    wold_transform place = wold_transform_identity();
    const double position_m[] = {at_m.x, at_m.y, at_m.z};
    for (size_t i = 0; i < 3; i++) {
        place.position_m[i] =
            clamp_double(position_m[i], -WOLD_MAX_POSITION_M, WOLD_MAX_POSITION_M);
        place.basis[4 * i] = (float)size_m;
    }
    return place;
}

/* A tetrahedron shows a face from every side. */
static wold_result make_meshes(props *p)
{
    static const float corners_m[] = {1, 1, 1, 1, -1, -1, -1, 1, -1, -1, -1, 1};
    static const uint32_t indices[] = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
    wold_mesh_desc desc = wold_mesh_defaults();
    desc.positions_m = desc.morph_positions_m = corners_m;
    desc.morph_targets = 1;
    desc.vertex_count = 4;
    desc.indices = indices;
    desc.index_count = COUNT_OF(indices);
    for (uint32_t i = 0; i < TOPOLOGIES; i++) {
        desc.topology = (wold_topology)i;
        TRY(wold_mesh_create(p->view->scene->renderer, &desc, &p->meshes[i]));
    }
    desc.topology = WOLD_TRIANGLES;
    desc.decals = true;
    return wold_mesh_create(p->view->scene->renderer, &desc, &p->decal_mesh);
}

static wold_result add_instances(props *p, wold_alpha_mode mode)
{
    if (p->materials[mode].generation)
        return WOLD_OK;
    wold_material_desc material = wold_material_defaults();
    material.alpha_mode = mode;
    TRY(wold_material_create(p->view->scene->renderer, &material, &p->materials[mode]));
    wold_instance_desc desc = wold_instance_defaults();
    desc.transform = p->place;
    desc.material = p->materials[mode];
    for (uint32_t i = 0; i < TOPOLOGIES * COPIES; i++) {
        desc.mesh = p->meshes[i % TOPOLOGIES];
        TRY(wold_instance_create(p->view->scene, &desc, &p->instances[mode][i]));
    }
    return WOLD_OK;
}

/* Rough, so that its mips are built too. */
static wold_result turn_blended_to_glass(const props *p)
{
    wold_material_desc glass = wold_material_defaults();
    glass.transmission = 1;
    return wold_material_set(p->view->scene->renderer, p->materials[WOLD_ALPHA_BLEND], &glass);
}

static wold_result add_light(props *p, size_t index, wold_light_type type, bool shadows)
{
    wold_light_desc desc = wold_light_defaults(type);
    memcpy(desc.position_m, p->view->camera.position_m, sizeof desc.position_m);
    desc.range_m = 10 * p->place.basis[0];
    desc.shadows = shadows;
    return wold_light_create(p->view->scene, &desc, &p->lights[index]);
}

static wold_result add_boxes(props *p)
{
    wold_scene *scene = p->view->scene;
    wold_decal_desc decal = wold_decal_defaults();
    decal.transform = p->place;
    decal.material = p->materials[WOLD_ALPHA_OPAQUE];
    wold_probe_desc probe = wold_probe_defaults();
    probe.transform = p->place;
    probe.face_px = 64;
    probe.bounces = 1;
    wold_instance_desc held = wold_instance_defaults();
    held.mesh = p->decal_mesh;
    /* A full scene has had them already. */
    if (box_set_count(&scene->decals) < WOLD_MAX_DECALS)
        TRY(wold_decal_create(scene, &decal, &p->decal));
    if (box_set_count(&scene->probes.set) < WOLD_MAX_PROBES)
        TRY(wold_probe_create(scene, &probe, &p->probe));
    held.first_person = scene->held_count == 0;
    return wold_instance_create(scene, &held, &p->held);
}

/* Lit sprites that distort, and debris. A scene without emitters or mud is spared them. */
static wold_result add_particles(props *p)
{
    wold_scene *scene = p->view->scene;
    if (!(scene->particles.slot_count || p->muddy) ||
        scene->particles.by_slot.count == WOLD_MAX_EMITTERS ||
        scene->particles.slot_count + 2 * PARTICLE_CHUNK > WOLD_MAX_PARTICLES)
        return WOLD_OK;
    wold_particle_look looks[] = {wold_particle_look_defaults(), wold_particle_look_defaults()};
    looks[0].distortion = 0.1F;
    looks[1].shape = WOLD_PARTICLE_MESH;
    looks[1].mesh = p->meshes[WOLD_TRIANGLES];
    wold_particle_command commands[COUNT_OF(looks)];
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        commands[i] = wold_particle_command_defaults(WOLD_PARTICLE_EMIT);
        commands[i].rate_per_s = 4;
        commands[i].look = &looks[i];
    }
    const wold_effect_desc effect = {sizeof effect, NULL, commands, COUNT_OF(commands), 0};
    wold_emitter_desc emitter = wold_emitter_defaults();
    emitter.prewarm = true;
    memcpy(emitter.transform.position_m, p->place.position_m, sizeof p->place.position_m);
    TRY(wold_effect_create(scene->renderer, &effect, &emitter.effect));
    const wold_result result = wold_emitter_create(scene, &emitter, &p->emitter);
    (void)wold_effect_destroy(scene->renderer, emitter.effect);
    return result;
}

/* So wide that it is in view wherever the camera goes. */
static wold_result add_water(const props *p)
{
    if (!p->wet)
        return WOLD_OK;
    wold_scene *scene = p->view->scene;
    wold_water_desc water = wold_water_defaults();
    water.center_m[0] = p->place.position_m[0];
    water.level_y_m = p->place.position_m[1];
    water.center_m[1] = p->place.position_m[2];
    water.size_m[0] = water.size_m[1] = 1e6F;
    TRY(wold_water_create(scene, &water, NULL));
    wold_disturbance splash = {
        .time_s = clamp_double(scene->sky.time_s - 1, -LATEST_DISTURBANCE_S, LATEST_DISTURBANCE_S),
        .size_m = 1,
        .strength = 1,
        .silt = 1};
    memcpy(splash.position_m, p->place.position_m, sizeof splash.position_m);
    return wold_water_disturb(scene, &splash, 1);
}

static wold_result draw_once(const props *p, uint32_t outputs)
{
    wold_frame_desc frame = wold_frame_defaults();
    frame.outputs = outputs;
    frame.boxes = &p->place;
    frame.box_count = 1;
    wold_ticket ticket;
    TRY(wold_view_draw(p->view, &frame, &ticket));
    return wold_view_release(p->view, ticket);
}

/* Grass and mud are drawn only from near them. */
static void stand_on_the_ground(const props *p)
{
    wold_view *view = p->view;
    const scene_terrain *terrain = &view->scene->terrain;
    if (!terrain->field || (view->scene->meadow.grass.clumps_per_m2 == 0 && !p->wet))
        return;
    const wold_heightfield_info *info = terrain_info(terrain);
    wold_camera_desc *camera = &view->camera;
    *camera = wold_camera_defaults();
    camera->position_m[0] = info->center_m[0];
    camera->position_m[2] = info->center_m[2];
    if (!wold_heightfield_height(terrain->field, info->center_m[0], info->center_m[2],
                                 &camera->position_m[1]))
        camera->position_m[1] = (info->low_m + info->high_m) / 2;
    memcpy(camera->look_at_m, camera->position_m, sizeof camera->look_at_m);
    camera->position_m[1] += 1;
    camera->look_at_m[0] += 2;
}

/* The prepass differs by whether anything dissolves, whether anything moves, and after a cut. */
static wold_result draw_prepasses(const props *p)
{
    wold_pose_desc morph = wold_pose_defaults();
    morph.morph_weight_count = 1;
    for (uint32_t dissolves = 0; dissolves < 2; dissolves++) {
        const float weight = 0.1F * (float)(1 + dissolves);
        morph.morph_weights = &weight;
        p->view->dissolve.radius_m = 0.01F * (float)dissolves;
        memcpy(p->view->dissolve.target_m, p->place.position_m, sizeof p->place.position_m);
        wold_view_reset(p->view);
        TRY(draw_once(p, dissolves ? WOLD_OUTPUT_HDR10 : 0));
        TRY(wold_instance_pose(p->view->scene, p->instances[WOLD_ALPHA_OPAQUE][0], &morph));
        TRY(draw_once(p, 0));
    }
    return WOLD_OK;
}

static wold_result add_overlay(wold_view *view)
{
    wold_overlay_batch batch = wold_overlay_batch_defaults();
    batch.index_count = 3;
    const wold_overlay_vertex corners[] = {
        {.position_px = {0, 0}}, {.position_px = {9, 0}}, {.position_px = {0, 9}}};
    const uint32_t indices[] = {0, 1, 2};
    const wold_overlay_desc triangle = {sizeof triangle, corners, indices, &batch, 3, 3, 1, 0};
    return wold_view_set_overlay(view, &triangle);
}

/* Later frames have none, so both variants of the last pass are reached. */
static wold_result draw_every_lens_effect(const props *p)
{
    wold_heat_haze_desc haze = wold_heat_haze_defaults();
    memcpy(haze.center_m, p->place.position_m, sizeof haze.center_m);
    TRY(wold_scene_set_heat_haze(p->view->scene, &haze, 1));
    wold_post_desc *post = &p->view->post.desc;
    *post = wold_post_defaults();
    post->shutter_s = post->f_number = post->flare = post->lens_dirt = 1;
    TRY(draw_once(p, WOLD_OUTPUT_HDR10));
    *post = wold_post_defaults();
    post->distortion = post->lut_strength = 0;
    return WOLD_OK;
}

static wold_result draw_picture(const props *p)
{
    return draw_once(p, 0);
}

/* A shutter changes the prepass, unless TAA has it draw motion anyway. */
static wold_result with_and_without_shutter(const props *p, wold_result (*draw)(const props *))
{
    if (p->view->quality.antialiasing != WOLD_ANTIALIASING_TAA) {
        p->view->post.desc.shutter_s = 1;
        TRY(draw(p));
        p->view->post.desc.shutter_s = 0;
    }
    return draw(p);
}

/* A rut where the camera looks. The ground's pipelines differ with it, so it comes last. */
static wold_result draw_mud(props *p)
{
    wold_scene *scene = p->view->scene;
    if (!p->wet || !scene->terrain.field)
        return WOLD_OK;
    const double *at_m = p->view->camera.look_at_m;
    const double tile_m = WOLD_MUD_BLOCK_M / WOLD_MUD_BLOCK_TILES;
    const ivec2 tile = {(int32_t)floor(at_m[0] / tile_m), (int32_t)floor(at_m[2] / tile_m)};
    static const wold_mud_spot spots[WOLD_MUD_BLOCK_SPOTS * WOLD_MUD_BLOCK_SPOTS];
    const wold_mud_block_desc block = {
        sizeof block,
        {floor_divide(tile.x, WOLD_MUD_BLOCK_TILES), floor_divide(tile.y, WOLD_MUD_BLOCK_TILES)},
        spots};
    /* In the middle, since a block's own edge stays level with the terrain. */
    const wold_mud_cell cells[WOLD_MUD_TILE_CELLS][WOLD_MUD_TILE_CELLS] = {[8][8].height = -400};
    TRY(wold_mud_set_block(scene, &block));
    TRY(wold_mud_set_tile(scene, tile.x, tile.y, cells[0]));
    /* Ruts cast lamps' shadows, and the camera has left the lamp behind. */
    TRY(wold_light_destroy(scene, p->lights[1]));
    p->lights[1] = (wold_light){0};
    TRY(add_light(p, 1, WOLD_LIGHT_POINT, true));
    wold_view_reset(p->view);
    return with_and_without_shutter(p, draw_picture);
}

static wold_result rehearse(props *p)
{
    wold_view *view = p->view;
    const draw_list *list = &view->scene->draws;
    view->prepared = (preparation){.done = true, .adopts = true};
    TRY(make_meshes(p));
    if (list->starts[FIRST_BLENDED_BUCKET] < list->starts[BUCKET_COUNT])
        TRY(add_instances(p, WOLD_ALPHA_BLEND));
    TRY(add_instances(p, WOLD_ALPHA_OPAQUE));
    TRY(add_instances(p, WOLD_ALPHA_MASK));
    TRY(add_light(p, 0, WOLD_LIGHT_POINT, false));
    TRY(add_particles(p));
    TRY(add_water(p));
    TRY(draw_every_lens_effect(p));

    const uint32_t suited = view->prepared.needs;
    view->prepared = (preparation){.done = true, .needs = UINT32_MAX};
    TRY(add_instances(p, WOLD_ALPHA_BLEND));
    TRY(turn_blended_to_glass(p));
    TRY(add_light(p, 1, WOLD_LIGHT_POINT, true));
    TRY(add_light(p, 2, WOLD_LIGHT_DIRECTIONAL, true));
    TRY(add_overlay(view));
    TRY(with_and_without_shutter(p, draw_prepasses));
    TRY(add_boxes(p));
    TRY(with_and_without_shutter(p, draw_picture));
    stand_on_the_ground(p);
    view->dissolve.radius_m = 0;
    wold_view_reset(view);
    TRY(with_and_without_shutter(p, draw_picture));
    TRY(draw_mud(p));
    view->prepared.needs = suited;
    return wold_renderer_wait(view->scene->renderer);
}

static void strike(const props *p)
{
    wold_scene *scene = p->view->scene;
    if (p->emitter.generation)
        (void)wold_emitter_destroy(scene, p->emitter);
    if (p->held.generation)
        (void)wold_instance_destroy(scene, p->held);
    if (p->decal_mesh.generation)
        (void)wold_mesh_destroy(scene->renderer, p->decal_mesh);
    if (p->probe.generation)
        (void)wold_probe_destroy(scene, p->probe);
    if (p->decal.generation)
        (void)wold_decal_destroy(scene, p->decal);
    for (size_t i = COUNT_OF(p->lights); i-- > 0;)
        if (p->lights[i].generation)
            (void)wold_light_destroy(scene, p->lights[i]);
    for (size_t mode = ALPHA_MODES; mode-- > 0;) {
        for (size_t i = COUNT_OF(p->instances[mode]); i-- > 0;)
            if (p->instances[mode][i].generation)
                (void)wold_instance_destroy(scene, p->instances[mode][i]);
        if (p->materials[mode].generation)
            (void)wold_material_destroy(scene->renderer, p->materials[mode]);
    }
    for (size_t i = 0; i < TOPOLOGIES; i++)
        if (p->meshes[i].generation)
            (void)wold_mesh_destroy(scene->renderer, p->meshes[i]);
}

wold_result wold_view_prepare(wold_view *view)
{
    if (!view)
        return WOLD_ERROR_INVALID;
    const uvec2 size_px = view->size_px;
    const wold_camera_desc camera = view->camera;
    const wold_dissolve_desc dissolve = view->dissolve;
    const view_debug debug = view->debug;
    const uint64_t frame_count = view->frame_count;
    const overlay own_overlay = view->overlay;
    const wold_post_desc post = view->post.desc;
    const array heat_haze = view->scene->heat_haze;
    const scene_water water = view->scene->water;
    scene_mud *const mud = view->scene->mud;
    const double lowest_y_m = view->scene->casters.lowest_y_m;
    const uint32_t shrink = divide_up(max_u32(size_px.x, size_px.y), LONGEST_SIDE_PX);
    view->size_px = (uvec2){divide_up(size_px.x, shrink), divide_up(size_px.y, shrink)};
    view->overlay = (overlay){0};
    view->debug = (view_debug){0};
    view->scene->heat_haze = ARRAY_OF(wold_heat_haze_desc);
    view->scene->water = SCENE_WATER_EMPTY;
    view->scene->mud = NULL;

    props p = {.view = view,
               .place = place_before(&view->camera),
               .wet = water.bodies.slots.count || mud,
               .muddy = mud != NULL};
    const wold_result result = rehearse(&p);
    strike(&p);

    overlay_free(&view->overlay, view->scene->renderer);
    view->overlay = own_overlay;
    array_free(&view->scene->heat_haze);
    view->scene->heat_haze = heat_haze;
    water_free(gpu_of(view), &view->scene->water);
    view->scene->water = water;
    mud_free(view->scene);
    view->scene->mud = mud;
    view->post.desc = post;
    view->size_px = size_px;
    view->camera = camera;
    view->dissolve = dissolve;
    view->debug = debug;
    view->frame_count = frame_count;
    stats_forget(&view->stats);
    view->scene->casters.lowest_y_m = lowest_y_m;
    view->prepared.done = result == WOLD_OK;
    wold_view_reset(view);
    return result;
}
