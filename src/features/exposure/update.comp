#version 460
// Turns the histogram into an exposure, and empties it. Exposures are in stops: log2 of a factor.
#include "features/exposure/exposure_gpu.h"

layout(local_size_x = 1) in;
GPU_ARGS(ExposureArgs)

// Deep shadows and light sources are left out of the mean.
const vec2 METERED_SHARES = vec2(0.2, 0.96);

// The brightest part that is metered is shown no more than this far above middle grey.
const float HIGHLIGHT_STOPS = 4.5;
const float HIGHLIGHT_SHARE = 0.04;

// A fitted picture's mean lies below middle grey: by the first of these, for highlights too small
// to be metered, and by up to the second, to keep the metered peak under HIGHEST_PEAK_STOP.
const vec2 SINKING_STOPS = vec2(2.0, 8.0);
const float HIGHEST_PEAK_STOP = 13.0;

const float EXTREME_STOPS = 60.0;

// Below about the luminance of dusk, the eye no longer makes up for all of the dark. This is by how
// many stops a scene that is metered at these stops is shown darker.
float dimming_stops(float metered)
{
    float below_dusk = log2(1.0 + exp2(metered - log2(MIDDLE_GREY / 60.0)));
    return args.night * min(below_dusk * (0.11 + 0.004 * below_dusk), 3.6);
}

// Rods take over from cones between about 3 and 0.01 cd/m².
float rod_share(float metered)
{
    return min(2.0 * args.night, 1.0) *
           smoothstep(log2(MIDDLE_GREY / 3.0), log2(MIDDLE_GREY / 0.01), metered);
}

float stop_of(uint bin)
{
    vec2 entry = vec2(args.histogram.at[bin]);
    float within = entry.y / HISTOGRAM_STEPS_PER_BIN / max(entry.x, 1.0);
    return HISTOGRAM_LOWEST_STOP + (float(bin) + within) / HISTOGRAM_BINS_PER_STOP;
}

float overlap(float first, float count, vec2 window)
{
    return max(min(first + count, window.y) - max(first, window.x), 0.0);
}

// The stops of the picture's mean and peak, as pre-exposed. False if it is all black.
bool meter(out float mean, out float peak)
{
    float total = 0.0;
    for (uint bin = 0U; bin < HISTOGRAM_BINS; bin++)
        total += float(args.histogram.at[bin].x);
    vec2 window = METERED_SHARES * total;
    float below = 0.0;
    float highlight = 0.0;
    mean = peak = 0.0;
    for (uint bin = 0U; bin < HISTOGRAM_BINS; bin++) {
        float count = float(args.histogram.at[bin].x);
        mean += stop_of(bin) * overlap(below, count, window);
        // Averaged over a window too, so that it does not jump as the picture changes.
        highlight += stop_of(bin) *
                     overlap(below, count, vec2(window.y - HIGHLIGHT_SHARE * total, window.y));
        peak = count > 0.0 ? stop_of(bin) : peak;
        below += count;
    }
    mean = max(mean / max(window.y - window.x, 0.5),
               highlight / max(HIGHLIGHT_SHARE * total, 0.01) - HIGHLIGHT_STOPS);
    return total > 0.0;
}

// Each of EV100 and stops from the other.
float converted(float value)
{
    precise float other = -value - log2(WHITE_NITS_AT_EV0);
    return other;
}

void main()
{
    // What this frame's colour target is exposed by, what the next will be, and what is shown.
    float drawn = args.given_stops;
    float next = drawn;
    float shown = drawn;
    float reading_ev100 = converted(shown);
    if (args.action != EXPOSURE_START) {
        drawn = log2(args.exposure.at[0].pre_exposure);
        float mean;
        float peak;
        bool lit = meter(mean, peak);
        float metered = drawn + (lit ? log2(MIDDLE_GREY) - mean : args.stops_if_black);
        if (args.action == EXPOSURE_FIT_RANGE) {
            next = lit ? clamp(drawn + HIGHEST_PEAK_STOP - peak, metered - SINKING_STOPS.y,
                               metered - SINKING_STOPS.x)
                       : metered;
            // A power of two changes no mantissa, so rounding does not depend on the metering.
            drawn = next = clamp(floor(next + 1e-3), -EXTREME_STOPS, EXTREME_STOPS);
        } else {
            // A black picture may only be too dim for its exposure.
            metered = lit ? metered : max(drawn, args.given_stops);
            next = clamp(mix(drawn, metered, metered < drawn ? args.steps.x : args.steps.y),
                         -EXTREME_STOPS, EXTREME_STOPS);
            // The rest follows from the reading alone, so holding that repeats it to the bit.
            reading_ev100 = args.action == EXPOSURE_HOLD ? args.held_ev100 : converted(next);
            next = converted(reading_ev100);
            shown = next + args.compensation_ev - dimming_stops(next);
        }
    }
    args.exposure.at[0] = Exposure(exp2(next), exp2(shown - drawn), converted(shown),
                                   reading_ev100, rod_share(next));
    for (uint bin = 0U; bin < HISTOGRAM_BINS; bin++)
        args.histogram.at[bin] = uvec2(0U);
}
