#version 460
// Finds each froxel's optical depth, and the light that it scatters towards the camera.
//
// No light is ever taken from behind a surface. A column follows its own line of sight only as deep
// as that is clear. From there it follows the deepest pixel that looks it up, and ends where that
// one does.
#include "features/fog/common.glsl"

#include "features/fog/medium.glsl"
#include "shading/lights.glsl"

#include "features/fog/lamps.glsl"

const float HISTORY_KEPT = 0.9;

struct Column {
    vec2 screen;
    Sight own;
    Sight deepest;
    float own_end_m;
    float end_m;
    vec3 glow_nits;
    uvec4 volumes;
};

// Sums over the pieces of a froxel.
struct Froxel {
    vec4 optical_depths; // of scattering in rgb, and of extinction in a
    vec2 main_lit;       // times the optical depth, and that depth
    LampGlow lamps;
};

float main_light_share(Sight sight, vec2 depths_m, float jitter)
{
    float steps = float(args.shadow_steps);
    float lit = 0.0;
    for (float i = jitter; i < steps; i++)
        lit += cascade_light_in_air(sight.start_m +
                                    sight.step_m * mix(depths_m.x, depths_m.y, i / steps));
    return lit / steps;
}

// A piece lies on one line of sight and in one cluster.
void add_piece(Column column, vec2 depths_m, uint cluster_slice, float pattern, float jitter,
               inout Froxel sum)
{
    Sight sight = column.own;
    if (depths_m.x >= column.own_end_m)
        sight = column.deepest;
    float per_depth = length(sight.step_m);
    float length_m = (depths_m.y - depths_m.x) * per_depth;
    float layer = min(layer_optical_depth(FOG, column.own, depths_m.x, depths_m.y), 1e6);
    vec4 optical_depths = vec4(args.albedo, 1.0) * (layer * (1.0 + args.noise * pattern));
    if (args.volume_count > 0U)
        optical_depths += volumes_between(column.volumes, sight, depths_m, pattern);
    sum.optical_depths += optical_depths;
    if (max3(optical_depths.rgb) < 1e-9)
        return;
    if (WITH_CASCADES)
        sum.main_lit += vec2(main_light_share(sight, depths_m, jitter), 1.0) * optical_depths.a;

    Clusters clusters = args.lighting.clusters;
    if (clusters.light_count == 0U)
        return;
    Stretch stretch = Stretch(sight.start_m, sight.step_m / per_depth, depths_m * per_depth,
                              layer / length_m, jitter);
    uvec3 cell = uvec3(cell_at(clusters, column.screen * view.size_px, 0.0).xy, cluster_slice);
    LampGlow glow = LampGlow(vec3(0.0), vec3(0.0), vec3(0.0));
    FOR_EACH_LIGHT(clusters, cell, add_lamp_glow(light, stretch, glow))
    vec3 scattering_per_m = optical_depths.rgb / length_m;
    sum.lamps.exact_nits += glow.exact_nits * scattering_per_m;
    sum.lamps.steady_nits += glow.steady_nits * scattering_per_m;
    sum.lamps.shadowed_nits += glow.shadowed_nits * scattering_per_m;
}

Froxel froxel_between(Column column, vec2 depths_m, vec3 middle_m, float jitter)
{
    float pattern = 0.0;
    if (args.has_noise != 0U)
        pattern = patchiness(middle_m, (depths_m.y - depths_m.x) * length(column.own.step_m));
    Froxel sum = Froxel(vec4(0.0), vec2(0.0), LampGlow(vec3(0.0), vec3(0.0), vec3(0.0)));
    uint slice = args.lighting.clusters.culled != 0U ? slice_at(depths_m.x) : CLUSTER_SLICES - 1U;
    for (float from_m = depths_m.x; from_m < depths_m.y;) {
        float border_m = slice + 1U < CLUSTER_SLICES ? slice_border_m(slice + 1U) : ENDLESS_M;
        float to_m = min(min(depths_m.y, border_m),
                         from_m < column.own_end_m ? column.own_end_m : ENDLESS_M);
        if (to_m > from_m)
            add_piece(column, vec2(from_m, to_m), slice, pattern, jitter, sum);
        slice += uint(to_m >= border_m);
        from_m = max(from_m, to_m);
    }
    return sum;
}

// Where a point was in the last frame's histories.
vec3 place_before(vec3 relative_m)
{
    FogFrustum before = args.before;
    vec3 seen = (relative_m - before.eye_m) * mat3(before.right, -before.up, before.forward);
    vec2 screen =
        0.5 + 0.5 * seen.xy /
                  (before.half_extent * (before.orthographic != 0U ? 1.0 : max(seen.z, 1e-9)));
    return vec3(table_uv(screen, FOG.columns),
                fog_slice_at(before.log_step, max(seen.z, -1.0)) / float(FOG_SLICES));
}

// `now` is a share and a weight of 1, or all 0 where there is nothing to know.
vec3 over_time(FogHistory history, uvec3 froxel, vec3 place, vec4 now)
{
    if (history.result == 0U)
        return now.rgb;
    vec4 sum = now * (1.0 - HISTORY_KEPT);
    if (history.before != 0U && now.a > 0.0 && saturate(place) == place)
        sum += sample_volume(history.before, place) * HISTORY_KEPT;
    imageStore(volume_images[history.result], ivec3(froxel), sum);
    return sum.rgb / max(sum.a, 1e-6);
}

vec3 main_light_nits(vec3 relative_m, vec3 direction)
{
    vec3 lux = args.main_light.lux;
    if (WITH_ATMOSPHERE && args.main_name >= OWNER_BODY)
        lux = body_lux_at(args.main_light, relative_m);
    return lux * phase(dot(direction, args.main_light.direction));
}

void fill_froxel(Column column, uvec3 index)
{
    vec2 depths_m = vec2(fog_slice_m(FOG.log_step, float(index.z)),
                         min(fog_slice_m(FOG.log_step, float(index.z + 1U)), column.end_m));
    vec3 middle_m =
        column.own.start_m + column.own.step_m * fog_slice_m(FOG.log_step, float(index.z) + 0.5);
    float jitter =
        0.01 +
        0.98 * fract(gradient_noise(vec2(index.xy) + 5.588238 * float(index.z)).x + args.jitter);
    Froxel froxel = froxel_between(column, depths_m, middle_m, jitter);

    vec3 place = place_before(middle_m);
    float main_share = 1.0;
    if (WITH_CASCADES)
        main_share = over_time(args.main_history, index, place,
                               froxel.main_lit.xxxy / max(froxel.main_lit.y, 1e-30))
                         .x;
    vec3 nits = froxel.lamps.exact_nits;
    if (WITH_ATLAS) {
        vec3 steady = froxel.lamps.steady_nits;
        vec4 share = vec4(froxel.lamps.shadowed_nits / max(steady, 1e-30), max3(steady) > 0.0);
        nits += steady * over_time(args.lamp_history, index, place, share);
    }
    if (depths_m.x >= depths_m.y)
        return;
    vec3 glow_nits = column.glow_nits;
    if (args.main_name != NO_MAIN_LIGHT && main_share > 0.0)
        glow_nits += main_share * main_light_nits(middle_m, normalize(column.own.step_m));
    nits += glow_nits * froxel.optical_depths.rgb;
    // The froxel dims its own light.
    float optical_depth = froxel.optical_depths.a;
    imageStore(volume_images[args.result], ivec3(index),
               vec4(nits * mean_decay(optical_depth), optical_depth));
}

void main()
{
    uvec3 id = gl_GlobalInvocationID;
    if (!is_column(id.xy))
        return;
    vec4 sights = fetch(args.sights, id.xy);
    Column column =
        Column(screen_of(id.xy), sight_through(screen_of(id.xy)), sight_of_pixel(sights.zw),
               sights.x, sights.y, fetch(args.glow, id.xy).rgb, uvec4(0U));
    if (args.volume_count > 0U)
        column.volumes = args.volume_masks.at[column_index(id.xy)];
    for (uint slice = id.z * SLICES_PER_THREAD; slice < (id.z + 1U) * SLICES_PER_THREAD; slice++)
        fill_froxel(column, uvec3(id.xy, slice));
}
