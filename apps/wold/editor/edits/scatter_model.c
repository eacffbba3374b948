/* A new scatter, for the brush to paint. */
#include <stdlib.h>

#include "editor/edits/coat.h"
#include "editor/edits/places.h"

#define SCATTER_KEY "/terrain/scatter"
#define MOST_PER_M2 2
#define MOST_SITES 8e6 /* so that it stays within the limit of plants, however much is painted */

/* At full strength the crowns of trees close up, and low things stand farther apart. */
static bool find_density(document *doc, const char *path, const wold_heightfield_info *grid,
                         double *per_m2)
{
    wold_model *model;
    if (wold_model_load(path, document_problem_log(doc), &model) != WOLD_OK)
        return false;
    const wold_model_scene *box =
        wold_model_get_scene(model, wold_model_get_info(model)->default_scene);
    const double width_m = fmax(box->max_m[0] - box->min_m[0], box->max_m[2] - box->min_m[2]);
    const double height_m = box->max_m[1] - box->min_m[1];
    wold_model_destroy(model);
    const double apart_m = fmax(width_m * (height_m > width_m ? 0.75 : 2), height_m / 4);
    const double area_m2 = grid->width * grid->cell_m[0] * grid->height * grid->cell_m[1];
    *per_m2 = 1 / fmax(apart_m * apart_m, fmax(1.0 / MOST_PER_M2, area_m2 / MOST_SITES));
    return true;
}

bool scatter_add_model(document *doc, const char *path)
{
    const wold_heightfield *field = wold_scene_file_heightfield(document_file(doc));
    if (!field)
        return document_refuse(doc, "a scatter needs a terrain, and this world has none");
    const wold_heightfield_info *grid = wold_heightfield_get_info(field);
    double per_m2;
    if (!find_density(doc, path, grid, &per_m2))
        return false;
    char *written = document_relative_path(doc, path);
    const int decimals = 1 - (int)floor(log10(per_m2));
    const double scale = pow(10, decimals);
    json_t *entry = json_pack("{ss,so}", "model", written, "density",
                              place_number(floor(per_m2 * scale) / scale, decimals));
    free(written);
    if (!entry)
        return document_refuse(doc, "the model's path is not UTF-8, or memory ran out");
    char key[DOCUMENT_KEY_BYTES];
    snprintf(key, sizeof key, SCATTER_KEY "/%zu/mask",
             json_array_size(document_get(doc, SCATTER_KEY)));
    document_begin(doc, "Add scatter");
    return document_finish(doc, document_insert(doc, SCATTER_KEY "/-", entry) &&
                                    coat_put_blank(doc, grid, key, "scatter", 0));
}
