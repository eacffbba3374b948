// The prints that treads leave.

// As wold_tread.
const uint TREAD_CHEVRON = 0U, TREAD_BLOCKS = 1U, TREAD_RIBS = 2U;

struct Print {
    uint tread;
    float pitch_m;
    float half_width_m;
    float blur_m; // the width of a lug's flank
};

// 1 within stripes that take `share` of each period, and are centred on whole numbers.
float stripes(float periods, float share, float blur)
{
    float inside = 0.5 * share - abs(fract(periods + 0.5) - 0.5);
    return mix(smoothstep(-blur, blur, inside), share, saturate(4.0 * blur - 1.0));
}

// How far a lug has pressed in, from 0 to 1. `at_m` is along the track and across it.
float lug_at(Print print, vec2 at_m)
{
    float along = at_m.x / print.pitch_m;
    float across = at_m.y / print.half_width_m;
    vec2 blur = 0.5 * print.blur_m / vec2(print.pitch_m, print.half_width_m);
    float lug = 0.0;
    if (print.tread == TREAD_CHEVRON) {
        // Each side's bars sweep back from just beyond the middle, half a pitch from the other's.
        float sweep = across * print.half_width_m / print.pitch_m * (1.0 - 0.2 * abs(across));
        lug = max(stripes(along - sweep, 0.44, 1.3 * blur.x) *
                      smoothstep(-blur.y, blur.y, across + 0.08),
                  stripes(along + sweep + 0.5, 0.44, 1.3 * blur.x) *
                      smoothstep(-blur.y, blur.y, 0.08 - across));
    } else if (print.tread == TREAD_BLOCKS) {
        float rows = 2.0 * across + 0.16 * sin(2.0 * PI * along);
        lug = stripes(along + 0.5 * floor(rows) + 0.25 * rows, 0.68, blur.x) *
              stripes(rows + 0.5, 0.76, 2.0 * blur.y);
    } else if (print.tread == TREAD_RIBS) {
        float zigzag = abs(fract(2.0 * along) - 0.5) - 0.25;
        lug = 0.5 * stripes(2.5 * across + 0.45 * zigzag, 0.72, 2.5 * blur.y);
    }
    return lug * smoothstep(0.0, 2.0 * blur.y, 1.0 - abs(across));
}
