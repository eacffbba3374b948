#version 460
// Finds how each particle looks now, and makes of it a sprite or an instance, and perhaps a light.
#extension GL_KHR_shader_subgroup_arithmetic : require

#include "features/particles/system.glsl"

layout(local_size_x = PARTICLE_GROUP_SIZE) in;
GPU_ARGS(ShowArgs)

#include "features/particles/machine.glsl"

// Anything smaller is drawn this large and fainter, or it would twinkle between samples.
const float LEAST_RADIUS_PX = 1.3;
const float LARGEST_SHIMMER = 0.02;

struct Shown {
    Place place;
    vec3 velocity_m_per_s;
    float age_s;
    float life_share;
    float size_m;
    vec3 color;
    float opacity;
    vec3 glow_nits;
    vec3 light_cd;
    float angle_rad;
    float spin_rad_per_s;
    float frame;
};

void run_look(inout Shown s)
{
    FOR_PHASE(PHASE_LOOK)
    {
        Change change = change_at(pc, s.life_share);
        uint target = INSTRUCTION.target;
        s.size_m = changed(s.size_m, change, target == ATTRIBUTE_SIZE);
        s.color = changed(s.color, change, target == ATTRIBUTE_COLOR);
        s.opacity = changed(s.opacity, change, target == ATTRIBUTE_OPACITY);
        s.glow_nits = changed(s.glow_nits, change, target == ATTRIBUTE_GLOW);
        s.light_cd = changed(s.light_cd, change, target == ATTRIBUTE_LIGHT);
        s.angle_rad = changed(s.angle_rad, change, target == ATTRIBUTE_ANGLE);
        s.spin_rad_per_s = changed(s.spin_rad_per_s, change, target == ATTRIBUTE_SPIN);
        s.frame = changed(s.frame, change, target == ATTRIBUTE_FRAME);
    }
    s.size_m = max(s.size_m, 0.0) * SYSTEM.scale;
    s.color = saturate(s.color * SYSTEM.color);
    s.opacity = saturate(s.opacity);
    s.glow_nits = max(s.glow_nits, 0.0) * SYSTEM.brightness;
    s.light_cd = max(s.light_cd, 0.0) * (SYSTEM.brightness * square(SYSTEM.scale));
    s.angle_rad = radians(s.angle_rad);
    s.spin_rad_per_s = radians(s.spin_rad_per_s) / SYSTEM.pace;
    s.frame = floor(max(s.frame, 0.0));
}

Shown shown_at(float age_s)
{
    vec3 end_m = PARTICLE.position_m;
    vec3 velocity = (end_m - PARTICLE.before_m) / STEP_S;
    float ahead_s = clamp(float(PARTICLE.steps & STEPS_MASK) * STEP_S - age_s, 0.0, STEP_S);
    Shown s = Shown(Place(PARTICLE.cell_m, end_m - velocity * ahead_s), velocity, age_s,
                    min(age_s / PARTICLE.life_s, 0.9999999), DEFAULT_SIZE_M, vec3(1.0), 1.0,
                    vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0);
    run_look(s);
    if (s.spin_rad_per_s != 0.0) {
        bool rests = (PARTICLE.steps & STEPS_HAS_HIT) != 0U && length(velocity) < 0.5 * SYSTEM.pace;
        s.angle_rad += s.spin_rad_per_s * (PARTICLE.turned_s - (rests ? 0.0 : ahead_s));
        s.spin_rad_per_s *= float(!rests);
    }
    return s;
}

void write_light(uint place, bool alive, Shown s)
{
    uint every = LOOK.light_every;
    if (place % every != 0U || place >= SYSTEM.slot_count)
        return;
    // A dark one is put behind the camera, where it is in no cluster.
    LocalLight light = LocalLight(
        Place(view.eye.cell_m, view.eye.offset_m + view.forward * (min(view.near_m, 0.0) - 2.0)),
        vec3(0.0), 1e-3, 1e-3, vec3(0.0), 0.0, 0.0);
    float range_m = LOOK.light_range_m * SYSTEM.scale;
    if (alive && max3(s.light_cd) > 0.0)
        light = LocalLight(s.place, s.light_cd, range_m, max(0.5 * s.size_m, 0.05 * range_m),
                           vec3(0.0), 0.0, 0.0);
    args.lights.at[SYSTEM.first_light + place / every] = light;
}

vec3 turned(vec3 v, vec3 axis, float angle_rad)
{
    return mix(axis * dot(axis, v), v, cos(angle_rad)) + cross(axis, v) * sin(angle_rad);
}

Stance stance_of(Shown s, float earlier_s)
{
    vec3 axis = random_offset(SPREAD_SPHERE, vec3(1.0), 1U);
    float angle_rad = s.angle_rad - s.spin_rad_per_s * earlier_s;
    return Stance(Place(s.place.cell_m, s.place.offset_m - s.velocity_m_per_s * earlier_s),
                  vec3[](turned(vec3(s.size_m, 0, 0), axis, angle_rad),
                         turned(vec3(0, s.size_m, 0), axis, angle_rad),
                         turned(vec3(0, 0, s.size_m), axis, angle_rad)));
}

// Every slot has one, without size if it is empty, so that their order never changes.
void write_instance(uint place, Shown s)
{
    uint first = SYSTEM.first_instance;
    uint mesh = SYSTEM.mesh;
    if (place == 0U)
        args.commands.at[SYSTEM.command] =
            DrawCommand(view.meshes.at[mesh].index_count, SYSTEM.slot_count,
                        view.meshes.at[mesh].indices, 0U, first + 1U);
    if (place >= SYSTEM.slot_count)
        return;
    uint row = first + place;
    Stance now = stance_of(s, 0.0);
    args.stances.at[row] = stance_of(s, args.elapsed_s);
    args.instances.at[row] =
        Instance(now.place, now.axes, s.size_m, mesh, SYSTEM.material, args.mesh_id,
                 INSTANCE_MOVED | row << INSTANCE_STANCE_SHIFT,
                 CLASS_PARTICLE << LAYER_CLASS_SHIFT, 0U);
}

// Gives its right and its up, and may move and lengthen it.
mat2x3 face(uint shape, Shown s, inout vec3 center_m, inout vec2 half_m)
{
    vec3 to_eye = direction_to_eye(center_m);
    mat2x3 axes = mat2x3(view.right, view.up);
    if (shape == SHAPE_FLAT) {
        mat3 level = axes_about(unpacked_direction(PARTICLE.up));
        axes = mat2x3(level[0], -level[2]);
    } else if (shape != SHAPE_BILLBOARD) {
        // Seen from above, it leans back so as not to vanish.
        vec3 along = unit(vec3(0, 1, 0) + view.up * abs(to_eye.y) * 1.001);
        if (shape == SHAPE_STREAK) {
            vec3 trail_m = s.velocity_m_per_s * min(LOOK.streak_s * SYSTEM.pace, s.age_s);
            center_m -= 0.5 * trail_m;
            trail_m -= to_eye * dot(to_eye, trail_m);
            half_m.y += 0.5 * length(trail_m);
            along = unit(trail_m + 1e-7 * view.up);
        }
        axes = mat2x3(unit(cross(along, to_eye)), along);
    }
    vec2 turn = shape == SHAPE_STREAK ? vec2(1.0, 0.0) : vec2(cos(s.angle_rad), sin(s.angle_rad));
    bool mirrored = (LOOK.flags & LOOK_MIRRORS) != 0U && own_key % 2U == 1U;
    return mat2x3(axes * turn * (mirrored ? -1.0 : 1.0), axes * vec2(-turn.y, turn.x));
}

uint claim_tile(float span_px)
{
    if ((LOOK.flags & (LOOK_LIT | LOOK_PER_PIXEL)) != LOOK_LIT)
        return NO_ROW;
    uint size_class =
        uint(clamp(ceil(log2(span_px * LOOK.light_detail)), 0.0, float(TILE_CLASSES - 1U)));
    return size_class << TILE_CLASS_SHIFT | atomicAdd(args.counts.at[0].tiles[size_class], 1U);
}

// The farthest first. Neighbouring keys are 0.02% of the depth apart.
uint key_of(float depth_m)
{
    float nearness = view.orthographic != 0U ? stored_depth(depth_m)
                                             : 1.0 - (log2(max(depth_m, 1e-9)) + 5.0) / 22.0;
    return uint(saturate(nearness) * 65535.0);
}

// One that plays through just once holds its last frame, and does not fade back to its first.
float frame_of(Shown s)
{
    float played = LOOK.frames_per_life;
    float count = float(LOOK.grid.x * LOOK.grid.y);
    float frame = s.frame + played * s.life_share;
    return played > 0.0 && s.frame + played <= count ? min(frame, count - 1.0) : frame;
}

uint write_sprite(Shown s)
{
    uint shape = LOOK.shape;
    vec3 center_m = curved(relative_to_eye(s.place));
    vec2 half_m = 0.5 * s.size_m * vec2(1.0, LOOK.aspect);
    mat2x3 axes = face(shape, s, center_m, half_m);
    float depth_m = view_depth_m(center_m);
    float pixel_m = pixel_m_at(max(depth_m, view.near_m));
    vec2 drawn_m = max(half_m, LEAST_RADIUS_PX * pixel_m);
    float fade = half_m.x / drawn_m.x * half_m.y / drawn_m.y;
    // The camera goes through smoke without a jump.
    if (shape != SHAPE_FLAT && view.orthographic == 0U)
        fade *= saturate((depth_m - view.near_m) / drawn_m.x - 0.25);
    float picture_m = picture_height_m_at(max(depth_m, view.near_m));
    float shimmer = 4.0 * s.life_share * (1.0 - s.life_share) * fade *
                    min(LOOK.distortion * s.size_m / picture_m, LARGEST_SHIMMER);
    if (max(fade * (s.opacity + max3(s.glow_nits)), shimmer) <= 0.0 ||
        !sphere_in_frustum(vec4(center_m, length(drawn_m))))
        return UNSEEN_KEY;
    args.sprites.at[gl_GlobalInvocationID.x] =
        Sprite(center_m, axes[0] * drawn_m.x, axes[1] * drawn_m.y,
               uvec2(packHalf2x16(s.color.rg), packHalf2x16(vec2(s.color.b, s.opacity * fade))),
               s.glow_nits * fade, frame_of(s), shimmer, system_row,
               claim_tile(2.0 * max(drawn_m.x, drawn_m.y) / pixel_m));
    return key_of(depth_m);
}

void count_mesh_draws()
{
    uint bucket = gl_GlobalInvocationID.x;
    if (bucket < BUCKET_COUNT && args.item_starts[BUCKET_COUNT] > 0U)
        args.mesh_counts.at[0].unmerged_draws[bucket] =
            args.item_starts[bucket + 1U] - args.item_starts[bucket];
}

void main()
{
    count_mesh_draws();
    uint place = find_system(gl_WorkGroupID.x);
    uint older;
    bool alive = find_number(place, older) && slot_is_current();
    float age_s =
        alive ? float(int(args.systems.now_tick - PARTICLE.birth_tick)) / float(TICKS_PER_S) : -1.0;
    alive = age_s >= 0.0 && age_s < PARTICLE.end_s;

    bool carries_light = SYSTEM.first_light != NO_ROW;
    bool in_view = SYSTEM.in_view != 0U;
    Shown s = Shown(view.eye, vec3(0.0), 0.0, 0.0, 0.0, vec3(0.0), 0.0, vec3(0.0), vec3(0.0), 0.0,
                    0.0, 0.0);
    if (alive && (in_view || carries_light))
        s = shown_at(age_s);
    if (carries_light)
        write_light(place, alive, s);
    uint key = UNSEEN_KEY;
    if (SYSTEM.first_instance != NO_ROW)
        write_instance(place, s);
    else if (alive && in_view)
        key = write_sprite(s);
    if (args.has_sprites != 0U)
        args.keys.at[gl_GlobalInvocationID.x] = key;

    uvec2 counts = subgroupAdd(uvec2(alive, key != UNSEEN_KEY));
    if (subgroupElect() && counts.x > 0U) {
        atomicAdd(args.counts.at[0].alive, counts.x);
        atomicAdd(args.counts.at[0].drawn, counts.y);
    }
}
