#include "rig.h"

#include "rays.h"

#include <stdio.h>
#include <stdlib.h>

#define KEYS_A_SECOND 60.0F /* between fewer, a planted foot would creep */

void rig_free(rig *r)
{
    mesh_free(&r->mesh);
    free(r->influences);
    free(r->keys);
    *r = (rig){0};
}

void rig_set_joint(rig *r, int index, const char *name, const char *suffix, int parent, vec3s rest)
{
    joint *j = &r->joints[index];
    *j = (joint){.parent = parent, .rest = rest};
    (void)snprintf(j->name, sizeof j->name, "%s%s", name, suffix);
    r->joint_count = index < r->joint_count ? r->joint_count : index + 1;
}

/* Uses `weights` up. */
static influence strongest(float weights[MAX_JOINTS])
{
    influence result = {0};
    float sum = 0;
    for (int slot = 0; slot < 4; slot++) {
        int best = 0;
        for (int j = 1; j < MAX_JOINTS; j++) {
            best = weights[j] > weights[best] ? j : best;
        }
        result.joints[slot] = (uint8_t)best;
        result.weights[slot] = weights[best];
        sum += weights[best];
        weights[best] = 0;
    }
    for (int slot = 0; slot < 4; slot++) {
        result.weights[slot] /= sum;
    }
    return result;
}

void rig_weigh(rig *r, weigher *weigh, const void *context)
{
    influence *larger = realloc(r->influences, (r->mesh.vertex_room + 1) * sizeof *larger);
    if (!larger) {
        r->mesh.out_of_memory = true;
        return;
    }
    r->influences = larger;
    for (; r->bound_count < r->mesh.vertex_count; r->bound_count++) {
        float weights[MAX_JOINTS] = {0};
        weigh(context, r->mesh.vertices[r->bound_count].position, weights);
        r->influences[r->bound_count] = strongest(weights);
    }
}

static void weigh_rigidly(const void *joint_index, vec3s point, float weights[MAX_JOINTS])
{
    (void)point;
    weights[*(const int *)joint_index] = 1;
}

void rig_bind(rig *r, int joint_index)
{
    rig_weigh(r, weigh_rigidly, &joint_index);
}

bool rig_start_clip(rig *r, float duration_s)
{
    r->duration_s = duration_s;
    r->key_count = pieces(duration_s, 1 / KEYS_A_SECOND);
    r->keys = calloc((size_t)r->key_count * (size_t)r->joint_count, sizeof *r->keys);
    r->mesh.out_of_memory |= !r->keys;
    return r->keys != NULL;
}

frame frame_turned(frame f, float yaw_deg, float pitch_deg, float roll_deg)
{
    f.turn = glms_quat_mul(f.turn, glms_quatv(glm_rad(yaw_deg), v3(0, 1, 0)));
    f.turn = glms_quat_mul(f.turn, glms_quatv(glm_rad(pitch_deg), v3(1, 0, 0)));
    f.turn = glms_quat_mul(f.turn, glms_quatv(glm_rad(roll_deg), v3(0, 0, 1)));
    return f;
}

frame frame_aimed(frame f, vec3s local, vec3s target)
{
    const vec3s from = unit(frame_direction(f, local));
    const vec3s to = unit(sub(target, f.at));
    const vec3s axis = cross(from, to);
    const versors arc = glms_quat_init(axis.x, axis.y, axis.z, 1 + dot(from, to));
    f.turn = glms_quat_mul(glms_quat_normalize(arc), f.turn);
    return f;
}

frame rig_carried(const rig *r, const frame *pose, int carrier, int joint_index)
{
    const vec3s offset = sub(r->joints[joint_index].rest, r->joints[carrier].rest);
    return (frame){pose[carrier].turn, frame_point(pose[carrier], offset)};
}

void rig_bend(const rig *r, frame *pose, int joint_index, float yaw_deg, float pitch_deg,
              float roll_deg)
{
    pose[joint_index] =
        frame_turned(rig_carried(r, pose, r->joints[joint_index].parent, joint_index), yaw_deg,
                     pitch_deg, roll_deg);
}

void rig_reach(const rig *r, frame *pose, int upper, vec3s target, vec3s pole)
{
    const vec3s first = sub(r->joints[upper + 1].rest, r->joints[upper].rest);
    const vec3s second = sub(r->joints[upper + 2].rest, r->joints[upper + 1].rest);
    const vec3s line = sub(target, pose[upper].at);
    const vec3s along = unit(line);
    const vec3s aside = unit(moved(pole, along, -dot(pole, along)));
    /* The law of cosines gives how far along the line the middle joint lies. */
    const float ahead =
        (dot(line, line) + dot(first, first) - dot(second, second)) / (2 * length(line));
    const float out = sqrtf(glm_max(0, dot(first, first) - square(ahead)));
    pose[upper] =
        frame_aimed(pose[upper], first, moved(moved(pose[upper].at, along, ahead), aside, out));
    pose[upper + 1] = frame_aimed(rig_carried(r, pose, upper, upper + 1), second, target);
    pose[upper + 2] = rig_carried(r, pose, upper + 1, upper + 2);
}

static float openness(const ray_tree *tree, const vertex *v)
{
    int32_t suspect = 0;
    enum {
        RAYS = 12
    };
    const vec3s right = unit(cross(v->normal, v3(0.1F, 1, 0.13F)));
    const vec3s up = cross(right, v->normal);
    const vec3s origin = moved(v->position, v->normal, 0.004F);
    int open = 0;
    for (int i = 0; i < RAYS; i++) {
        /* A sunflower's spiral on a disc, lifted to the hemisphere, is cosine-weighted. */
        const float share = ratio((2 * i) + 1, 2 * RAYS);
        const vec3s disc = around(2.3999632F * (float)i, sqrtf(share));
        const vec3s direction =
            moved(moved(scaled(v->normal, sqrtf(1 - share)), right, disc.x), up, disc.z);
        open += !ray_blocked(tree, origin, direction, 0.3F, &suspect);
    }
    return ratio(open, RAYS);
}

void rig_shade(rig *r, float open_sky)
{
    ray_tree *tree = ray_tree_create(&r->mesh);
    r->mesh.out_of_memory |= !tree;
    for (uint32_t i = 0; tree && i < r->mesh.vertex_count; i++) {
        vertex *v = &r->mesh.vertices[i];
        const float open = openness(tree, v);
        v->sky = open_sky * mix(0.25F, 1, open);
        v->tint = scaled(v->tint, mix(0.6F, 1, open));
    }
    ray_tree_destroy(tree);
}
