#version 460
// Finds the newest track at each pixel, and follows the line of sight down into its print. That
// march is in the track's own coordinates, so it never meets another track, or ground without one.
#include "features/mud/pixel.glsl"
#include "features/mud/treads.glsl"

const float LUG_DEPTH_PITCHES = 0.17;

struct Track {
    vec2 heading;
    vec2 at_m; // along it, and across
    Print print;
};

// As the cell at one corner has it, carried on to the pixel.
Track track_from(uint slide_word, uint tread_word, vec2 from_cell_m)
{
    vec2 heading = heading_of(slide_word);
    float pitch_m = max(float(tread_word >> 16U & 255U), 1.0) * MUD_PITCH_STEP_M;
    vec2 at_cell_m = vec2(float(tread_word & 255U) / 256.0 * pitch_m,
                          float(bitfieldExtract(int(tread_word), 8, 8)) * MUD_ACROSS_STEP_M);
    return Track(heading, at_cell_m + from_cell_m * mat2(heading, -heading.y, heading.x),
                 Print(tread_word >> 24U, pitch_m,
                       float(slide_word >> 16U & 255U) * MUD_ACROSS_STEP_M, 0.0));
}

// Where two tracks meet within a cell, the border is the newer one's own edge. So of those that
// claim the pixel, it goes to the one whose edge is nearest.
bool find_track(MudSite site, out Track found)
{
    uvec4 slides = cell_words(site, CELL_SLIDE);
    if (((slides.x | slides.y | slides.z | slides.w) & 0xFF0000U) == 0U)
        return false;
    uvec4 treads = cell_words(site, CELL_TREAD);
    vec2 share = share_of_cell(site);
    Track corners[4];
    float nearest_m = 1e9;
    for (int i = 0; i < 4; i++) {
        corners[i] = track_from(slides[i], treads[i], (share - vec2(i % 2, i / 2)) * MUD_CELL_M);
        float inside_m = corners[i].print.half_width_m - abs(corners[i].at_m.y);
        if (inside_m > 0.0 && inside_m < nearest_m) {
            nearest_m = inside_m;
            found = corners[i];
        }
    }
    if (nearest_m == 1e9)
        return false;
    // The corners that have the same track even out each other's rounding.
    vec4 weights = corner_weights(share) + 1e-4;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 off_m = corners[i].at_m - found.at_m;
        off_m.x -= found.print.pitch_m * round(off_m.x / found.print.pitch_m);
        if (corners[i].print.half_width_m > 0.0 && dot(corners[i].heading, found.heading) > 0.98 &&
            length(off_m) < 0.025)
            sum += vec3(off_m, 1.0) * weights[i];
    }
    found.at_m += sum.xy / sum.z;
    return true;
}

// How far a line moves along the track and across it, while it rises by a metre.
vec2 run_of(Track track, vec3 direction)
{
    return direction.xz * mat2(track.heading, -track.heading.y, track.heading.x) /
           max(direction.y, 0.15);
}

// Where the line of sight meets the print, which is `depth_m` deep.
vec2 parallax_hit_m(Track track, vec3 to_eye, float depth_m)
{
    const int count = 8;
    vec2 whole_m = -run_of(track, to_eye) * depth_m;
    float above_before = 0.0;
    float level = 0.0;
    for (int i = 0; i <= count; i++) {
        level = float(i) / float(count);
        float above = lug_at(track.print, track.at_m + whole_m * level) - level;
        if (above <= 0.0) {
            level -= above / min(above - above_before, -1e-6) / float(count);
            break;
        }
        above_before = above;
    }
    return track.at_m + whole_m * max(level, 0.0);
}

float print_shadow(Track track, float lug, float depth_m)
{
    vec2 whole_m = run_of(track, args.to_light) * (lug * depth_m);
    float buried = 0.0;
    for (int i = 1; i < 4; i++) {
        float share = 0.25 * float(i);
        buried =
            max(buried, lug * (1.0 - share) - lug_at(track.print, track.at_m + whole_m * share));
    }
    return saturate(5.0 * buried);
}

// What a slipping tread leaves: a depth from 0 to 1, and its rise in a metre across.
vec2 streaks_at(MudPixel here, Track track, float wander)
{
    const float repeat_m = 0.6;
    vec4 noise = ground_noise(vec2(track.at_m.y / repeat_m, 0.12 * wander),
                              max(here.footprint_m, 0.006) / repeat_m);
    return vec2(0.4 + 0.5 * noise.a, noise.x * 2.5 * float(GROUND_NOISE_CELLS) / repeat_m) *
           saturate((track.print.half_width_m - abs(track.at_m.y)) / 0.03);
}

// Its slopes along x and z, its depth in lugs, and its shadow.
vec4 track_at(MudPixel here)
{
    Track track;
    if (here.site.tile == 0U || here.is_grass || !find_track(here.site, track))
        return vec4(0.0);
    vec3 state = mud_state(here.site);
    vec4 fine = mud_noise(here, 1.0);
    vec4 wide = mud_noise(here, 4.0);
    // No print is perfect: soft soil sags, and some of it stays in the tread.
    track.at_m += 0.007 * fine.ba + 0.012 * wide.ab;
    track.print.blur_m = max(track.print.pitch_m * (0.13 + 0.06 * wide.a), 1.5 * here.footprint_m);
    float depth_m = LUG_DEPTH_PITCHES * track.print.pitch_m * smoothstep(0.1, 0.8, state.y);
    float smear = saturate(state.z * (1.15 + 0.5 * wide.b));
    float kept = (1.0 - smear) * saturate(0.9 + 0.7 * wide.b + 0.3 * fine.a);

    if (kept * depth_m > 0.5 * here.footprint_m)
        track.at_m = parallax_hit_m(track, direction_to_eye(here.relative_m), kept * depth_m);
    const vec2 nudge_m = vec2(0.001, 0.0);
    float lug = lug_at(track.print, track.at_m);
    vec2 rise = (vec2(lug_at(track.print, track.at_m + nudge_m),
                      lug_at(track.print, track.at_m + nudge_m.yx)) -
                 lug) /
                nudge_m.x;
    vec2 streaks = streaks_at(here, track, wide.a) * (0.12 + 0.5 * smear);
    vec2 slope = -depth_m * (kept * rise + vec2(0.0, streaks.y));
    return vec4(mat2(track.heading, -track.heading.y, track.heading.x) * slope,
                kept * lug + streaks.x + 1e-3,
                args.to_light.y > 0.0 ? print_shadow(track, lug, kept * depth_m) : 0.0);
}

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    MudPixel here;
    if (all(lessThan(pixel, uvec2(view.size_px))) && find_mud(pixel, here))
        store(args.tracks, pixel, track_at(here));
}
