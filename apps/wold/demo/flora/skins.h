/* Barks, which tile, and the map of a whole rock. Each is the palest that its surface gets. */
#ifndef DEMO_SKINS_H
#define DEMO_SKINS_H

#include "../paint/canvas.h"

texel paint_smooth_bark(vec2s uv);
texel paint_birch_bark(vec2s uv);
texel paint_scaly_bark(vec2s uv);
texel paint_mossy_bark(vec2s uv);
texel paint_boulder(vec2s uv);

#endif
