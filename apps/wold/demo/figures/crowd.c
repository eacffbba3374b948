#include "crowd.h"

#include "../lighting.h"
#include "../store/glb.h"
#include "cast.h"
#include "horse.h"

#define LANTERN_NAME "lantern"

/* The camera takes the same route this far behind, so it looks across the inside of each bend. */
#define TRAIL_M 7.8F
#define CAMERA_HEIGHT_M 3.7F
#define CAMERA_KEYS 24

/* Takes `name` over. */
static void add_figure(stage *s, const figure *f, json_t *name, thing_class kind)
{
    json_t *object = json_pack("{ss ss sb sb}", "model", f->file, "animation", CLIP_NAME,
                               "dissolves", f != followed_figure, "clears", false);
    if (f->mounted) {
        stage_set(s, object, "scene",
                  json_string(kind == CLASS_HORSE ? HORSE_NOUN " 1" : RIDER_NOUN " 1"));
    }
    if (glms_vec2_norm(f->afield) > 0) {
        stage_set(s, object, "position", json_triple(v3(f->afield.x, 0, f->afield.y)));
        stage_set(s, object, "on_ground", json_true());
        stage_set(s, object, "align", json_real(0.7));
        stage_set(s, object, "bends_grass", json_real(kind == CLASS_HORSE ? 1.3 : 0));
    }
    stage_add_object(s, name, kind, object);
}

void crowd_add(stage *s)
{
    for (const figure *f = cast; f < cast + cast_count; f++) {
        add_figure(s, f, json_string(f->name), CLASS_PERSON);
        if (f->mounted) {
            add_figure(s, f, json_sprintf("%s's horse", f->name), CLASS_HORSE);
        }
    }
    lighting_add_carried(s, LANTERN_NAME, followed_figure->name, LANTERN_JOINT);
}

json_t *crowd_camera(stage *s)
{
    gait g;
    figure_plan(followed_figure, &g);
    const float trail = TRAIL_M / g.distances_m[ROUTE_SAMPLES];
    json_t *keys = json_array();
    for (int i = 0; i <= CAMERA_KEYS; i++) {
        const float lap = ratio(i % CAMERA_KEYS, CAMERA_KEYS);
        stage_append(s, keys,
                     json_pack("{sfsoso}", "time", g.duration_s * ratio(i, CAMERA_KEYS), "position",
                               json_triple(raised(gait_body(&g, lap - trail).at, CAMERA_HEIGHT_M)),
                               "look_at", json_triple(raised(gait_body(&g, lap).at, 1.4F))));
    }
    return json_pack("{sis{sosb}}", "fov_y", 50, "path", "keys", keys, "loop", true);
}

/* A figure's clip carries it along its route while its own origin stays put, so the target is the
 * lantern in its hand. */
json_t *crowd_dissolve(void)
{
    return json_pack("{sssfsf}", "target", LANTERN_NAME, "radius", 0.8, "softness", 0.35);
}
