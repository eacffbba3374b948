// The shadows of ruts and berms in the main light, which no shadow map has.
#include "scene/ground.glsl"
#include "scene/mud.glsl"

const float MUD_SHADOW_REACH_M = 1.4;

// Whether the way from a point crosses a tile, within that reach.
bool is_near_tile(vec2 relative_m, vec2 way)
{
    for (int i = 0; i < 4; i++)
        if (mud_site_at(relative_m + way * (MUD_SHADOW_REACH_M / 3.0 * float(i))).tile != 0U)
            return true;
    return false;
}

// The share of the light that they take from a point in a block. `to_light` may be 0.
float mud_shadow(vec3 relative_m, bool on_ground, vec3 to_light, vec2 pixel)
{
    float aside = length(to_light.xz);
    if (to_light.y <= 0.0 || aside < 0.05 || MUD.deepest_m + MUD.highest_m == 0.0)
        return 0.0;
    vec2 way = to_light.xz / aside;
    if (!is_near_tile(relative_m.xz, way))
        return 0.0;
    vec2 spot = spot_at(relative_m.xz);
    float height_m = on_ground ? mud_height_m(relative_m.xz) : relative_m.y - drawn_y_m(spot);
    vec3 normal = ground_normal(spot);
    // Ground that faces away from the light is dark already, and would show the tiles' edges.
    float climb = max(dot(to_light, normal) / (normal.y * aside), 0.0);
    float reach_m = min((MUD.highest_m - height_m) / max(climb, 1e-3), 1.2 * MUD_SHADOW_REACH_M);
    float buried = 0.0;
    for (float away_m = 0.05 * pow(1.45, bayer(pixel) - 0.5); away_m < reach_m && buried < 1.0;
         away_m *= 1.45) {
        float above_m = mud_height_m(relative_m.xz + way * away_m) - height_m;
        buried = max(buried, (above_m - climb * away_m) / (0.012 + 0.04 * away_m));
    }
    return smoothstep(0.0, 1.0, buried);
}
