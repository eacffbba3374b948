/* Resolved labels as JSON: a line for each object, and for each column of a scatter's plants. */
#include "io/gltf/affine.h"
#include "io/labels/labels.h"
#include "io/labels/text.h"

/* Of an axis's length: what is further from a turn and a scale than floats explain. */
#define LEAST_SHEAR 1e-5
#define WHITE_NITS_AT_EV_0 1.2

static const char conventions[] =
    "  \"conventions\": {\n"
    "    \"units\": \"metres, seconds, degrees\",\n"
    "    \"world\": \"right-handed: +X east, +Y up, -Z north, unless site.north turns the sky\",\n"
    "    \"camera\": \"OpenCV: +x right, +y down, +z ahead; depth is z\",\n"
    "    \"pixels\": \"OpenCV: the centre of the top left pixel is at (0, 0)\",\n"
    "    \"matrices\": \"lists of rows, which multiply column vectors\",\n"
    "    \"curvature\": \"a point is drawn lower by curvature * (dx * dx + dz * dz), where dx and "
    "dz are from the camera; poses are not lowered\",\n"
    "    \"pose\": \"object to world: scale, then rotation as a quaternion [x, y, z, w], then "
    "position\",\n"
    "    \"box\": \"[first column, first row, width, height] of the visible pixels\"\n"
    "  },\n";

/* Each of these puts `lead`, which ends with a key, and then a value. */

static void put_count(json_text *out, const char *lead, uint64_t count)
{
    text_put(out, lead);
    text_count(out, count);
}

static void put_double(json_text *out, const char *lead, double number)
{
    text_put(out, lead);
    text_double(out, number);
}

static void put_float(json_text *out, const char *lead, double number)
{
    text_put(out, lead);
    text_float(out, number);
}

static void put_text(json_text *out, const char *lead, const char *value)
{
    text_put(out, lead);
    text_put(out, value);
}

static void put_matrix(json_text *out, const char *lead, const double *rows, size_t side)
{
    text_put(out, lead);
    for (size_t row = 0; row < side; row++) {
        text_put(out, row > 0 ? ", " : "[");
        text_array(out, text_double, rows + row * side, side);
    }
    text_put(out, "]");
}

static void put_extrinsics(json_text *out, const wold_calibration *camera)
{
    double to_camera[16] = {[15] = 1}, to_world[16] = {[15] = 1};
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++)
            to_camera[4 * row + column] = to_world[4 * column + row] =
                camera->rotation[3 * row + column];
        to_camera[4 * row + 3] =
            -vector_dot(vector_of(camera->rotation + 3 * row), vector_of(camera->position_m));
        to_world[4 * row + 3] = camera->position_m[row];
    }
    text_put(out, ",\n    \"position\": ");
    text_array(out, text_double, camera->position_m, 3);
    put_matrix(out, ",\n    \"world_to_camera\": ", to_camera, 4);
    put_matrix(out, ",\n    \"camera_to_world\": ", to_world, 4);
}

static void put_camera(json_text *out, const wold_labels *labels)
{
    const wold_calibration *camera = &labels->camera;
    const wold_intrinsics *lens = &camera->intrinsics;
    const double matrix[9] = {lens->fx, 0, lens->cx, 0, lens->fy, lens->cy, 0, 0, 1};
    put_text(out, "  \"camera\": {\n    \"name\": ", labels_name(labels, labels->camera_name));
    put_text(out, ",\n    \"projection\": ",
             camera->projection == WOLD_ORTHOGRAPHIC ? "\"orthographic\"" : "\"perspective\"");
    put_double(out, ",\n    \"fx\": ", lens->fx);
    put_double(out, ", \"fy\": ", lens->fy);
    put_double(out, ", \"cx\": ", lens->cx);
    put_double(out, ", \"cy\": ", lens->cy);
    put_matrix(out, ",\n    \"K\": ", matrix, 3);
    put_extrinsics(out, camera);
    put_float(out, ",\n    \"near\": ", camera->near_m);
    put_double(out, ",\n    \"curvature\": ", camera->curvature_per_m);
    put_float(out, ",\n    \"first_person_fov_y\": ", labels->first_person_fov_y_deg);
    put_float(out, "\n  },\n  \"exposure\": {\"ev100\": ", labels->ev100);
    put_float(out, ", \"white\": ", WHITE_NITS_AT_EV_0 * exp2f(labels->ev100));
    text_put(out, "},\n");
}

/* It leaves the object open. */
static void put_body(json_text *out, const char *lead, const wold_body *body, double north_deg)
{
    text_put(out, lead);
    put_double(out, "{\"azimuth\": ", body->azimuth_deg);
    put_double(out, ", \"elevation\": ", body->elevation_deg);
    text_put(out, ", \"direction\": ");
    text_array(out, text_double,
               vector_towards(body->azimuth_deg - north_deg, body->elevation_deg).at, 3);
}

static void put_sky(json_text *out, const wold_labels *labels)
{
    const wold_sky_desc *sky = &labels->sky;
    if (!labels->has_sky) {
        text_put(out, "  \"site\": null,\n  \"sun\": null,\n  \"moon\": null,\n");
        return;
    }
    put_double(out, "  \"site\": {\"latitude\": ", sky->site.latitude_deg);
    put_double(out, ", \"longitude\": ", sky->site.longitude_deg);
    put_double(out, ", \"altitude\": ", sky->site.altitude_m);
    put_float(out, ", \"north\": ", sky->north_deg);
    char time[WOLD_TIME_TEXT_SIZE];
    put_text(out, ", \"time\": \"", wold_time_format(sky->site.unix_time_s, time));
    put_double(out, "\", \"unix_time\": ", sky->site.unix_time_s);
    put_float(out, ", \"time_rate\": ", sky->time_rate);
    put_body(out, "},\n  \"sun\": ", &labels->heavens.sun, sky->north_deg);
    if (sky->fixed_sun) {
        text_put(out, "},\n  \"moon\": null,\n");
        return;
    }
    put_body(out, "},\n  \"moon\": ", &labels->heavens.moon, sky->north_deg);
    put_double(out, ", \"illuminated_fraction\": ", labels->heavens.moon_illuminated_fraction);
    text_put(out, "},\n");
}

static void put_classes(json_text *out, const wold_labels *labels)
{
    text_put(out, "  \"classes\": {");
    for (uint32_t i = 0; i <= WOLD_MAX_CLASS; i++) {
        if (labels->class_names[i] == 0)
            continue;
        put_text(out, i > 0 ? ", " : "", labels_name(labels, labels->class_names[i]));
        put_count(out, ": ", i);
    }
    text_put(out, "},\n");
}

/* Of the two quaternions of a turn, the one whose w is not negative. */
static gltf_trs split_pose(const wold_transform *pose)
{
    const gltf_affine affine = gltf_affine_of(pose);
    gltf_trs trs = gltf_affine_decompose(&affine);
    const double sign = trs.rotation[3] < 0 ? -1 : 1;
    for (size_t i = 0; i < 4; i++)
        trs.rotation[i] *= sign;
    return trs;
}

static bool is_sheared(const wold_transform *pose, const gltf_trs *trs)
{
    const gltf_affine unsheared = gltf_affine_compose(trs);
    for (size_t i = 0; i < 9; i++)
        if (fabs(unsheared.column[i / 3][i % 3] - pose->basis[i]) >
            LEAST_SHEAR * fabs(trs->scale[i / 3]))
            return true;
    return false;
}

static void put_pose(json_text *out, const wold_transform *pose)
{
    const gltf_trs trs = split_pose(pose);
    text_put(out, "{\"position\": ");
    text_array(out, text_double, pose->position_m, 3);
    text_put(out, ", \"rotation\": ");
    text_array(out, text_float, trs.rotation, 4);
    text_put(out, ", \"scale\": ");
    text_array(out, text_float, trs.scale, 3);
    if (is_sheared(pose, &trs)) {
        double rows[9];
        for (size_t i = 0; i < 9; i++)
            rows[i] = pose->basis[3 * (i % 3) + i / 3];
        put_matrix(out, ", \"sheared\": ", rows, 3);
    }
    text_put(out, "}");
}

static void put_identity(json_text *out, const wold_labels *labels, const labelled_thing *thing)
{
    static const char *const kinds[] = {
        [THING_OBJECT] = "object", [THING_NODE] = "node",           [THING_VEHICLE] = "vehicle",
        [THING_WHEEL] = "wheel",   [THING_SCATTER] = "scatter",     [THING_TERRAIN] = "terrain",
        [THING_GRASS] = "grass",   [THING_WATER] = "water",         [THING_PUDDLES] = "puddles",
        [THING_SPOIL] = "spoil",   [THING_PARTICLES] = "particles", [THING_UNKNOWN] = "unknown"};
    const bool has_class = thing->semantic_class <= WOLD_MAX_CLASS;
    put_text(out, "\"name\": ", labels_name(labels, thing->name));
    put_text(out, ", \"class\": ",
             labels_name(labels, has_class ? labels->class_names[thing->semantic_class] : 0));
    put_text(out, ", \"kind\": \"", kinds[thing->kind]);
    if (thing->index == SCENE_NONE)
        text_put(out, "\", \"index\": null");
    else
        put_count(out, "\", \"index\": ", thing->index);
}

static void put_bounds(json_text *out, const labelled_thing *thing)
{
    text_put(out, thing->has_bounds ? ", \"bounds\": {\"min\": " : ", \"bounds\": null");
    if (!thing->has_bounds)
        return;
    text_array(out, text_float, thing->bounds.min, 3);
    text_put(out, ", \"max\": ");
    text_array(out, text_float, thing->bounds.max, 3);
    text_put(out, "}");
}

static void put_place(json_text *out, const labelled_thing *thing)
{
    text_put(out, thing->has_pose ? ", \"pose\": " : ", \"pose\": null");
    if (thing->has_pose)
        put_pose(out, &thing->pose);
    put_bounds(out, thing);
    if (thing->is_first_person)
        text_put(out, ", \"first_person\": true");
}

static void put_box(json_text *out, const char *lead, const sighting *seen)
{
    text_put(out, lead);
    put_count(out, "[", seen->left);
    put_count(out, ",", seen->top);
    put_count(out, ",", seen->right - seen->left + 1);
    put_count(out, ",", seen->bottom - seen->top + 1);
    text_put(out, "]");
}

static void put_truncated(json_text *out, const char *lead, const wold_labels *labels,
                          const sighting *seen)
{
    const bool meets_edge = seen->left == 0 || seen->top == 0 ||
                            seen->right + 1 == labels->camera.width ||
                            seen->bottom + 1 == labels->camera.height;
    put_text(out, lead, meets_edge ? "true" : "false");
}

static void put_object(json_text *out, const wold_labels *labels, const labelled_object *object)
{
    const labelled_thing *things =
        (const labelled_thing *)labels->things.items + object->first_thing;
    put_count(out, "{\"id\": ", object->seen.id);
    text_put(out, ", ");
    put_identity(out, labels, things);
    put_box(out, ", \"box\": ", &object->seen);
    put_count(out, ", \"pixels\": ", object->seen.pixel_count);
    put_truncated(out, ", \"truncated\": ", labels, &object->seen);
    put_place(out, things);
    if (object->sharers > 1) {
        put_count(out, ", \"part_count\": ", object->sharers);
        for (uint32_t i = 0; i < object->sharers && i < MAX_LISTED_SHARERS; i++) {
            text_put(out, i > 0 ? "},\n      {" : ", \"parts\": [\n      {");
            put_identity(out, labels, &things[i]);
            put_place(out, &things[i]);
        }
        text_put(out, "}]");
    }
    text_put(out, "}");
}

typedef enum plant_column {
    PLANT_ID,
    PLANT_BOX,
    PLANT_PIXELS,
    PLANT_TRUNCATED,
    PLANT_POSITION,
    PLANT_ROTATION,
    PLANT_SCALE,
    PLANT_COLUMN_COUNT
} plant_column;

static void put_plant(json_text *out, const wold_labels *labels, const labelled_plant *plant,
                      plant_column column)
{
    if (column == PLANT_ID || column == PLANT_PIXELS)
        text_count(out, column == PLANT_ID ? plant->seen.id : plant->seen.pixel_count);
    else if (column == PLANT_BOX)
        put_box(out, "", &plant->seen);
    else if (column == PLANT_TRUNCATED)
        put_truncated(out, "", labels, &plant->seen);
    else if (column == PLANT_POSITION)
        text_array(out, text_double, plant->pose.position_m, 3);
    else if (column == PLANT_ROTATION)
        text_array(out, text_float, split_pose(&plant->pose).rotation, 4);
    else
        text_float(out, vector_length(vector_of_floats(plant->pose.basis + 3)));
}

static void put_scatter(json_text *out, const wold_labels *labels, const labelled_scatter *scatter)
{
    static const char *const keys[PLANT_COLUMN_COUNT] = {
        "id", "box", "pixels", "truncated", "position", "rotation", "scale"};
    const labelled_plant *plants =
        (const labelled_plant *)labels->plants.items + scatter->first_plant;
    text_put(out, "{");
    put_identity(out, labels, &scatter->thing);
    put_bounds(out, &scatter->thing);
    for (int column = 0; column < PLANT_COLUMN_COUNT; column++) {
        put_text(out, ",\n      \"", keys[column]);
        for (size_t i = 0; i < scatter->plant_count; i++) {
            text_put(out, i > 0 ? "," : "\": [");
            put_plant(out, labels, &plants[i], (plant_column)column);
        }
        text_put(out, "]");
    }
    text_put(out, "}");
}

static void put_all(json_text *out, const wold_labels *labels)
{
    put_count(out, "{\n  \"version\": ", WOLD_LABELS_VERSION);
    put_count(out, ",\n  \"frame\": ", labels->desc.frame);
    put_double(out, ", \"time\": ", labels->time_s);
    put_double(out, ", \"fps\": ", labels->desc.fps);
    put_count(out, ",\n  \"width\": ", labels->camera.width);
    put_count(out, ", \"height\": ", labels->camera.height);
    put_text(out, ",\n", conventions);
    put_camera(out, labels);
    put_sky(out, labels);
    put_classes(out, labels);
    text_put(out, "  \"objects\": [");
    for (size_t i = 0; i < labels->objects.count; i++) {
        text_put(out, i > 0 ? ",\n    " : "\n    ");
        put_object(out, labels, (const labelled_object *)labels->objects.items + i);
    }
    text_put(out, "\n  ],\n  \"plants\": [");
    for (size_t i = 0; i < labels->scatters.count; i++) {
        text_put(out, i > 0 ? ",\n    " : "\n    ");
        put_scatter(out, labels, (const labelled_scatter *)labels->scatters.items + i);
    }
    text_put(out, "\n  ]\n}\n");
}

wold_result wold_labels_write(const wold_labels *labels,
                              void (*write)(void *user, const char *text, size_t size), void *user)
{
    if (!labels)
        return WOLD_ERROR_INVALID;
    const io_reporter to = {labels->log, "labels"};
    if (labels->playback || !write)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "writing them needs wold_labels_resolve() first, and a function to write");
    json_text out = {.write = write, .user = user};
    put_all(&out, labels);
    text_flush(&out);
    return WOLD_OK;
}
