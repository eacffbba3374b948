#include "io/vehicle/survey.h"

#include <math.h>
#include <stdlib.h>

#include "io/common/desc.h"

static const survey_box empty = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void include_box(survey_box *box, const survey_box *other)
{
    for (int i = 0; i < 3; i++) {
        box->min_m[i] = fmin(box->min_m[i], other->min_m[i]);
        box->max_m[i] = fmax(box->max_m[i], other->max_m[i]);
    }
}

/* In any case. `word` is small letters. */
static bool has_word(const char *name, const char *word)
{
    for (; *name; name++) {
        size_t i = 0;
        while (word[i] &&
               (name[i] == word[i] || (word[i] >= 'a' && name[i] == word[i] - 'a' + 'A')))
            i++;
        if (!word[i])
            return true;
    }
    return false;
}

static bool is_wheel_name(const wold_vehicle_model_desc *desc, const char *name)
{
    static const char *const others[] = {"steeringwheel",  "steering_wheel", "steering-wheel",
                                         "steering wheel", "spare",          "arch",
                                         "well",           "entire"};
    for (uint32_t i = 0; i < desc->wheel_node_count; i++)
        if (strcmp(desc->wheel_nodes[i], name) == 0)
            return true;
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (has_word(name, others[i]))
            return false;
    return desc->wheel_node_count == 0 &&
           (has_word(name, "wheel") || has_word(name, "tyre") || has_word(name, "tire"));
}

static wold_result check_names(const survey *found)
{
    const wold_vehicle_model_desc *desc = &found->desc;
    for (uint32_t i = 0; i < desc->wheel_node_count; i++) {
        if (!desc->wheel_nodes || !desc->wheel_nodes[i])
            return IO_FAIL(&found->to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                           "a name in wheel_nodes is null");
        uint32_t node = 0;
        while (node < desc->model->info.node_count &&
               strcmp(desc->model->node_names[node], desc->wheel_nodes[i]) != 0)
            node++;
        if (node == desc->model->info.node_count)
            return IO_FAIL(&found->to, WOLD_DIAGNOSTIC_BAD_VALUE, "it has no node called \"%s\"",
                           desc->wheel_nodes[i]);
    }
    return WOLD_OK;
}

static wold_result read_desc(const wold_vehicle_model_desc *given, survey *found)
{
    wold_vehicle_model_desc *desc = &found->desc;
    *found = (survey){.desc = wold_vehicle_model_defaults(), .to = {wold_log_stderr(), ""}};
    IO_TRY(io_overlay_desc(&found->to, desc, given, "wold_vehicle_model_defaults"));
    found->to = (io_reporter){desc->log, desc->model ? desc->model->path : ""};
    if (!desc->model)
        return IO_FAIL(&found->to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the model is null");
    if (!(desc->scale > 0 && desc->scale <= 1e4F && isfinite(desc->rotation_deg)))
        return IO_FAIL(&found->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "scale must be above 0 and at most 10000, and rotation_deg finite");
    found->scene = gltf_find_scene(desc->model, desc->scene);
    if (!found->scene)
        return IO_FAIL(&found->to, WOLD_DIAGNOSTIC_BAD_INDEX, "there is no scene %u", desc->scene);
    found->transform = wold_transform_make(NULL, (const float[]){0, desc->rotation_deg, 0},
                                           (const float[]){desc->scale, desc->scale, desc->scale});
    return check_names(found);
}

/* What is known of a node while the wheels are sought. */
typedef struct node_note {
    uint32_t owner; /* the nearest node at or above it that is named as a wheel, or GLTF_NONE */
    uint32_t wheel; /* these two are an owner's */
    survey_box box;
} node_note;

static void measure_nodes(survey *found, node_note *notes, survey_box *all_wheels)
{
    const wold_model *model = found->desc.model;
    for (uint32_t i = 0; i < model->rig.node_count; i++) {
        const uint32_t node = model->rig.parents_first[i], parent = model->rig.nodes[node].parent;
        const uint32_t inherited = parent == GLTF_NONE ? GLTF_NONE : notes[parent].owner;
        notes[node] = (node_note){
            is_wheel_name(&found->desc, model->node_names[node]) ? node : inherited, 0, empty};
    }
    int64_t budget = GLTF_SEARCH_BUDGET;
    found->hull = *all_wheels = empty;
    for (uint32_t i = 0; i < found->scene->info.instance_count; i++) {
        const gltf_draw *draw = &found->scene->draws[i];
        const uint32_t owner = notes[draw->node].owner;
        survey_box box;
        gltf_find_bounds(model, draw, 1, &found->transform, &budget, box.min_m, box.max_m);
        include_box(owner == GLTF_NONE ? &found->hull : &notes[owner].box, &box);
        if (owner != GLTF_NONE)
            include_box(all_wheels, &box);
    }
}

/* Nodes on one side of one axle are one wheel: a tyre and its rim, or twin tyres. The axles are
 * left in the order that they are met in. */
static wold_result gather_wheels(survey *found, node_note *notes, double middle_x_m)
{
    survey_box axles[WOLD_MAX_AXLES] = {0};
    for (uint32_t node = 0; node < found->desc.model->rig.node_count; node++) {
        const survey_box *box = &notes[node].box;
        if (box->min_m[0] > box->max_m[0])
            continue;
        if (box->min_m[0] < middle_x_m && box->max_m[0] > middle_x_m)
            return IO_FAIL(&found->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                           "the node \"%s\" is on neither side: each wheel needs a node of its own",
                           found->desc.model->node_names[node]);
        uint32_t axle = 0;
        while (2 * axle < found->wheel_count &&
               fabs(survey_middle_m(box, 2) - survey_middle_m(&axles[axle], 2)) >
                   fmax(survey_size_m(box, 2), survey_size_m(&axles[axle], 2)) / 2)
            axle++;
        if (axle == WOLD_MAX_AXLES)
            return IO_FAIL(&found->to, WOLD_DIAGNOSTIC_LIMIT, "it has more than %d axles",
                           WOLD_MAX_AXLES);
        if (2 * axle == found->wheel_count) {
            axles[axle] = found->wheels[2 * axle] = found->wheels[2 * axle + 1] = empty;
            found->wheel_count += 2;
        }
        notes[node].wheel = 2 * axle + (survey_middle_m(box, 0) > middle_x_m);
        include_box(&axles[axle], box);
        include_box(&found->wheels[notes[node].wheel], box);
    }
    return WOLD_OK;
}

static wold_result check_wheels(const survey *found)
{
    if (found->wheel_count == 0)
        return IO_FAIL(&found->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "it has no wheels: give \"wheel\" in their nodes' names, or list the nodes");
    for (const survey_box *box = found->wheels; box < found->wheels + found->wheel_count; box++) {
        if (box->min_m[0] > box->max_m[0])
            return IO_FAIL(
                &found->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                "one of its wheels has none opposite: list the nodes of those that it stands on");
        if (!(survey_size_m(box, 2) > 0.75 * survey_size_m(box, 1) &&
              survey_size_m(box, 1) > 0.75 * survey_size_m(box, 2)))
            return IO_FAIL(
                &found->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                "its wheels are not round as seen from the side: is rotation_deg right?");
    }
    if (found->wheel_count < 4)
        return IO_FAIL(&found->to, WOLD_DIAGNOSTIC_BAD_VALUE, "it has one axle, and needs two");
    if (found->hull.min_m[0] > found->hull.max_m[0])
        return IO_FAIL(&found->to, WOLD_DIAGNOSTIC_BAD_VALUE, "it has nothing but wheels");
    return WOLD_OK;
}

/* Puts the front axle first, and tells each draw its wheel. */
static void number_wheels(survey *found, const node_note *notes)
{
    uint32_t numbers[WOLD_MAX_WHEELS] = {0};
    survey_box sorted[WOLD_MAX_WHEELS] = {0};
    for (uint32_t i = 0; i < found->wheel_count; i++) {
        numbers[i] = i % 2;
        for (uint32_t other = 0; other < found->wheel_count; other += 2)
            numbers[i] += survey_middle_m(&found->wheels[other], 2) <
                                  survey_middle_m(&found->wheels[i - i % 2], 2)
                              ? 2
                              : 0;
        sorted[numbers[i]] = found->wheels[i];
    }
    memcpy(found->wheels, sorted, sizeof sorted);
    for (uint32_t i = 0; i < found->scene->info.instance_count; i++) {
        const uint32_t owner = notes[found->scene->draws[i].node].owner;
        found->draw_wheels[i] = owner == GLTF_NONE ? GLTF_NONE : numbers[notes[owner].wheel];
    }
}

/* To the ground under the middle of the wheels. */
static void move_origin(survey *found, const survey_box *all_wheels)
{
    const double origin_m[3] = {survey_middle_m(all_wheels, 0), all_wheels->min_m[1],
                                survey_middle_m(all_wheels, 2)};
    for (uint32_t i = 0; i <= found->wheel_count; i++) {
        survey_box *box = i < found->wheel_count ? &found->wheels[i] : &found->hull;
        for (int axis = 0; axis < 3; axis++) {
            box->min_m[axis] -= origin_m[axis];
            box->max_m[axis] -= origin_m[axis];
            found->transform.position_m[axis] = -origin_m[axis];
        }
    }
    for (uint32_t i = 0; i < found->wheel_count; i++)
        found->radius_m += survey_size_m(&found->wheels[i], 1) / (2 * found->wheel_count);
}

static wold_result find_wheels(survey *found, node_note *notes)
{
    survey_box all_wheels;
    measure_nodes(found, notes, &all_wheels);
    IO_TRY(gather_wheels(found, notes, survey_middle_m(&all_wheels, 0)));
    IO_TRY(check_wheels(found));
    number_wheels(found, notes);
    move_origin(found, &all_wheels);
    return WOLD_OK;
}

wold_result survey_model(const wold_vehicle_model_desc *desc, survey *found)
{
    IO_TRY(read_desc(desc, found));
    node_note *notes = calloc((size_t)found->desc.model->rig.node_count + 1, sizeof *notes);
    found->draw_wheels = calloc((size_t)found->scene->info.instance_count + 1, sizeof(uint32_t));
    const wold_result result =
        notes && found->draw_wheels ? find_wheels(found, notes) : IO_OUT_OF_MEMORY(&found->to);
    free(notes);
    return result;
}

void survey_free(survey *found)
{
    free(found->draw_wheels);
}
