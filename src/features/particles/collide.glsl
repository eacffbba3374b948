// What a step runs into. Every obstacle is met as a plane, in the particle's own coordinates.

struct Stride {
    vec3 from_m;
    vec3 to_m;
    vec3 from_m_per_s;
    vec3 to_m_per_s;
    float duration_s;
};

struct Contact {
    vec4 plane;  // positive outside
    float share; // of the stride; above 1 if there is none
};

const float TOUCHING_M = 1e-5;
const float SLOWEST_BOUNCE_M_PER_S = 0.2;

void consider(vec3 normal, vec3 point_m, Stride stride, float slack_m, inout Contact first)
{
    vec4 plane = vec4(normal, -dot(normal, point_m));
    vec2 above_m = vec2(dot(plane, vec4(stride.from_m, 1.0)), dot(plane, vec4(stride.to_m, 1.0)));
    float share = above_m.x > 0.0 ? above_m.x / (above_m.x - above_m.y) : 0.0;
    if (above_m.y < -TOUCHING_M && above_m.x > -slack_m && share < first.share)
        first = Contact(plane, share);
}

#define FOOTING SYSTEM.footings[level]

// False if that level has no cell there.
bool find_cell(uint level, vec2 from_anchor_m, out ivec2 vertex, out vec2 within)
{
    vec2 grid = from_anchor_m * FOOTING.cells_per_m + FOOTING.anchor_within;
    vertex = ivec2(floor(grid)) + FOOTING.anchor_vertex;
    within = fract(grid);
    return all(greaterThanEqual(vertex, ivec2(0))) && all(lessThan(vertex, FOOTING.size - 1));
}

// The triangle under the stride's end. Over a hole, its height is NaN.
void meet_terrain(Stride stride, vec3 origin_m, float radius_m, inout Contact first)
{
    vec3 from_anchor_m = origin_m + stride.to_m;
    ivec2 vertex;
    vec2 within;
    uint level = uint(max(abs(stride.to_m.x), abs(stride.to_m.z)) > SYSTEM.exact_m);
    while (level < 2U && !find_cell(level, from_anchor_m.xz, vertex, within))
        level++;
    if (level == 2U)
        return;
    uint_array heights = uint_array(FOOTING.heights);
    int columns = FOOTING.size.x;

    bool north_east = within.x >= within.y;
    int at = vertex.y * columns + vertex.x;
    vec3 corners_m = uintBitsToFloat(uvec3(
        heights.at[at], heights.at[at + (north_east ? 1 : columns)], heights.at[at + columns + 1]));
    vec2 rises_m = corners_m.yz - corners_m.xy;
    rises_m = north_east ? rises_m : rises_m.yx;
    float above_m = from_anchor_m.y - (corners_m.x - FOOTING.anchor_y_m + dot(rises_m, within));
    if (isnan(above_m))
        return;
    vec2 slope = rises_m * FOOTING.cells_per_m;
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    consider(normal, stride.to_m - vec3(0.0, above_m, 0.0) + normal * radius_m, stride, 1e30,
             first);
}

// These two give the point, in its own coordinates, whose tangent plane is met. From inside, that
// is the nearest. 0 is a miss.

vec3 touch_of_sphere(vec3 from, vec3 way)
{
    float outside = dot(from, from) - 1.0;
    if (outside <= 0.0)
        return normalize(from + vec3(0.0, 1e-9, 0.0));
    float closing = -dot(from, way);
    float room = square(closing) - dot(way, way) * outside;
    return closing > 0.0 && room > 0.0 ? from + way * (outside / (closing + sqrt(room)))
                                       : vec3(0.0);
}

vec3 touch_of_box(vec3 from, vec3 way, vec3 half_size_m)
{
    vec3 sides = mix(vec3(-1.0), vec3(1.0), greaterThanEqual(from, vec3(0.0)));
    vec3 order = (abs(from) - 1.0) * half_size_m;
    if (max3(order) > 0.0) {
        vec3 per_way = 1.0 / mix(way, vec3(1e-20), lessThan(abs(way), vec3(1e-20)));
        order = -from * per_way - abs(per_way);
        float leaves = -max3(from * per_way - abs(per_way));
        if (max3(order) > leaves || leaves < 0.0)
            return vec3(0.0);
    }
    return sides * (order.x >= max(order.y, order.z) ? vec3(1, 0, 0)
                    : order.y >= order.z             ? vec3(0, 1, 0)
                                                     : vec3(0, 0, 1));
}

void meet_collider(uint index, Stride stride, ivec3 cell_m, float radius_m, inout Contact first)
{
    vec3 center_m = relative_to(Place(cell_m, vec3(0.0)), args.colliders.at[index].place);
    vec3 way_m = stride.to_m - stride.from_m;
    if (distance(stride.from_m, center_m) >
        args.colliders.at[index].radius_m + 2.0 * radius_m + length(way_m))
        return;
    mat3 rows;
    vec3 half_size_m;
    [[unroll]] for (int i = 0; i < 3; i++)
    {
        rows[i] = args.colliders.at[index].own_from_world[i];
        half_size_m[i] = 1.0 / length(rows[i]) + radius_m;
        rows[i] = normalize(rows[i]) / half_size_m[i];
    }
    vec3 from = (stride.from_m - center_m) * rows;
    vec3 touch = args.colliders.at[index].is_sphere != 0U
                     ? touch_of_sphere(from, way_m * rows)
                     : touch_of_box(from, way_m * rows, half_size_m);
    vec3 outward = rows * touch;
    if (dot(touch, touch) > 0.0)
        consider(normalize(outward),
                 stride.from_m + outward * ((1.0 - dot(touch, from)) / dot(outward, outward)),
                 stride, 1e30, first);
}

// In the last camera's axes. The sky is very far.
vec3 seen_before(vec2 pixel)
{
    pixel = clamp(pixel, vec2(0.5), view.size_px - 0.5);
    float stored = fetch(args.depth, uvec2(pixel)).r;
    float depth_m = stored > 0.0 && !is_first_person(stored) ? depth_m_of(stored) : 1e9;
    vec2 slope = (pixel * 2.0 / view.size_px - 1.0) * view.before.half_extent + view.before.middle;
    return vec3(view.orthographic != 0U ? slope : slope * depth_m, depth_m);
}

// Towards the neighbour that is more likely of the same surface.
vec3 tangent_before(vec2 pixel, vec2 step_px, vec3 middle_m)
{
    vec3 ahead_m = seen_before(pixel + step_px) - middle_m;
    vec3 behind_m = middle_m - seen_before(pixel - step_px);
    return abs(ahead_m.z) < abs(behind_m.z) ? ahead_m : behind_m;
}

// What passes behind a thing is far inside its plane all along, and so does not hit it.
void meet_depth(Stride stride, ivec3 cell_m, float radius_m, inout Contact first)
{
    Frustum before = view.before;
    vec3 end_m = in_frustum_axes(before, curved(relative_to_eye(Place(cell_m, stride.to_m))));
    vec2 screen = screen_in(before, end_m);
    if (saturate(screen) != screen || end_m.z < view.near_m)
        return;
    vec2 pixel = floor(screen * view.size_px) + 0.5;
    vec3 surface_m = seen_before(pixel);
    float slack_m = 2.0 * (pixel_m_at(end_m.z) + radius_m) + 0.02;
    float behind_m = end_m.z - surface_m.z;
    if (behind_m < -4.0 * radius_m ||
        behind_m > 10.0 * (slack_m + distance(stride.from_m, stride.to_m)))
        return;
    mat3 axes = mat3(before.right, -before.up, before.forward);
    vec3 normal = axes * unit(cross(tangent_before(pixel, vec2(0, 1), surface_m),
                                    tangent_before(pixel, vec2(1, 0), surface_m)));
    consider(normal, stride.to_m + axes * (surface_m - end_m) + normal * radius_m, stride, slack_m,
             first);
}

Contact first_contact(Stride stride, ivec3 cell_m, vec3 origin_m, uint obstacles, float radius_m)
{
    Contact first = Contact(vec4(0.0), 2.0);
    if ((obstacles & OBSTACLE_TERRAIN) != 0U)
        meet_terrain(stride, origin_m, radius_m, first);
    if ((obstacles & OBSTACLE_COLLIDERS) != 0U) {
        uvec4 near = SYSTEM.colliders;
        while (near != uvec4(0U)) {
            uint word = near.x != 0U ? 0U : near.y != 0U ? 1U : near.z != 0U ? 2U : 3U;
            meet_collider(32U * word + uint(findLSB(near[word])), stride, cell_m, radius_m, first);
            near &= near - uvec4(equal(uvec4(0U, 1U, 2U, 3U), uvec4(word)));
        }
    }
    // It is coarser than those, and would undo what they know.
    if ((obstacles & OBSTACLE_DEPTH) != 0U && first.share > 1.0)
        meet_depth(stride, cell_m, radius_m, first);
    return first;
}

// Friction takes from the sliding speed in proportion to the impulse.
vec3 rebound(vec3 velocity, vec3 normal, float bounce, float friction)
{
    float into = -dot(velocity, normal);
    if (into <= 0.0)
        return velocity;
    vec3 sliding = velocity + normal * into;
    float kept = 1.0 - friction * into * (1.0 + bounce) / max(length(sliding), 1e-20);
    return sliding * max(kept, 0.0) + normal * (into * bounce);
}

// What is left of the stride after the contact.
Stride stride_after(Stride stride, Contact contact)
{
    vec3 normal = contact.plane.xyz;
    vec3 at_m = mix(stride.from_m, stride.to_m, contact.share);
    at_m -= normal * min(dot(contact.plane, vec4(at_m, 1.0)), 0.0);
    vec3 arriving = mix(stride.from_m_per_s, stride.to_m_per_s, contact.share);
    float friction = GROUP.friction;
    bool bounces = -dot(arriving, normal) > SLOWEST_BOUNCE_M_PER_S * SYSTEM.pace;
    vec3 leaving = rebound(arriving, normal, bounces ? GROUP.bounce : 0.0, friction);
    vec3 ending = rebound(leaving + stride.to_m_per_s - arriving, normal, 0.0, friction);
    float left_s = stride.duration_s * (1.0 - contact.share);
    return Stride(at_m, at_m + (leaving + ending) * (0.5 * left_s), leaving, ending, left_s);
}
