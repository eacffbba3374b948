#include "furnace.h"

stage_point furnace_spiral(int index, int count, double radius)
{
    const double y = 1 - 2 * (index + 0.5) / count;
    const double turn = index * STAGE_PI * (3 - sqrt(5));
    const double ring = radius * sqrt(1 - y * y);
    return (stage_point){ring * cos(turn), radius * y, ring * sin(turn)};
}

void furnace_of_suns(stage *s, int count, float nits)
{
    for (int i = 0; i < count; i++)
        stage_sun(s, furnace_spiral(i, count, 1), (float)(4 * STAGE_PI * nits / count));
}

void furnace_of_lamps(stage *s, int count, float nits)
{
    const double away_m = 1000;
    const float candela = (float)(4 * STAGE_PI * nits * away_m * away_m / count);
    for (int i = 0; i < count; i++) {
        const wold_light_desc lamp = stage_lamp(furnace_spiral(i, count, away_m), candela, 0);
        assert_ok(wold_light_create(s->scene, &lamp, NULL));
    }
}

float furnace_share(stage *s, float least)
{
    return fminf(fmaxf((float)stage_random(s, -0.3, 1.3), least), 1);
}

void furnace_add_layers(stage *s, uint32_t layers, float least_roughness, wold_material_desc *desc)
{
    desc->clearcoat = layers & FURNACE_COAT ? furnace_share(s, 0.3F) : 0;
    desc->clearcoat_roughness = furnace_share(s, least_roughness);
    desc->sheen_color[0] = layers & FURNACE_SHEEN ? furnace_share(s, 0.3F) : 0;
    desc->sheen_color[1] = desc->sheen_color[2] = desc->sheen_color[0];
    desc->sheen_roughness = furnace_share(s, least_roughness);
    desc->anisotropy = layers & FURNACE_ANISOTROPY ? furnace_share(s, 0.3F) : 0;
    desc->anisotropy_rotation_deg = (float)stage_random(s, 0, 360);
    desc->iridescence = layers & FURNACE_FILM ? furnace_share(s, 0.3F) : 0;
    desc->iridescence_ior = (float)stage_random(s, 1, 3);
    desc->iridescence_thickness_nm[1] = (float)stage_random(s, 0, 1000);
}
