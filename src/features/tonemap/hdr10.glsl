// From a tone curve for sRGB to an HDR10 signal.

// Any curve f becomes s * f(x / s). The stretch s is 1 up to the knee, so mid-tones stay as they
// are, and then grows towards `headroom`, the peak over paper white. The knee is where the tangent
// of ACES passes through the origin, so that it has no kink.
float stretch_at(float brightest, float headroom)
{
    const float knee = 0.3;
    float growth = max(brightest - knee, 0.0) / (2.0 * knee);
    return 1.0 + (headroom - 1.0) * growth / max(headroom - 1.0 + growth, 1e-9);
}

// Rec.709 to BT.2020 as in ITU-R BT.2087, and then the inverse of SMPTE ST 2084's curve.
vec3 hdr10_from_nits(vec3 rec709_nits)
{
    const mat3 to_bt2020 = mat3(0.627404, 0.069097, 0.016391, 0.329283, 0.919540, 0.088013,
                                0.043313, 0.011362, 0.895595);
    vec3 y = pow(max(to_bt2020 * rec709_nits / 10000.0, 1e-30), vec3(2610.0 / 16384.0));
    return pow((3424.0 + 2413.0 * 32.0 * y) / (4096.0 + 2392.0 * 32.0 * y), vec3(2523.0 / 32.0));
}
