/* The passes of what is seen through. */
#include "features/glass/glass.h"
#include "features/water/water.h"
#include "frame/frame.h"

/* Glass shows a picture taken before it was drawn. So that the picture has other glass and flames
 * in it, all that lies behind each pixel's nearest glass is drawn first, and it is taken again. */
static void draw_meshes(const rendering *r)
{
    const shot *s = &r->shot;
    const visible_geometry *visible = &r->geometry.visible;
    graph_resource *depth = r->geometry.images.depth;
    light_inputs light = r->light;
    glass_area area;
    if (glass_find(s, &area)) {
        light.glass.nearest = meshes_draw_blended_depth(s, visible, BLENDED_GLASS);
        if (area.frosted && light.clusters.layout.light_count > 0)
            light.glass.frosted = meshes_draw_blended_depth(s, visible, BLENDED_FROST);
        glass_build(s, &area, r->color, depth, &light.glass);
        meshes_draw_blended(s, visible, &light, depth, r->color);
        glass_build(s, &area, r->color, depth, &light.glass);
        light.glass.is_front = true;
    }
    meshes_draw_blended(s, visible, &light, depth, r->color);
}

/* Water comes first, and its depth then hides all that is blended under it.
 * Sprites are not sorted among meshes. Those behind a pixel's nearest one come before all. */
void frame_draw_blended(const frame *f, rendering *r)
{
    const view_particles *particles = &f->view->particles;
    const shot *s = &r->shot;
    sprite_inputs inputs = {.light = &r->light,
                            .depth = r->geometry.images.depth,
                            .over_time = f->temporal,
                            .for_blurs = !f->owner && post_blurs(&f->view->post)};
    water_draw(s, &r->light, inputs.depth, r->color);
    particles_light(particles, s, &r->light);
    if (particles->plan.has_sprites && draw_list_size(&s->scene->draws, BUCKET_BLENDED) > 0) {
        inputs.veils = meshes_draw_blended_depth(s, &r->geometry.visible, BLENDED_ANY);
        particles_draw_behind_veils(particles, s, &inputs, r->color);
    }
    draw_meshes(r);
    r->sprites = particles_draw(particles, s, &inputs);
}
