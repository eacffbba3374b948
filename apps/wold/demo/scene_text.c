#include "scene_text.h"

#include "figures/crowd.h"
#include "lighting.h"
#include "outdoors.h"
#include "store/assets.h"

#define COMPENSATION_EV (-0.3F)
#define NIGHT 0.65F
#define BLOOM 0.07F
#define SHADOW_DISTANCE_M 80.0F /* from any camera to the far end of the village */

typedef struct shot {
    const char *name;
    vec3s position, look_at;
    float fov_y_deg;
} shot;

/* The first is the default. */
static const shot shots[] = {
    {"dawn", {{-0.6F, 1.15F, 8}}, {{7.3F, 4.3F, -8}}, 50},
    {"torches", {{-1.5F, 1.9F, 2.3F}}, {{-0.4F, 2.3F, -12}}, 64},
    {"square", {{-2.4F, 1.25F, 11.8F}}, {{1.8F, 4.5F, -12}}, 48},
    {"well", {{6.4F, 1.3F, 0.4F}}, {{-8, 3.4F, 3.6F}}, 52},
    {"market", {{2.4F, 1.35F, 7.6F}}, {{12.5F, 2.35F, -2.5F}}, 44},
    {"lane", {{0.1F, 1.5F, -10}}, {{0.8F, 7.2F, -33}}, 60},
    {"inn", {{-6.9F, 1.3F, 7.4F}}, {{-6.2F, 3.3F, -6}}, 52},
    {"rooftops", {{-4, 10.5F, 17}}, {{3.4F, 5.9F, -12}}, 54},
};

static void add_smoke(stage *s, vec3s chimney, int index)
{
    const float own = hash_cell(index, 0, 2);
    const vec3s lean_deg = v3(0, (40 * own) - 20, -14 + (6 * stage_wave(s, 7, own)));
    stage_append(s, s->objects,
                 json_pack("{sssososfsb}", "model", SMOKE_FILE, "position", json_triple(chimney),
                           "rotation", json_triple(lean_deg), "scale", 0.8F + (0.5F * own),
                           "shadows", false));
}

static json_t *describe_cameras(stage *s)
{
    const vec3s drift =
        v3(0.9F * stage_wave(s, 41, 0), 0.12F * stage_wave(s, 17, 0), -0.8F * stage_wave(s, 59, 0));
    json_t *cameras = json_object();
    for (int i = 0; i < COUNT_OF(shots); i++) {
        const vec3s position = i == 0 ? add(shots[i].position, drift) : shots[i].position;
        json_t *camera = json_pack("{sososf}", "position", json_triple(position), "look_at",
                                   json_triple(shots[i].look_at), "fov_y", shots[i].fov_y_deg);
        s->out_of_memory |= json_object_set_new(cameras, shots[i].name, camera) != 0;
    }
    s->out_of_memory |= json_object_set_new(cameras, FOLLOWING_CAMERA, crowd_camera(s)) != 0;
    return cameras;
}

char *scene_text(const world *moving, hour now, bool following)
{
    stage s = {.hour = now,
               .objects = json_pack("[{sssssf}]", "model", VILLAGE_FILE, "name", "village",
                                    "emission_scale", now.lamps),
               .lights = json_array()};
    for (int i = 0; i < moving->lamp_count; i++) {
        lighting_add(&s, &moving->lamps[i], i);
    }
    for (int i = 0; i < moving->chimney_count; i++) {
        add_smoke(&s, moving->chimneys[i], i);
    }
    crowd_add(&s);
    json_t *root = json_pack(
        "{si so so so so s{sfsf} s{sf} s{sf} ss so so so}", "version", 1, "site", outdoors_site(),
        "environment", outdoors_air(now), "clouds", outdoors_clouds(now), "fog", outdoors_fog(now),
        "exposure", "compensation", COMPENSATION_EV, "night", NIGHT, "post", "bloom", BLOOM,
        "shadows", "distance", SHADOW_DISTANCE_M, "camera", shots[0].name, "cameras",
        describe_cameras(&s), "objects", s.objects, "lights", s.lights);
    if (following) {
        s.out_of_memory |= json_object_set_new(root, "dissolve", crowd_dissolve()) != 0;
    }
    char *text = s.out_of_memory ? NULL : json_dumps(root, JSON_INDENT(1) | JSON_REAL_PRECISION(6));
    json_decref(root);
    return text;
}
