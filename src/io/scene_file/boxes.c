/* Places decals, probes and colliders, and gives a scene the first two. */
#include <stdlib.h>

#include "io/scene_file/builder.h"
#include "io/scene_file/settings_of_particles.h"

static wold_transform place_box(const wold_scene_file *file, const scene_key *key,
                                const box_settings *box)
{
    static const attach_settings unattached;
    wold_transform placed = transform_from(box->position, box->rotation, vector_of(box->size));
    const wold_heightfield *ground = scene_ground_for(file, key, box->on_ground, &unattached);
    if (ground)
        placed.position_m[1] += ground_height_near(ground, box->position[0], box->position[2]);
    return placed;
}

wold_result scene_check_count(const scene_key *list, uint32_t count, uint32_t limit)
{
    return count <= limit ? WOLD_OK
                          : KEY_FAIL(list, WOLD_DIAGNOSTIC_LIMIT,
                                     "has %u items, and the limit is %u", count, limit);
}

static wold_result place_colliders(wold_scene_file *file, const scene_key *root)
{
    const setting_items *colliders = &file->settings.colliders;
    const scene_key list = key_member(root, "colliders");
    IO_TRY(scene_check_count(&list, colliders->count, WOLD_MAX_COLLIDERS));
    for (uint32_t i = 0; i < colliders->count; i++) {
        const scene_key key = key_item(&list, i);
        const collider_settings *given = (const collider_settings *)colliders->values + i;
        file->colliders[i] = wold_collider_defaults((wold_collider_shape)given->shape);
        file->colliders[i].transform = place_box(file, &key, &given->box);
    }
    return WOLD_OK;
}

wold_result scene_place_boxes(wold_scene_file *file)
{
    const setting_items *decals = &file->settings.decals, *probes = &file->settings.probes;
    const scene_key root = key_root(&file->source);
    const scene_key decal_list = key_member(&root, "decals"),
                    probe_list = key_member(&root, "probes");
    IO_TRY(scene_check_count(&decal_list, decals->count, WOLD_MAX_DECALS));
    IO_TRY(scene_check_count(&probe_list, probes->count, WOLD_MAX_PROBES));
    file->decals = calloc((size_t)decals->count + 1, sizeof *file->decals);
    file->probe_places = calloc((size_t)probes->count + 1, sizeof *file->probe_places);
    if (!file->decals || !file->probe_places)
        return IO_OUT_OF_MEMORY(&file->source.to);
    for (uint32_t i = 0; i < decals->count; i++) {
        const scene_key key = key_item(&decal_list, i);
        const decal_settings *decal = (const decal_settings *)decals->values + i;
        file->decals[i].transform = place_box(file, &key, &decal->box);
        IO_TRY(scene_find_material(file, &key, decal->material, &file->decals[i].material));
    }
    for (uint32_t i = 0; i < probes->count; i++) {
        const scene_key key = key_item(&probe_list, i);
        file->probe_places[i] =
            place_box(file, &key, &((const probe_settings *)probes->values)[i].box);
    }
    return place_colliders(file, &root);
}

static wold_result describe_decal(builder *build, uint32_t index, wold_decal_desc *desc)
{
    const scene_object *placed = &build->file->decals[index];
    const decal_settings *settings =
        (const decal_settings *)build->file->settings.decals.values + index;
    *desc = wold_decal_defaults();
    desc->label = settings->box.name;
    desc->transform = placed->transform;
    desc->color_opacity = (float)settings->color_opacity;
    desc->normal_opacity = (float)settings->normal_opacity;
    desc->roughness_opacity = (float)settings->roughness_opacity;
    desc->emission_opacity = (float)settings->emission_opacity;
    desc->fade_start_deg = (float)settings->fade[0];
    desc->fade_end_deg = (float)settings->fade[1];
    desc->softness = (float)settings->softness;
    desc->order = (int32_t)settings->order;
    desc->receivers = (uint32_t)settings->receivers;
    return builder_get_material(build, placed, &desc->material);
}

static digest digest_decals(const wold_scene_file *file)
{
    digest sum = DIGEST_START;
    for (uint32_t i = 0; i < file->settings.decals.count; i++) {
        /* Copied by bytes, so that its padding stays zero. */
        decal_settings settings;
        memcpy(&settings, (const decal_settings *)file->settings.decals.values + i,
               sizeof settings);
        settings.material = settings.box.name = NULL;
        sum = DIGEST_ADD(sum, file->decals[i].transform.position_m); /* it may be on the ground */
        sum = digest_material(DIGEST_ADD(sum, settings), file, &file->decals[i]);
    }
    return sum;
}

/* Their order is that of their creation, so a change makes all anew. */
wold_result builder_set_decals(builder *build)
{
    wold_playback *playback = build->playback, *before = build->before;
    if (before && digest_decals(before->file) == digest_decals(build->file)) {
        playback->decal_count = before->decal_count;
        memcpy(playback->decals, before->decals, before->decal_count * sizeof(wold_decal));
        return WOLD_OK;
    }
    for (uint32_t i = 0; before && i < before->decal_count; i++)
        IO_TRY(wold_decal_destroy(build->scene, before->decals[i]));
    for (uint32_t i = 0; i < build->file->settings.decals.count; i++) {
        wold_decal_desc desc;
        IO_TRY(describe_decal(build, i, &desc));
        IO_TRY(wold_decal_create(build->scene, &desc, &playback->decals[i]));
        playback->decal_count++;
    }
    return WOLD_OK;
}

static wold_probe_desc probe_of(const wold_scene_file *file, uint32_t index)
{
    const probe_settings *settings = (const probe_settings *)file->settings.probes.values + index;
    wold_probe_desc desc = wold_probe_defaults();
    desc.label = settings->box.name;
    desc.transform = file->probe_places[index];
    floats_of(desc.offset_m, settings->offset, 3);
    desc.blend_m = (float)settings->blend;
    desc.range_m = (float)settings->range;
    desc.face_px = (uint32_t)settings->face_size;
    desc.bounces = (uint32_t)settings->bounces;
    desc.ambient = settings->ambient;
    desc.follows_light = settings->follows_light;
    return desc;
}

/* Each is set anew, since whatever has changed may be in its sight. */
wold_result builder_set_probes(builder *build)
{
    const uint32_t count = build->file->settings.probes.count;
    const uint32_t count_before = build->before ? build->before->probe_count : 0;
    for (uint32_t i = count; i < count_before; i++)
        IO_TRY(wold_probe_destroy(build->scene, build->before->probes[i]));
    for (uint32_t i = 0; i < count; i++) {
        const wold_probe_desc desc = probe_of(build->file, i);
        wold_probe *probe = &build->playback->probes[i];
        if (i < count_before)
            *probe = build->before->probes[i];
        IO_TRY(i < count_before ? wold_probe_set(build->scene, *probe, &desc)
                                : wold_probe_create(build->scene, &desc, probe));
        build->playback->probe_count++;
    }
    return WOLD_OK;
}
