// The Surface of the ground, and of grass, which is lit as the ground under it is.
#include "features/land/layers.glsl"
#include "scene/ground.glsl"

// Neighbouring pixels may show something else, so the steps come from the ground's plane.
Patch patch_at(vec3 relative_m)
{
    vec3 normal = ground_normal(spot_at(relative_m.xz));
    vec3 to_eye = direction_to_eye(relative_m);
    float facing = max(abs(dot(normal, to_eye)), 0.03);
    vec2 pixel_m = pixel_size_m_at(view_depth_m(relative_m)) * exp2(view.mip_bias);
    mat2x3 steps_m = mat2x3((view.right - to_eye * (dot(normal, view.right) / facing)) * pixel_m.x,
                            (to_eye * (dot(normal, view.up) / facing) - view.up) * pixel_m.y);
    return Patch(relative_m, normal, steps_m, max(pixel_m.x, pixel_m.y) * pow(facing, -0.4));
}

// What the heights are too coarse to hold. Level land stays smoother than slopes.
vec3 bumps_of(Noises noises, vec3 normal)
{
    vec2 slope = noises.fine.xy * LOOK.bumps.x + noises.middle.xy * LOOK.bumps.y +
                 noises.wide.xy * LOOK.bumps.z;
    return vec3(-slope.x, 0.0, -slope.y) * (0.04 + 0.5 * length(normal.xz));
}

// `rise` is 0 at the root and 1 at the tip. `hue` is the clump's own, within wide patches.
vec3 grass_color(float rise, float hue, Noises noises)
{
    hue =
        saturate(0.2 + 0.5 * hue + 0.45 * noises.middle.b + 0.25 * (noises.fine.b + noises.wide.b));
    return mix(mix(view.grass.roots[0], view.grass.roots[1], hue),
               mix(view.grass.tips[0], view.grass.tips[1], hue), rise);
}

// What a sward comes to from afar: its tips from the side, and more of its depth from above.
vec3 sward_color(Patch here, Noises noises)
{
    float steepness = saturate(dot(direction_to_eye(here.relative_m), here.normal));
    return grass_color(mix(0.71, 0.5, sqrt(steepness)), 0.5, noises);
}

// The mask multiplies the density, and the share of bare ground falls exponentially with that.
float grass_fullness_at(vec2 site_m, float footprint_m)
{
    if (view.grass.mask == 0U)
        return view.grass.fullness;
    return 1.0 - pow(max(1.0 - view.grass.fullness, 1e-6), grass_share_at(site_m, footprint_m));
}

// The blades stand on end, so they catch a low light from the front and from behind.
void add_grass(float share, vec3 color, inout Surface surface)
{
    vec3 to_eye = direction_to_eye(surface.relative_m);
    surface.base_color = mix(surface.base_color, color, share);
    surface.roughness = mix(surface.roughness, 0.85, share);
    surface.occlusion = mix(surface.occlusion, 1.0, share);
    surface.translucency = view.grass.translucency * share;
    surface.thin_normal = to_eye - surface.smooth_normal * dot(to_eye, surface.smooth_normal);
    surface.thin_front = 0.7;
}

// `grain` is the colour over its mean.
vec3 with_photo(vec3 color, vec3 grain, Patch here)
{
    vec3 xz1 = vec3(here.relative_m.xz, 1.0);
    vec2 uv = vec2(dot(LOOK.photo_u, xz1), dot(LOOK.photo_v, xz1));
    if (saturate(uv) != uv)
        return color;
    mat2 steps = uv_steps(
        here, mat2x3(LOOK.photo_u.x, 0.0, LOOK.photo_u.y, LOOK.photo_v.x, 0.0, LOOK.photo_v.y));
    uint first = (VARIANT & LAND_ANISOTROPIC) != 0U ? view.first_sampler : FIRST_ISOTROPIC_SAMPLER;
    vec4 photo = textureGrad(sampler2D(textures[LOOK.photo], samplers[first + SAMPLER_KIND_CLAMP]),
                             uv, steps[0], steps[1]);
    // The grain is for close by, where the photo has run out of detail.
    vec2 texels = vec2(textureSize(textures[LOOK.photo], 0)) * (abs(steps[0]) + abs(steps[1]));
    return mix(color, photo.rgb * mix(grain, vec3(1.0), saturate(2.0 * texels.x)), photo.a);
}

// As in MudImages. All zero changes nothing.
struct Mud {
    vec4 paint;
    vec4 shape;
    vec4 finish;
};

Mud mud_here()
{
    uvec2 pixel = uvec2(gl_FragCoord.xy);
    if (args.mud.paint == 0U)
        return Mud(vec4(0.0), vec4(0.0), vec4(0.0));
    return Mud(fetch(args.mud.paint, pixel), fetch(args.mud.shape, pixel),
               fetch(args.mud.finish, pixel));
}

void add_mud(Mud mud, bool on_blade, inout Surface surface)
{
    surface.base_color = mix(surface.base_color, mud.paint.rgb * mud.paint.rgb, mud.paint.a);
    surface.own_light = 1.0 - mud.finish.z;
    if (on_blade)
        return;
    vec3 normal = mix(surface.normal, surface.smooth_normal, mud.paint.a);
    surface.normal = normalize(normal - vec3(mud.shape.x, 0.0, mud.shape.y) * normal.y);
    surface.roughness = mix(surface.roughness, mud.finish.x, mud.paint.a);
    surface.occlusion = mix(surface.occlusion, 1.0, mud.paint.a) * (1.0 - mud.finish.y);
    // What is smooth is so by a film of water, which reflects as water does.
    float film = mud.paint.a * (1.0 - smoothstep(0.3, 0.8, mud.finish.x));
    surface.grazing_reflectance = mix(surface.grazing_reflectance, 1.0, film);
    surface.facing_reflectance = mix(surface.facing_reflectance, vec3(0.02), film);
}

// `blade` is a mark of grass, or 0. Ground that grass covers has the grass's class, or a meadow's
// would change where its blades end.
Surface ground_surface(vec3 relative_m, uint blade, out uint semantic_class)
{
    Mud mud = mud_here();
    Patch here = patch_at(relative_m);
    here.relative_m.xz -= mud.shape.zw;
    vec3 site_m = uncurved(relative_m) + LOOK.eye_m;
    Noises noises = noises_at(site_m.xz, here.footprint_m);
    vec3 bumpy = normalize(here.normal + bumps_of(noises, here.normal));
    Surface surface = plain_surface(relative_m, here.normal);
    surface.on_ground = true;
    // Rough ground hides most of its own sheen.
    surface.grazing_reflectance = 0.3;
    surface.facing_reflectance *= 0.3;

    float fade =
        smoothstep(view.grass.near_m, view.grass.far_m, distance(relative_m, view.vantage_m));
    float grass = 1.0;
    vec3 sward = sward_color(here, noises);
    vec3 color = sward;
    vec3 grain = vec3(1.0);
    semantic_class = view.grass.semantic_class;
    if (blade != 0U) {
        vec3 traits = unpackUnorm4x8(blade).xyz;
        color = mix(grass_color(traits.x, traits.y, noises) * mix(0.7, 1.3, traits.z), color, fade);
        surface.normal = bumpy;
    } else {
        Works works = works_at(site_m.xz);
        Layered covers =
            covers_at(site_m, normalize(here.normal + bumpy), noises, here.footprint_m);
        Soil soil = with_road(layered_soil(here, covers, noises), here, works, noises);
        float near = 1.0 - smoothstep(0.1 * view.grass.near_m, view.grass.near_m,
                                      distance(relative_m, view.vantage_m));
        grass = grass_fullness_at(site_m.xz, here.footprint_m) * soil.grass *
                grass_share_beside(works) * (1.0 - mud.finish.w);
        color *= mix(vec3(1.0), soil.grain, 0.6) * (1.0 - 0.45 * near);
        surface.base_color = soil.color;
        grain = soil.grain;
        surface.roughness = saturate(soil.roughness);
        surface.occlusion = soil.occlusion;
        surface.normal = normalize(bumpy + soil.tilt * (1.0 - 0.6 * grass));
        if (grass <= 0.5)
            semantic_class = mud.paint.a > 0.5 ? CLASS_MUD : soil.semantic_class;
    }
    add_grass(grass, color, surface);
    if (LOOK.photo != 0U)
        surface.base_color =
            with_photo(surface.base_color, mix(grain, color / max(sward, 1e-3), grass), here);
    if (LOOK.tint != 0U)
        surface.base_color *= spanning_map(LOOK.tint, site_m.xz, here.footprint_m).rgb;
    surface.base_color = saturate(surface.base_color);
    if (args.mud.paint != 0U)
        add_mud(mud, blade != 0U, surface);
    return surface;
}
