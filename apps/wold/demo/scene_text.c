#include "scene_text.h"

#include "banners.h"
#include "figures/crowd.h"
#include "land/landscape.h"
#include "land/marsh.h"
#include "lighting.h"
#include "outdoors.h"
#include "store/assets.h"
#include "store/layout.h"
#include "weathering.h"

#define COMPENSATION_EV (-0.3F)
#define NIGHT 0.65F
#define BLOOM 0.07F
#define VIGNETTE 0.2F
#define CONTACT_SHADOWS_M 0.25F
#define SHADOW_DISTANCE_M 1200.0F

typedef struct shot {
    const char *name;
    vec3s position, look_at;
    float fov_y_deg;
    bool on_ground; /* both heights are above the terrain */
} shot;

/* The first is the default. */
static const shot shots[] = {
    {"valley", {{108, 1.6F, 134}}, {{22, 6, -12}}, 40, true},
    {"road", {{64, 1.7F, 52.5F}}, {{10, 7, 22}}, 40, true},
    {"forest", {{-108, 1.7F, 246}}, {{-20, 8, 215}}, 46, true},
    {"hilltop", {{272, 2, 228}}, {{0, 34, -20}}, 40, true},
    {"mud", {{41.5F, 2.1F, 80}}, {{56, 0.6F, 88}}, 42, true},
    {"dawn", {{-0.6F, 1.15F, 8}}, {{7.3F, 4.3F, -8}}, 50, false},
    {"torches", {{-1.5F, 1.9F, 2.3F}}, {{-0.4F, 2.3F, -12}}, 64, false},
    {"square", {{-2.4F, 1.25F, 11.8F}}, {{1.8F, 4.5F, -12}}, 48, false},
    {"well", {{6.4F, 1.3F, 0.4F}}, {{-8, 3.4F, 3.6F}}, 52, false},
    {"market", {{2.4F, 1.35F, 7.6F}}, {{12.5F, 2.35F, -2.5F}}, 44, false},
    {"lane", {{0.1F, 1.5F, -10}}, {{0.8F, 7.2F, -33}}, 60, false},
    {"inn", {{-6.9F, 1.3F, 7.4F}}, {{-6.2F, 3.3F, -6}}, 52, false},
    {"rooftops", {{-4, 10.5F, 17}}, {{3.4F, 5.9F, -12}}, 54, false},
};

static void add_smoke(stage *s, vec3s chimney, int index)
{
    const float own = hash_cell(index, 0, 2);
    stage_append(s, s->emitters,
                 json_pack("{sssosfsfsi}", "effect", "smoke", "position",
                           json_triple(raised(chimney, -0.1F)), "scale", 0.5F + (0.3F * own),
                           "density", 0.7F, "seed", index));
}

/* Down from the first camera's hill, over the marsh, and round the village above its trees. */
static json_t *describe_flight(stage *s)
{
    static const struct {
        float time_s;
        vec3s position, look_at;
    } keys[] = {{0, {{112, 9, 138}}, {{22, 6, -12}}},
                {8, {{62, 17, 78}}, {{4, 7, -10}}},
                {14, {{14, 21, 40}}, {{0, 8, -12}}},
                {20, {{-27, 22, 20}}, {{2, 8, -14}}}};
    json_t *path = json_array();
    for (int i = 0; i < COUNT_OF(keys); i++) {
        stage_append(s, path,
                     json_pack("{sfsoso}", "time", keys[i].time_s, "position",
                               json_triple(keys[i].position), "look_at",
                               json_triple(keys[i].look_at)));
    }
    return json_pack("{sbsis{sbsiso}}", "on_ground", true, "fov_y", 44, "path", "ease", true,
                     "clearance", 6, "keys", path);
}

static json_t *describe_cameras(stage *s)
{
    const vec3s drift =
        v3(0.9F * stage_wave(s, 41, 0), 0.12F * stage_wave(s, 17, 0), -0.8F * stage_wave(s, 59, 0));
    json_t *cameras = json_object();
    for (int i = 0; i < COUNT_OF(shots); i++) {
        const bool drifts = i == 0 || strcmp(shots[i].name, "dawn") == 0;
        const vec3s position = drifts ? add(shots[i].position, drift) : shots[i].position;
        json_t *camera = json_pack("{sososf}", "position", json_triple(position), "look_at",
                                   json_triple(shots[i].look_at), "fov_y", shots[i].fov_y_deg);
        if (shots[i].on_ground) {
            stage_set(s, camera, "on_ground", json_true());
        }
        stage_set(s, cameras, shots[i].name, camera);
    }
    stage_set(s, cameras, FOLLOWING_CAMERA, crowd_camera(s));
    stage_set(s, cameras, "flight", describe_flight(s));
    return cameras;
}

/* It gives windows and puddles the houses that are out of the picture. Diffuse light is baked. */
static json_t *describe_probes(void)
{
    return json_pack("[{sssososbsisisi}]", "name", "square", "position", json_triple(v3(-1, 4, 1)),
                     "size", json_triple(v3(26, 8.4F, 27)), "ambient", false, "bounces", 1,
                     "face_size", 64, "range", 30);
}

/* They are scenery: a box around a house or a fence would stop a vehicle well short of it. */
static void dress_things(stage *s)
{
    for (size_t i = 0; i < json_array_size(s->objects); i++) {
        json_t *object = json_array_get(s->objects, i);
        stage_set(s, object, "emission_scale", json_real(s->hour.lamps));
        stage_set(s, object, "clears", json_false());
        stage_set(s, object, "stops_vehicles", json_false());
        stage_set(s, object, "catches_spray", json_false());
    }
}

/* Fixed, so that a class keeps its number whatever is hidden or added. */
static json_t *describe_classes(stage *s)
{
    json_t *classes = json_object();
    for (thing_class kind = CLASS_BUILDING; kind < CLASS_COUNT; kind++) {
        stage_set(s, classes, class_name(kind),
                  json_integer(WOLD_FIRST_OWN_CLASS + (int)(kind - CLASS_BUILDING)));
    }
    return classes;
}

char *scene_text(const world *moving, json_t *things, hour now, bool following)
{
    stage s = {.hour = now,
               .objects = things,
               .lights = json_array(),
               .emitters = json_array(),
               .heat_haze = json_array()};
    dress_things(&s);
    landscape_add_objects(&s);
    crowd_add(&s);
    lighting_add_held(&s);
    json_t *materials = weathering_materials();
    banners_add(&s, materials);
    for (int i = 0; i < moving->lamp_count; i++) {
        lighting_add(&s, &moving->lamps[i], i);
    }
    for (int i = 0; i < moving->chimney_count; i++) {
        add_smoke(&s, moving->chimneys[i], i);
    }
    json_t *root = json_pack(
        "{si so so so so s{sfsf} s{sfsfs{so}} s{sf} ss so so so so so}", "version", 1, "site",
        outdoors_site(), "environment", outdoors_air(now), "clouds", outdoors_clouds(now), "fog",
        outdoors_fog(now), "exposure", "compensation", COMPENSATION_EV, "night", NIGHT, "post",
        "bloom", BLOOM, "vignette", VIGNETTE, "distortion", "sources", s.heat_haze, "shadows",
        "distance", SHADOW_DISTANCE_M, "camera", shots[0].name, "cameras", describe_cameras(&s),
        "wind", landscape_wind(), "terrain", landscape_terrain(&s), "objects", s.objects, "lights",
        s.lights);
    marsh_describe(&s, root);
    stage_set(&s, root, "classes", describe_classes(&s));
    stage_set(&s, root, "emitters", s.emitters);
    stage_set(&s, root, "materials", materials);
    stage_set(&s, root, "decals", weathering_decals(&s, moving));
    stage_set(&s, root, "probes", describe_probes());
    stage_set(&s, root, "indirect", json_pack("{sf}", "contact_shadows", CONTACT_SHADOWS_M));
    stage_set(&s, root, "first_person", json_pack("{sb}", "hidden", true));
    if (following) {
        stage_set(&s, root, "dissolve", crowd_dissolve());
    }
    char *text = s.out_of_memory || !root ? NULL : layout_json(root);
    json_decref(root);
    return text;
}
