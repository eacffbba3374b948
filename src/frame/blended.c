/* The passes of what is seen through. */
#include "features/glass/glass.h"
#include "frame/frame.h"

/* Glass shows a picture taken before it was drawn. So that the picture has other glass and flames
 * in it, all that lies behind each pixel's nearest glass is drawn first, and it is taken again. */
void frame_draw_blended(const frame *f, rendering *r)
{
    const view_particles *particles = &f->view->particles;
    const shot *s = &r->shot;
    const visible_geometry *visible = &r->geometry.visible;
    graph_resource *depth = r->geometry.images.depth;
    light_inputs light = r->light;
    particles_light(particles, s, &light);
    glass_area area;
    if (glass_find(s, &area)) {
        light.glass.nearest = meshes_draw_glass_depth(s, visible, false);
        if (area.frosted && light.clusters.layout.light_count > 0)
            light.glass.frosted = meshes_draw_glass_depth(s, visible, true);
        glass_build(s, &area, r->color, depth, &light.glass);
        meshes_draw_blended(s, visible, &light, depth, r->color);
        particles_draw_behind_glass(particles, s, &light, depth, r->color);
        glass_build(s, &area, r->color, depth, &light.glass);
        light.glass.is_front = true;
    }
    meshes_draw_blended(s, visible, &light, depth, r->color);
    r->sprites = particles_draw(particles, s, &light, depth, f->temporal);
}
