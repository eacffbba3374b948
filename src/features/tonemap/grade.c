#include "features/tonemap/grade.h"

#include "scene/scene.h"

/* All matrices are columns. The cones are Bradford's. */
static const dvec3 cones_from_xyz[] = {
    {0.8951, -0.7502, 0.0389}, {0.2664, 1.7135, -0.0685}, {-0.1614, 0.0367, 1.0296}};
static const dvec3 xyz_from_cones[] = {{0.9869929, 0.4323053, -0.0085287},
                                       {-0.1470543, 0.5183603, 0.0400428},
                                       {0.1599627, 0.0492912, 0.9684867}};
static const dvec3 xyz_from_rec709[] = {{0.4124564, 0.2126729, 0.0193339},
                                        {0.3575761, 0.7151522, 0.1191920},
                                        {0.1804375, 0.0721750, 0.9503041}};
static const dvec3 rec709_from_xyz[] = {{3.2404542, -0.9692660, 0.0556434},
                                        {-1.5371385, 1.8760108, -0.2040259},
                                        {-0.4985314, 0.0415560, 1.0572252}};

/* In XYZ, by Krystek's fit in CIE 1960's u and v. */
static dvec3 black_body(double kelvin)
{
    const double t = kelvin;
    const double u = (0.860117757 + t * (1.54118254e-4 + t * 1.28641212e-7)) /
                     (1 + t * (8.42420235e-4 + t * 7.08145163e-7));
    const double v = (0.317398726 + t * (4.22806245e-5 + t * 4.20481691e-8)) /
                     (1 + t * (-2.89741816e-5 + t * 1.61456053e-7));
    return (dvec3){1.5 * u / v, 1, (4 - u - 10 * v) / (2 * v)};
}

/* In XYZ: CIE's illuminant D, which starts at 4,000 K. */
static dvec3 daylight(double kelvin)
{
    const double r = 1000 / fmax(kelvin, 4000);
    const double x = kelvin <= 7000 ? 0.244063 + r * (0.09911 + r * (2.9678 - r * 4.6070))
                                    : 0.237040 + r * (0.24748 + r * (1.9018 - r * 2.0064));
    const double y = x * (2.87 - 3 * x) - 0.275;
    return (dvec3){x / y, 1, (1 - x - y) / y};
}

/* Warm light is a black body's. Cool light is daylight, which is a little greener. */
static dvec3 cones_under(double kelvin)
{
    const double cool = ease_in_out(clamp_double((kelvin - 4000) / 1000, 0, 1));
    return dvec3_in_basis(cones_from_xyz, dvec3_add(dvec3_scale(black_body(kelvin), 1 - cool),
                                                    dvec3_scale(daylight(kelvin), cool)));
}

/* It keeps the luminance of the light that it makes white. */
static dvec3 balanced(const wold_post_desc *post, dvec3 color)
{
    const dvec3 from = cones_under(post->white_balance_k), to = cones_under(6500);
    dvec3 cones = dvec3_in_basis(cones_from_xyz, dvec3_in_basis(xyz_from_rec709, color));
    cones = (dvec3){cones.x * to.x / from.x, cones.y * to.y / from.y, cones.z * to.z / from.z};
    color = dvec3_in_basis(rec709_from_xyz, dvec3_in_basis(xyz_from_cones, cones));
    const double green = exp2(0.5 * post->white_balance_tint);
    color.y /= green;
    return dvec3_scale(color, luminance_of((dvec3){1, green, 1}));
}

static bool is_neutral(const wold_post_desc *post)
{
    bool neutral = post->white_balance_k == 6500 && post->white_balance_tint == 0 &&
                   post->contrast == 1 && post->saturation == 1;
    for (size_t i = 0; i < 3; i++)
        neutral = neutral && post->shadows[i] == 1 && post->midtones[i] == 1 &&
                  post->highlights[i] == 1 && post->lift[i] == 0;
    return neutral;
}

static vec3 vec3_of_floats(const float values[3])
{
    return (vec3){values[0], values[1], values[2]};
}

Grade grade_of(const wold_post_desc *post)
{
    if (is_neutral(post))
        return (Grade){.applies = false};
    return (Grade){
        .applies = true,
        .balance = {vec3_of(balanced(post, (dvec3){1, 0, 0})),
                    vec3_of(balanced(post, (dvec3){0, 1, 0})),
                    vec3_of(balanced(post, (dvec3){0, 0, 1}))},
        .contrast = post->contrast,
        .saturation = post->saturation,
        .shadows = vec3_of_floats(post->shadows),
        .midtones = vec3_of_floats(post->midtones),
        .highlights = vec3_of_floats(post->highlights),
        .lift = vec3_of_floats(post->lift),
    };
}
