#include "base/maths.h"
#include "scene/scene_gpu.h"

#include <wold/scene.h>

_Static_assert(CLASS_MUD == WOLD_CLASS_MUD && CLASS_ROAD == WOLD_CLASS_ROAD &&
                   CLASS_TERRAIN == WOLD_CLASS_TERRAIN && CLASS_WATER == WOLD_CLASS_WATER &&
                   CLASS_PARTICLE == WOLD_CLASS_PARTICLE,
               "must agree");
_Static_assert(WOLD_MAX_CLASS < 1 << (32 - LAYER_CLASS_SHIFT), "a class must fit the layers");

const char *wold_class_name(uint32_t semantic_class)
{
    static const char *const names[] = {
        [WOLD_CLASS_SKY] = "sky",         [WOLD_CLASS_OBJECT] = "object",
        [WOLD_CLASS_TERRAIN] = "terrain", [WOLD_CLASS_GRASS] = "grass",
        [WOLD_CLASS_SCATTER] = "scatter", [WOLD_CLASS_WATER] = "water",
        [WOLD_CLASS_MUD] = "mud",         [WOLD_CLASS_ROAD] = "road",
        [WOLD_CLASS_VEHICLE] = "vehicle", [WOLD_CLASS_PARTICLE] = "particle"};
    return semantic_class < COUNT_OF(names) ? names[semantic_class] : NULL;
}
