#include "editor/edits/painter.h"

#include "editor/edits/places.h"

#define NO_LAYER UINT32_MAX
#define PAINT_KEY "/terrain/paint"
#define TINT_KEY "/terrain/tint"
#define SOIL_KEY "/terrain/soil"
#define GRASS_KEY "/terrain/grass"

/* So little mud lets a wheel sink about as far as the loam that vehicles imply. */
#define LOAM_AS_MUD 16

static const uint8_t white[3] = {255, 255, 255}, black[3] = {0, 0, 0};
static const uint8_t wet_earth[3] = {165, 155, 145};

/* A mask only thins out. So that what grows everywhere can be painted thicker, its first mask is
 * grey, and its density rises to make up for that. */
typedef struct growth {
    const char *role;
    double usual_density; /* the scene file's default */
    uint8_t grey;
} growth;

static const growth grass_growth = {"grass", 25, 170}, scatter_growth = {"scatter", 0.01, 85};

/* `blank` is what the lack of an image stands for. */
static bool add_coat(painter *p, const char *key, const char *role, coat_channels channels,
                     const uint8_t goal[3], uint8_t blank)
{
    if (p->coat_count == PAINTER_MAX_COATS)
        return document_refuse(p->doc, "terrain.paint names a layer more than once");
    if (!document_get(p->doc, key)) {
        if (goal[0] == blank && goal[1] == blank && goal[2] == blank)
            return true;
        if (!coat_put_blank(p->doc, p->grid, key, role, blank))
            return false;
    }
    coat *added = &p->coats[p->coat_count++];
    *added = (coat){.role = role, .channels = channels, .goal = {goal[0], goal[1], goal[2]}};
    snprintf(added->key, sizeof added->key, "%s", key);
    return coat_begin(p->doc, p->grid, added);
}

static bool add_mask(painter *p, const char *owner_key, const char *role, bool erases,
                     uint8_t blank)
{
    const json_t *owner = document_get(p->doc, owner_key);
    const char *stated = json_string_value(json_object_get(owner, "mask_channel"));
    const int letter = stated ? stated[0] : 'r';
    const coat_channels channels = letter == 'g'   ? COAT_GREEN
                                   : letter == 'b' ? COAT_BLUE
                                   : letter == 'a' ? COAT_ALPHA
                                                   : COAT_GREY;
    char key[DOCUMENT_KEY_BYTES];
    /* A new mask is grey, whatever channel was named for one that is gone. */
    snprintf(key, sizeof key, "%s/mask_channel", owner_key);
    const bool is_new = !json_object_get(owner, "mask");
    if (stated && is_new && !document_remove(p->doc, key))
        return false;
    snprintf(key, sizeof key, "%s/mask", owner_key);
    return add_coat(p, key, role, is_new ? COAT_GREY : channels, erases ? black : white, blank);
}

static uint32_t layer_named(const painter *p, const char *name)
{
    for (uint32_t i = 0; wold_scene_file_layer_name(p->file, i); i++)
        if (strcmp(wold_scene_file_layer_name(p->file, i), name) == 0)
            return i;
    return NO_LAYER;
}

static bool shares_its_name(const painter *p, uint32_t layer)
{
    const char *name = wold_scene_file_layer_name(p->file, layer);
    for (uint32_t i = 0; wold_scene_file_layer_name(p->file, i); i++)
        if (i != layer && strcmp(wold_scene_file_layer_name(p->file, i), name) == 0)
            return true;
    return false;
}

static uint32_t layer_of_entry(const painter *p, size_t entry)
{
    const json_t *layer =
        json_object_get(json_array_get(document_get(p->doc, PAINT_KEY), entry), "layer");
    return json_is_string(layer) ? layer_named(p, json_string_value(layer))
                                 : (uint32_t)json_number_value(layer);
}

static size_t entry_count(const painter *p)
{
    return json_array_size(document_get(p->doc, PAINT_KEY));
}

static bool add_entry_coat(painter *p, size_t entry, const uint8_t goal[3])
{
    char key[DOCUMENT_KEY_BYTES];
    snprintf(key, sizeof key, PAINT_KEY "/%zu/file", entry);
    return add_coat(p, key, "paint", COAT_GREY, goal, 0);
}

/* Of the layers from `first` to `last`. */
static bool take_paint(painter *p, uint32_t first, uint32_t last)
{
    for (size_t entry = 0; entry < entry_count(p); entry++) {
        const uint32_t layer = layer_of_entry(p, entry);
        if (layer >= first && layer <= last && !add_entry_coat(p, entry, black))
            return false;
    }
    return true;
}

static bool lay_paint(painter *p, uint32_t layer)
{
    const char *name = wold_scene_file_layer_name(p->file, layer);
    if (!name)
        return document_refuse(p->doc, "the terrain has no layer %u", layer);
    size_t entry = 0;
    while (entry < entry_count(p) && layer_of_entry(p, entry) != layer)
        entry++;
    if (entry == entry_count(p) &&
        !place_insert(p->doc, PAINT_KEY "/-",
                      shares_its_name(p, layer) ? json_pack("{si}", "layer", (int)layer)
                                                : json_pack("{ss}", "layer", name)))
        return false;
    return add_entry_coat(p, entry, white) && take_paint(p, layer + 1, WOLD_MAX_GROUND_LAYERS);
}

static bool paint_tint(painter *p, const brush *with)
{
    uint8_t color[3];
    for (size_t i = 0; i < 3; i++)
        color[i] = (uint8_t)lrintf(255 * fminf(fmaxf(with->tint_srgb[i], 0), 1));
    return add_coat(p, TINT_KEY, "tint", COAT_COLOR, with->inverts ? white : color, 255);
}

static bool is_on(const painter *p, const char *key)
{
    const json_t *stated = document_get(p->doc, key);
    return stated && !json_is_false(stated) && !json_is_null(stated);
}

static uint32_t bare_earth_layer(const painter *p)
{
    const json_t *layers = document_get(p->doc, "/terrain/layers");
    uint32_t found = layer_named(p, "mud");
    found = found != NO_LAYER ? found : layer_named(p, "dirt");
    for (uint32_t i = 0; found == NO_LAYER && i < json_array_size(layers); i++) {
        const char *kind = json_string_value(json_object_get(json_array_get(layers, i), "kind"));
        if (kind && strcmp(kind, "dirt") == 0)
            found = i;
    }
    return found;
}

/* Soft ground looks like any other until a wheel cuts it, so it is also made bare and dark. A soil
 * that is stated keeps its kind, and the dark tint softens it further. */
static bool paint_mud(painter *p, bool erases)
{
    wold_scene_file_terrain info = wold_scene_file_terrain_defaults();
    wold_scene_file_describe_terrain(p->file, &info);
    if (erases && !info.has_soil)
        return document_refuse(p->doc, "there is no mud to take away");
    const bool is_stated = is_on(p, SOIL_KEY);
    if (!is_stated && !place_set(p->doc, SOIL_KEY, json_pack("{ss}", "preset", "mud")))
        return false;
    const uint8_t blank = is_stated ? 255 : info.has_soil ? LOAM_AS_MUD : 0;
    if (!add_mask(p, SOIL_KEY, "mud", erases, blank))
        return false;
    const bool has_mask = p->coat_count == 1;
    if (!add_coat(p, TINT_KEY, "tint", COAT_COLOR, erases ? white : wet_earth, 255) ||
        (has_mask && p->coat_count == 2 &&
         !coat_follow(p->doc, &p->coats[1], &p->coats[0], wet_earth)))
        return false;
    const uint32_t bare = bare_earth_layer(p);
    return bare == NO_LAYER || (erases ? take_paint(p, bare, bare) : lay_paint(p, bare));
}

static bool make_room_to_thicken(painter *p, const char *owner_key, const growth *kind)
{
    char key[DOCUMENT_KEY_BYTES];
    snprintf(key, sizeof key, "%s/density", owner_key);
    const json_t *stated = document_get(p->doc, key);
    const double density = stated ? json_number_value(stated) : kind->usual_density;
    if (place_set(p->doc, key, place_number(density * 255 / kind->grey, 9)) &&
        document_check(p->doc))
        return true;
    return document_refuse(p->doc, "it grows everywhere already, as thickly as its limits allow");
}

static bool paint_growth(painter *p, const char *owner_key, const growth *kind, bool erases)
{
    const bool thickens = !erases && !json_object_get(document_get(p->doc, owner_key), "mask");
    return (!thickens || make_room_to_thicken(p, owner_key, kind)) &&
           add_mask(p, owner_key, kind->role, erases, thickens ? kind->grey : 255);
}

static bool paint_grass(painter *p, bool erases)
{
    if (is_on(p, GRASS_KEY))
        return paint_growth(p, GRASS_KEY, &grass_growth, erases);
    if (erases)
        return document_refuse(p->doc, "there is no grass to take away");
    return place_set(p->doc, GRASS_KEY, json_object()) &&
           add_mask(p, GRASS_KEY, grass_growth.role, false, 0);
}

static bool paint_scatter(painter *p, uint32_t scatter, bool erases)
{
    char key[64];
    snprintf(key, sizeof key, "/terrain/scatter/%u", scatter);
    if (!document_get(p->doc, key))
        return document_refuse(p->doc, "choose a model to scatter first");
    return paint_growth(p, key, &scatter_growth, erases);
}

bool painter_begin(painter *p, document *doc, const wold_scene_file *file, const brush *with)
{
    *p = (painter){.doc = doc,
                   .file = file,
                   .grid = wold_heightfield_get_info(wold_scene_file_heightfield(file))};
    switch (with->kind) {
    case BRUSH_LAYER:
        return with->inverts ? take_paint(p, 0, WOLD_MAX_GROUND_LAYERS) : lay_paint(p, with->layer);
    case BRUSH_TINT:
        return paint_tint(p, with);
    case BRUSH_MUD:
        return paint_mud(p, with->inverts);
    case BRUSH_GRASS:
        return paint_grass(p, with->inverts);
    default:
        return paint_scatter(p, with->scatter, with->inverts);
    }
}

bool painter_dab(painter *p, const dab *touch, bool *has_changed)
{
    for (size_t i = 0; i < p->coat_count; i++)
        if (!coat_dab(p->doc, &p->coats[i], touch, has_changed))
            return false;
    return true;
}

void painter_free(painter *p)
{
    for (size_t i = 0; i < p->coat_count; i++)
        coat_free(&p->coats[i]);
}
