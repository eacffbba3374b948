/* The passes of what is seen through. */
#include "frame/frame.h"

void frame_draw_blended(rendering *r)
{
    meshes_draw_blended(&r->shot, &r->geometry.visible, &r->light, r->geometry.images.depth,
                        r->color);
}
