#include "thing_templates.h"

#include <stdlib.h>

#include "text.h"

static const struct {
    const char *name, *text;
} materials[] = {
    {"chalk", "{'base_color': [0.42, 0.4, 0.36], 'roughness': 0.8}"},
    {"plaster", "{'base_color': [0.72, 0.63, 0.48], 'roughness': 0.95}"},
    {"roof tiles", "{'base_color': [0.21, 0.065, 0.038], 'roughness': 0.8}"},
    {"stone", "{'base_color': [0.2, 0.19, 0.17], 'roughness': 0.95}"},
    {"timber", "{'base_color': [0.085, 0.045, 0.022], 'roughness': 0.8}"},
    {"green paint", "{'base_color': [0.03, 0.11, 0.085], 'roughness': 0.55}"},
    {"white paint", "{'base_color': [0.8, 0.78, 0.73], 'roughness': 0.55}"},
    {"iron", "{'base_color': [0.02, 0.022, 0.024], 'roughness': 0.45}"},
    /* These two glow too faintly to be seen by day. */
    {"lit window",
     "{'base_color': [0.015, 0.022, 0.03], 'roughness': 0.08, 'emissive': [40, 17, 4]}"},
    {"lamp glass",
     "{'base_color': [0.8, 0.74, 0.6], 'roughness': 0.3, 'emissive': [300, 190, 80]}"},
    {"red paint", "{'base_color': [0.28, 0.06, 0.035], 'roughness': 0.6}"}};

#define BOX(name, material, size, position, rest)                                                  \
    "{'name': '" name "', 'shape': 'box', 'material': '" material "', 'size': [" size              \
    "], 'position': [" position "]" rest "}"
#define CLEARS(whether) ", 'clears': " #whether
#define TILTED(degrees) ", 'rotation': [" #degrees ", 0, 0]"

/* The walls are 8 by 3.2 by 6 m, and the door faces +Z. A window is one box through both walls. */
#define WINDOW(x)                                                                                  \
    BOX("Shutters", "green paint", "1.96, 1.2, 6.08", #x ", 0.25, 0", ""),                         \
        BOX("Window frame", "white paint", "1.1, 1.3, 6.14", #x ", 0.25, 0", ""),                  \
        BOX("Glass", "lit window", "0.9, 1.1, 6.17", #x ", 0.25, 0", ""),                          \
        BOX("Mullion", "white paint", "0.06, 1.1, 6.2", #x ", 0.25, 0", ""),                       \
        BOX("Transom", "white paint", "0.9, 0.05, 6.19", #x ", 0.42, 0", "")

/* On each side of the roof. They are flatter than its 45 degrees, so each laps over the next. */
#define COURSES(y, z, clears)                                                                      \
    BOX("Roof", "roof tiles", "8.9, 0.22, 1.1", "0, " #y ", " #z,                                  \
        ", 'rotation': [40, 0, 0], 'clears': " #clears),                                           \
        BOX("Roof", "roof tiles", "8.9, 0.22, 1.1", "0, " #y ", -" #z,                             \
            ", 'rotation': [-40, 0, 0], 'clears': " #clears)

static const char *const house[] = {
    /* Deep enough for a slope. */
    BOX("Foundation", "stone", "8.16, 2.9, 6.16", "0, -2.6, 0", CLEARS(true)),
    BOX("Gables", "plaster", "7.99, 4.23, 4.23", "0, 1.6, 0", TILTED(45)),
    COURSES(4.336, 0.354, false),
    COURSES(3.665, 1.025, false),
    COURSES(2.993, 1.697, false),
    COURSES(2.321, 2.369, false),
    COURSES(1.685, 3.005, true),
    BOX("Ridge", "timber", "9, 0.24, 0.24", "0, 4.74, 0", TILTED(45)),
    BOX("Chimney", "stone", "0.7, 2.2, 0.7", "2.2, 4.4, -0.7", ""),
    BOX("Chimney cap", "chalk", "0.88, 0.12, 0.88", "2.2, 5.5, -0.7", ""),
    BOX("Tie beam", "timber", "8.1, 0.2, 5.9", "0, 1.5, 0", ""),
    BOX("Door frame", "white paint", "1.3, 2.2, 0.16", "0, -0.15, 3.02", ""),
    BOX("Door", "green paint", "1, 2.05, 0.16", "0, -0.22, 3.05", ""),
    BOX("Step", "stone", "1.9, 2.7, 0.9", "0, -2.62, 3.5", CLEARS(true)),
    WINDOW(-2.35),
    WINDOW(2.35),
    BOX("End window frame", "white paint", "8.12, 1.3, 1.1", "0, 0.25, 0", ""),
    BOX("End glass", "lit window", "8.15, 1.1, 0.9", "0, 0.25, 0", ""),
    BOX("Attic window frame", "white paint", "8.12, 0.96, 0.86", "0, 2.65, 0", ""),
    BOX("Attic glass", "lit window", "8.15, 0.76, 0.66", "0, 2.65, 0", ""),
    BOX("End mullion", "white paint", "8.18, 1.1, 0.06", "0, 0.25, 0", ""),
    NULL};

/* The post is 3.6 m tall. The lantern lets its own light out. */
static const char *const street_lamp[] = {
    BOX("Foot", "iron", "0.22, 1.2, 0.22", "0, -1.6, 0", ""),
    BOX("Lantern floor", "iron", "0.3, 0.05, 0.3", "0, 1.8, 0", ", 'shadows': false"),
    BOX("Lantern", "lamp glass", "0.28, 0.42, 0.28", "0, 2.03, 0", ", 'shadows': false"),
    BOX("Cap", "iron", "0.46, 0.06, 0.46", "0, 2.27, 0", ""),
    "{'name': 'Finial', 'shape': 'sphere', 'material': 'iron', 'radius': 0.09, "
    "'position': [0, 2.34, 0]}",
    "{'name': 'Lamp light', 'type': 'point', 'position': [0, 2.03, 0], "
    "'color': [1, 0.72, 0.42], 'candela': 220, 'range': 25, 'radius': 0.2}",
    NULL};

/* The top rail is 4 m long. */
static const char *const fence[] = {
    BOX("Rail", "timber", "4, 0.12, 0.05", "0, -0.42, 0", CLEARS(false)),
    BOX("Post", "timber", "0.12, 1.8, 0.12", "-1.94, -0.7, -0.06", ""),
    BOX("Post", "timber", "0.12, 1.8, 0.12", "0, -0.7, -0.06", ""),
    BOX("Post", "timber", "0.12, 1.8, 0.12", "1.94, -0.7, -0.06", ""), NULL};

#define EFFECT(name, effect, lift_m)                                                               \
    {                                                                                              \
        {name, THING_EMITTER, false}, lift_m, "{'effect': '" effect "'}", NULL                     \
    }

static const recipe recipes[] = {
    {{"House", THING_OBJECT, true},
     1.6,
     "{'shape': 'box', 'material': 'plaster', 'size': [8, 3.2, 6]}",
     house},
    {{"Street lamp", THING_OBJECT, false},
     1.8,
     "{'shape': 'box', 'material': 'iron', 'size': [0.1, 3.6, 0.1]}",
     street_lamp},
    {{"Fence", THING_OBJECT, false},
     0.95,
     "{'shape': 'box', 'material': 'timber', 'size': [4, 0.12, 0.05]}",
     fence},
    {{"Pond", THING_WATER, true}, 0, "{'size': [16, 11], 'depth': 0.9, 'bank': 3}", NULL},
    {{"Box", THING_OBJECT, false},
     0.5,
     "{'shape': 'box', 'material': 'chalk', 'size': [1, 1, 1]}",
     NULL},
    {{"Sphere", THING_OBJECT, false},
     0.5,
     "{'shape': 'sphere', 'material': 'chalk', 'radius': 0.5}",
     NULL},
    {{"Plane", THING_OBJECT, false},
     0.05,
     "{'shape': 'plane', 'material': 'chalk', 'size': [4, 4]}",
     NULL},
    {{"Point light", THING_LIGHT, false},
     2.5,
     "{'type': 'point', 'color': [1, 0.85, 0.65], 'candela': 300, 'range': 30}",
     NULL},
    {{"Spot light", THING_LIGHT, false},
     4,
     "{'type': 'spot', 'direction': [0, -1, 0], 'color': [1, 0.92, 0.8], 'candela': 1500, "
     "'range': 40, 'inner_angle': 20, 'outer_angle': 35, 'shadows': true}",
     NULL},
    {{"Decal", THING_DECAL, false}, 0, "{'material': 'red paint', 'size': [2, 1.5, 2]}", NULL},
    {{"Probe", THING_PROBE, false}, 2, "{'size': [8, 4, 8]}", NULL},
    {{"Fog volume", THING_FOG_VOLUME, false},
     1,
     "{'shape': 'sphere', 'radius': 12, 'scale': [1, 0.35, 1], 'extinction': 0.08, 'noise': 0.6, "
     "'softness': 0.8}",
     NULL},
    {{"Fire", THING_EMITTER, false}, 0.05, "{'effect': 'fire', 'scale': 1.8}", NULL},
    EFFECT("Smoke", "smoke", 0),
    EFFECT("Sparks", "sparks", 0.1),
    EFFECT("Dust", "dust", 0),
    EFFECT("Rain", "rain", 0),
    EFFECT("Snow", "snow", 0),
    EFFECT("Splash", "splash", 0),
    EFFECT("Mud spray", "mud_spray", 0),
    EFFECT("Water spray", "water_spray", 0),
    {{"Clearing", THING_CLEARING, true}, 0, "{'size': [20, 20], 'rounding': 10}", NULL},
    {{"Truck", THING_VEHICLE, true}, 0, "{}", NULL},
    {{"Camera", THING_CAMERA, false}, 1.7, "{}", NULL}};

#define RECIPE_COUNT (sizeof recipes / sizeof *recipes)

const thing_template *thing_template_at(size_t index)
{
    return index < RECIPE_COUNT ? &recipes[index].offered : NULL;
}

const recipe *template_recipe(const thing_template *what)
{
    for (size_t i = 0; i < RECIPE_COUNT; i++)
        if (what == &recipes[i].offered)
            return &recipes[i];
    return NULL;
}

const char *template_material(const char *name)
{
    for (size_t i = 0; i < sizeof materials / sizeof *materials; i++)
        if (strcmp(materials[i].name, name) == 0)
            return materials[i].text;
    return NULL;
}

json_t *template_parse(const char *text)
{
    char *json = text_format("%s", text);
    if (!json)
        return NULL;
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    json_t *value = json_loads(json, 0, NULL);
    free(json);
    return value;
}
