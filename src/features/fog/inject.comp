#version 460
// Finds each froxel's optical depth, and the light that it scatters towards the camera.
//
// No froxel is lit where it cannot be seen. A column follows its own line of sight only as deep as
// that is clear. From there it follows the deepest pixel that looks it up, and ends where that
// does.
#include "features/fog/common.glsl"

#include "features/fog/medium.glsl"
#include "shading/lights.glsl"
#include "shading/probes.glsl"

#include "features/fog/lamps.glsl"

const float HISTORY_KEPT = 0.9;

struct Column {
    vec2 screen;
    Sight own;
    Sight deepest;
    float nearest_m;
    float own_end_m;
    float end_m;
    vec3 glow_nits;
    vec3 main_nits; // likewise, of the main light without its shadow
    uvec4 volumes;
};

// Sums over the pieces of a froxel.
struct Froxel {
    vec4 optical_depths; // of scattering in rgb, and of extinction in a
    vec2 main_lit;       // times the optical depth, and that depth
    vec3 lamp_nits;
};

float main_light_share(Sight sight, vec2 depths_m, float jitter)
{
    float past_ground = light_past_ground(
        sight.start_m + sight.step_m * mix(depths_m.x, depths_m.y, jitter), false, 0.0);
    if (!has_cascades() || past_ground == 0.0)
        return past_ground;
    float steps = float(args.shadow_steps);
    float lit = 0.0;
    for (float i = jitter; i < steps; i++)
        lit += cascade_light_in_air(sight.start_m +
                                    sight.step_m * mix(depths_m.x, depths_m.y, i / steps));
    return past_ground * lit / steps;
}

// A piece lies on one line of sight and in one cluster.
void add_piece(Column column, vec2 depths_m, uint cluster_slice, float pattern, vec2 jitters,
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
    if (WITH_MAIN_SHADOW)
        sum.main_lit += vec2(main_light_share(sight, depths_m, jitters.x), 1.0) * optical_depths.a;

    Clusters clusters = args.lighting.clusters;
    if (clusters.light_count == 0U)
        return;
    Stretch stretch = Stretch(sight.start_m, sight.step_m / per_depth, depths_m * per_depth,
                              layer / length_m, jitters.y);
    uvec3 cell = uvec3(cell_at(clusters, column.screen * view.size_px, 0.0).xy, cluster_slice);
    vec3 nits = vec3(0.0);
    FOR_EACH_LIGHT(clusters, cell,
                   if ((light & args.lamp_turn.y - 1U) == args.lamp_turn.x)
                       add_lamp_glow(light, stretch, nits))
    sum.lamp_nits += nits * optical_depths.rgb * (float(args.lamp_turn.y) / length_m);
}

// The light that leaves it, which it has dimmed itself, and its optical depth.
vec4 lit(Column column, Froxel froxel, float main_share)
{
    vec3 nits = froxel.lamp_nits +
                (column.glow_nits + main_share * column.main_nits) * froxel.optical_depths.rgb;
    return vec4(nits * mean_decay(froxel.optical_depths.a), froxel.optical_depths.a);
}

float main_share_of(Froxel froxel)
{
    return WITH_MAIN_SHADOW ? froxel.main_lit.x / max(froxel.main_lit.y, 1e-30) : 1.0;
}

float next_stop_m(float from_m, float stop_m)
{
    return from_m < stop_m ? stop_m : ENDLESS_M;
}

Froxel froxel_between(Column column, uvec3 index, vec2 depths_m, vec3 middle_m)
{
    vec2 jitters =
        0.01 + 0.98 * fract(gradient_noise(vec2(index.xy) + 5.588238 * float(index.z)).x +
                            vec2(args.jitter, args.lamp_jitter));
    float pattern = 0.0;
    if (args.has_noise != 0U)
        pattern = patchiness(middle_m, (depths_m.y - depths_m.x) * length(column.own.step_m));
    Froxel sum = Froxel(vec4(0.0), vec2(0.0), vec3(0.0));
    uint slice = args.lighting.clusters.culled != 0U ? slice_at(depths_m.x) : CLUSTER_SLICES - 1U;
    for (float from_m = depths_m.x; from_m < depths_m.y;) {
        float border_m = slice + 1U < CLUSTER_SLICES ? slice_border_m(slice + 1U) : ENDLESS_M;
        float to_m = min(min(depths_m.y, border_m), min(next_stop_m(from_m, column.nearest_m),
                                                        next_stop_m(from_m, column.own_end_m)));
        if (to_m > from_m)
            add_piece(column, vec2(from_m, to_m), slice, pattern, jitters, sum);
        if (to_m == column.nearest_m)
            store(args.near_part, index.xy, lit(column, sum, main_share_of(sum)));
        slice += uint(to_m >= border_m);
        from_m = max(from_m, to_m);
    }
    return sum;
}

// Where a point was in the last frame's histories.
vec3 place_before(vec3 relative_m)
{
    vec3 seen_m = in_frustum_axes(args.before, relative_m);
    return vec3(table_uv(screen_in(args.before, seen_m), FOG.columns),
                fog_slice_at(args.log_step_before, max(seen_m.z, -1.0)) / float(FOG_SLICES));
}

float main_share_over_time(uvec3 index, vec3 middle_m, Froxel froxel)
{
    if (!WITH_MAIN_SHADOW || args.history == 0U)
        return main_share_of(froxel);
    vec2 sum = vec2(main_share_of(froxel), froxel.main_lit.y > 0.0) * (1.0 - HISTORY_KEPT);
    vec3 place = place_before(middle_m);
    if (args.history_before != 0U && sum.y > 0.0 && saturate(place) == place)
        sum += sample_volume(args.history_before, place).xy * HISTORY_KEPT;
    imageStore(volume_images[args.history], ivec3(index), sum.xyxy);
    return sum.x / max(sum.y, 1e-6);
}

vec3 main_light_nits(Sight sight, float depth_m)
{
    vec3 lux = args.main_light.lux;
    if (WITH_ATMOSPHERE && args.main_name >= OWNER_BODY && args.main_name != NO_MAIN_LIGHT)
        lux = body_lux_at(args.main_light, sight.start_m + sight.step_m * depth_m);
    return lux * phase(dot(normalize(sight.step_m), args.main_light.direction));
}

void fill_froxel(Column column, uvec3 index, vec2 depths_m)
{
    vec3 middle_m =
        column.own.start_m + column.own.step_m * fog_slice_m(FOG.log_step, float(index.z) + 0.5);
    Froxel froxel = froxel_between(column, index, depths_m, middle_m);
    if ((LIGHTING & LIGHTING_PROBES) != 0U) {
        // From its near end, since its middle may lie beyond a wall.
        vec4 probed = probes_diffuse(probes_at(column.own.start_m + column.own.step_m * depths_m.x,
                                               vec3(0.0), column.screen * view.size_px),
                                     normalize(column.own.step_m));
        column.glow_nits = probed.rgb + column.glow_nits * max(1.0 - probed.a, 0.0);
    }
    imageStore(volume_images[args.result], ivec3(index),
               lit(column, froxel, main_share_over_time(index, middle_m, froxel)));
}

Column column_at(uvec2 index, vec4 sights, float middle_depth_m)
{
    Sight own = sight_through(screen_of(index));
    vec4 glow = fetch(args.glow, index);
    Column column = Column(screen_of(index), own, sight_of_pixel(sights.zw), glow.a, sights.x,
                           sights.y, glow.rgb, main_light_nits(own, middle_depth_m), uvec4(0U));
    if (args.volume_count > 0U)
        column.volumes = args.volume_masks.at[column_index(index)];
    return column;
}

void main()
{
    uvec3 index = gl_GlobalInvocationID * uvec3(1U, 1U, SLICES_PER_THREAD);
    if (!is_column(index.xy))
        return;
    uint end = index.z + SLICES_PER_THREAD;
    vec4 sights = fetch(args.sights, index.xy);
    float near_m = fog_slice_m(FOG.log_step, float(index.z));
    if (near_m < sights.y) {
        Column column =
            column_at(index.xy, sights, fog_slice_m(FOG.log_step, 0.5 * float(index.z + end)));
        for (; index.z < end && near_m < column.end_m; index.z++) {
            float far_m = fog_slice_m(FOG.log_step, float(index.z + 1U));
            fill_froxel(column, index, vec2(near_m, min(far_m, column.end_m)));
            near_m = far_m;
        }
    }
    // Nothing is known of the rest.
    for (; WITH_MAIN_SHADOW && args.history != 0U && index.z < end; index.z++)
        imageStore(volume_images[args.history], ivec3(index), vec4(0.0));
}
