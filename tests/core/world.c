#include "world.h"

static double hills(double x_m, double z_m)
{
    return 6 * sin(x_m / 31) * sin(z_m / 23);
}

void world_make_country(land *l)
{
    wold_scene *scene = l->s->scene;
    l->layers[0].grass = 1;
    land_shape(l, (grid){257, 257, 2, 2}, hills);
    wold_grass_desc grass = wold_grass_defaults();
    grass.clumps_per_m2 = 1;
    grass.near_m = 15;
    grass.far_m = 25;
    assert_ok(wold_scene_set_grass(scene, &grass));
    const wold_plant_part post = post_of(l, 1, 5);
    wold_scatter_desc trees = scatter_of(&post, 1, 0.002F);
    trees.sway = 2;
    assert_ok(wold_scatter_create(scene, &trees, NULL));
    wold_environment_desc air = wold_environment_defaults();
    air.type = WOLD_ENVIRONMENT_ATMOSPHERE;
    assert_ok(wold_scene_set_environment(scene, &air));
    wold_fog_desc fog = wold_fog_defaults();
    fog.extinction_per_m = 0.002F;
    assert_ok(wold_scene_set_fog(scene, &fog));

    l->s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    l->s->quality.fog_columns = 16;
    l->d->shadows.enabled = true;
    l->d->shadows.cascade_px = 256;
    l->d->shadows.atlas_px = 512;
    l->landscape.impostor_px = 16;
    diorama_look(l->d, (dvec3){4, 3, 12}, (dvec3){0, 1, 0});
}

wold_instance world_furnish(land *l)
{
    diorama *d = l->d;
    diorama_box(d, (dvec3){0, 1, 0}, (dvec3){2, 2, 2});
    diorama_box(d, (dvec3){-4, 2, -3}, (dvec3){1, 4, 5});
    wold_material_desc glass = stage_chalk(0.5F);
    glass.alpha_mode = WOLD_ALPHA_BLEND;
    glass.base_color[3] = 0.4F;
    wold_instance_desc pane = diorama_prop(d, d->cube, (dvec3){-1, 1, 4}, (dvec3){2, 2, 0.1});
    pane.material = stage_material(l->s, glass);
    diorama_place(d, &pane);
    for (uint32_t i = 0; i < 2; i++) {
        wold_light_desc lamp = lamp_at((dvec3){i ? 3 : -2, 3, 2}, 10);
        lamp.candela = 1e5F;
        diorama_light(d, d->light_count, lamp);
    }
    return diorama_ball(d, (dvec3){3, 1, 1}, 1);
}
