#include "house.h"

#include "fences.h"
#include "fire.h"
#include "joinery.h"
#include "lamps.h"
#include "masonry.h"
#include "plants.h"
#include "roof.h"
#include "timber.h"

#define FOOTING_M 0.6F /* walls start this far below the door, for sloping ground */
#define STONE_STOREY_M 3.05F
#define JETTY_M 0.36F

enum {
    MOST_OPENINGS = 8
};

static style style_of_side(const style *s, const house *plan, int side)
{
    style result = *s;
    result.fine = s->fine && (plan->exposed_sides & (1U << side)) != 0;
    return result;
}

static void plinth(pen p, float left, float right)
{
    const int blocks = pieces(right - left, 0.8F);
    for (int i = 0; i < blocks; i++) {
        const float top = FOOTING_M + pen_range(&p, 0.4F, 0.46F);
        const float proud = pen_range(&p, 0.09F, 0.12F);
        shape_block(pen_varied(p, 0.4F),
                    v3(mix(left, right, ratio(i, blocks)), FOOTING_M - 0.25F, -0.1F),
                    v3(mix(left, right, ratio(i + 1, blocks)), top, proud));
    }
}

static void entrance(pen p, const style *s, const opening *door)
{
    const opening above_ground = {door->left, door->right, door->bottom - FOOTING_M + 0.15F,
                                  door->top - FOOTING_M + 0.15F, door->arched};
    joinery_door(pen_at(p, v3(0, FOOTING_M - 0.15F, 0)), s, &above_ground);
    if (s->torchlit) {
        fire_in_sconce(pen_at(p, v3(door->right + 0.2F, FOOTING_M + 1.45F, 0.03F)), s->world);
    } else {
        lamp_on_bracket(pen_at(p, v3(door->right + 0.42F, FOOTING_M + 2.72F, 0.03F)), s->world);
    }
}

/* One side of one stone storey. `base` is the height of its floor within the wall. */
static void stone_side(pen p, const style *s, float length_m, float base, int bays, bool has_door)
{
    opening openings[MOST_OPENINGS] = {{0}};
    const int door_bay = has_door ? rng_below(p.random, bays) : -1;
    const bool arched = rng_chance(p.random, 0.65F);
    for (int bay = 0; bay < bays; bay++) {
        const float centre = mix(0.3F, length_m - 0.3F, ratio((2 * bay) + 1, 2 * bays));
        const float half = pen_range(&p, 0.42F, 0.6F);
        openings[bay] =
            bay == door_bay
                ? (opening){centre - 0.56F, centre + 0.56F, base + 0.32F, base + 2.4F, arched}
                : (opening){centre - half, centre + half, base + 1.15F, base + 2.4F, false};
    }
    masonry_wall(p, v2(length_m, base + STONE_STOREY_M), s->fine ? 0.2F : 0.4F, openings, bays,
                 0.24F);
    masonry_quoins(p, base + STONE_STOREY_M);
    for (int bay = 0; bay < bays; bay++) {
        if (bay == door_bay) {
            entrance(p, s, &openings[bay]);
            continue;
        }
        joinery_window(p, s, &openings[bay], 0.17F);
        if (s->fine && rng_chance(p.random, 0.7F)) {
            joinery_shutter(p, s, &openings[bay], -1);
            joinery_shutter(p, s, &openings[bay], 1);
        }
    }
    if (base > 0 && s->fine) {
        plinth(p, -0.11F, has_door ? openings[door_bay].left - 0.2F : length_m);
        plinth(p, has_door ? openings[door_bay].right + 0.2F : length_m - 0.1F, length_m + 0.1F);
        plant_verge(pen_at(p, v3(0, FOOTING_M, 0.16F)), length_m);
    }
}

static void stone_storey(pen p, const style *s, const house *plan, int storey)
{
    const float base = storey == 0 ? FOOTING_M : 0;
    p = pen_at(pen_with(p, SURFACE_STONE, s->stone),
               v3(0, (STONE_STOREY_M * (float)storey) - base, -plan->depth / 2));
    for (int side = 0; side < 4; side++) {
        const style local = style_of_side(s, plan, side);
        const float length_m = side % 2 ? plan->depth : plan->width;
        const int bays =
            plan->exposed_sides & (1U << side) ? pieces(length_m, side ? 3.6F : 2.5F) : 0;
        stone_side(pen_on_side(p, side, plan->width, plan->depth), &local, length_m, base, bays,
                   side == 0 && storey == 0);
    }
}

/* `p` is at the middle of the floor, which is `depth` deep with its jetty. */
static void framed_storey(pen p, const style *s, const house *plan, float depth)
{
    timber_jetty(pen_at(p, v3(-plan->width / 2, 0, (depth / 2) - JETTY_M)), s, plan->width,
                 JETTY_M);
    for (int side = 0; side < 4; side++) {
        const style local = style_of_side(s, plan, side);
        const float glazed = plan->exposed_sides & (1U << side) ? 0.55F : 0.1F;
        timber_storey(pen_on_side(p, side, plan->width, depth), &local,
                      side % 2 ? depth : plan->width, side == 0 ? 0.66F : glazed);
    }
}

/* A small gabled window that looks out of a slope, towards +z. */
static void dormer(pen p, const style *s)
{
    const opening o = {0.2F, 1.1F, 0.3F, 1.15F, false};
    const pen timber = pen_with(p, SURFACE_WOOD, s->timber);
    const pen front = pen_at(timber, v3(-0.65F, 0, 0));
    shape_box(pen_with(p, SURFACE_PLASTER, scaled(s->plaster, 0.7F)), v3(-0.62F, 0, -1.7F),
              v3(0.62F, 1.3F, -0.13F));
    shape_block(front, v3(0, 0, -0.15F), v3(0.21F, 1.3F, 0.02F));
    shape_block(front, v3(1.09F, 0, -0.15F), v3(1.3F, 1.3F, 0.02F));
    shape_block(front, v3(0, 0, -0.15F), v3(1.3F, 0.3F, 0.01F));
    joinery_window(front, s, &o, 0.09F);
    timber_gable(pen_at(front, v3(0, 1.24F, 0)), s, 1.3F, 0.75F);
    roof_gabled(pen_turned(pen_at(p, v3(0, 1.24F, -1.1F)), 90), s, v3(2.2F, 0.75F, 1.3F), 0.24F);
}

static void cover(pen p, const style *s, const house *plan, float depth)
{
    const float span = plan->gable_in_front ? plan->width : depth;
    const vec3s size =
        v3(plan->gable_in_front ? depth : plan->width, span * pen_range(&p, 0.56F, 0.74F), span);
    p = pen_turned(p, plan->gable_in_front ? 90 : 0);
    roof_gabled(p, s, size, 0.55F);
    for (int side = 1; side < 4; side += 2) {
        const style local = style_of_side(s, plan, plan->gable_in_front ? (side + 1) % 4 : side);
        timber_gable(pen_on_side(p, side, size.x, span), &local, span, size.y);
    }
    const int dormers = plan->gable_in_front ? 0 : pieces(size.x, 4);
    for (int i = 0; i < dormers; i++) {
        const float x =
            size.x * (ratio((2 * i) + 1, 2 * dormers) - 0.5F + pen_range(&p, -0.05F, 0.05F));
        dormer(pen_at(p, v3(x, size.y * 0.17F, span * 0.43F)), s);
    }
    const int chimneys = size.x > 7.8F ? 2 : 1;
    for (int i = 0; i < chimneys; i++) {
        const vec3s flue = add(v3(size.x * (i ? 0.3F : -0.3F), size.y - 2.2F, 0),
                               rng_offset(p.random, v3(0.5F, 0, 0.9F)));
        const bool smoking = i == 0 && rng_chance(p.random, 0.7F);
        roof_chimney(pen_at(p, flue), s, pen_range(&p, 2.9F, 3.5F), smoking);
    }
}

/* Where a point ends up after a few centuries: the frame leans, and its floors wave. */
static vec3s settled(const pen *p, vec3s lean, vec3s point)
{
    const float height = glm_max(0, point.y - p->origin.y);
    const vec3s wave = v3(noise(point.y * 0.25F, point.z * 0.2F, 1),
                          1.4F * noise(point.x * 0.24F, point.z * 0.24F, 2),
                          noise(point.x * 0.2F, point.y * 0.25F, 3));
    return moved(moved(point, lean, height), wave, 0.075F * ease(0.5F, 5, height));
}

/* Bends and stains all that was drawn since `first_vertex` and `first_lamp`. */
static void age(const pen *p, world *w, uint32_t first_vertex, int first_lamp)
{
    const vec3s lean =
        pen_direction(p, add(v3(0, 0, 0.008F), rng_offset(p->random, v3(0.016F, 0, 0.012F))));
    for (uint32_t i = first_vertex; i < p->mesh->vertex_count; i++) {
        vertex *v = &p->mesh->vertices[i];
        const float along = v->position.x + v->position.z;
        const float damp_m = 1.1F + (0.7F * noise(along * 0.8F, 0.5F, 4));
        const float damp = ease(damp_m, 0, v->position.y - p->origin.y);
        const float stain = ease(0, 0.9F, noise(along * 0.9F, v->position.y * 0.3F, 5));
        v->tint =
            mul(v->tint, scaled(blend(grey(1), v3(0.48F, 0.52F, 0.4F), damp), 1 - (0.25F * stain)));
        v->position = settled(p, lean, v->position);
    }
    for (int i = first_lamp; i < w->lamp_count; i++) {
        w->lamps[i].position = settled(p, lean, w->lamps[i].position);
    }
}

void house_build(pen p, const style *s, const house *plan)
{
    const uint32_t first_vertex = p.mesh->vertex_count;
    const int first_lamp = s->world->lamp_count;
    vec3s centre = v3(0, STONE_STOREY_M * (float)plan->stone_storeys, -plan->depth / 2);
    float depth = plan->depth;
    for (int storey = 0; storey < plan->stone_storeys; storey++) {
        stone_storey(p, s, plan, storey);
    }
    for (int storey = 0; storey < plan->timber_storeys; storey++) {
        depth += JETTY_M;
        centre.z += JETTY_M / 2;
        framed_storey(pen_at(p, centre), s, plan, depth);
        centre.y += TIMBER_STOREY_M;
    }
    cover(pen_at(p, centre), s, plan, depth);
    age(&p, s->world, first_vertex, first_lamp);
}

static void clock_face(pen p)
{
    static const vec2s dial[] = {
        {{1.05F, 0}}, {{1.05F, 0.1F}}, {{1, 0.11F}}, {{0.5F, 0.11F}}, {{0, 0.11F}}};
    const pen brass = pen_shadeless(pen_with(pen_at(p, v3(0, 0, 0.13F)), SURFACE_BRASS, grey(1)));
    shape_lathe(pen_with(pen_pitched(p, 90), SURFACE_CLOTH, v3(0.05F, 0.08F, 0.16F)), dial,
                COUNT_OF(dial), 24);
    shape_curl(brass, v2(0, 360), v2(1.02F, 1.02F), 0.09F);
    shape_curl(brass, v2(0, 360), v2(0.62F, 0.62F), 0.04F);
    for (int hour = 0; hour < 12; hour++) {
        shape_box(pen_rolled(brass, 30 * (float)hour), v3(-0.04F, 0.68F, 0),
                  v3(0.04F, 0.93F, 0.02F));
    }
    shape_box(pen_rolled(brass, -250), v3(-0.05F, -0.15F, 0.02F), v3(0.05F, 0.56F, 0.04F));
    shape_box(pen_rolled(brass, -120), v3(-0.035F, -0.2F, 0.04F), v3(0.035F, 0.85F, 0.06F));
}

static void weather_vane(pen p)
{
    p = pen_with(p, SURFACE_IRON, grey(1));
    shape_rod(p, v3(0, -0.4F, 0), v3(0, 2, 0), 0.035F);
    shape_ball(pen_with(p, SURFACE_BRASS, grey(1)), v3(0, 0.5F, 0), 0.22F, 0.44F);
    shape_rod(p, v3(-0.5F, 1.5F, 0), v3(0.2F, 1.5F, 0), 0.025F);
    shape_box(p, v3(0.1F, 1.36F, -0.01F), v3(0.75F, 1.64F, 0.01F));
}

/* One face of the tower: a gate or a blind wall, then two stages with a window in each. */
static void tower_side(pen p, const style *s, int side, float height)
{
    const float middle = TOWER_SIDE_M / 2;
    const float stage = (height - 6.4F) / 2;
    const opening gate = {middle - 1.55F, middle + 1.55F, 0, 5.1F, true};
    const opening window = {middle - 0.36F, middle + 0.36F, 0.9F, 2.5F, true};
    const float course_m = side == 2 ? 0.5F : 0.29F;
    masonry_wall(p, v2(TOWER_SIDE_M, 6.4F), course_m, &gate, side % 2 ? 0 : 1, 0.9F);
    masonry_quoins(p, height);
    for (int i = 0; i < 2; i++) {
        const pen floor = pen_at(p, v3(0, 6.4F + (stage * (float)i), 0));
        const bool has_clock = side == 0 && i == 1;
        masonry_wall(floor, v2(TOWER_SIDE_M, stage), course_m, &window, has_clock ? 0 : 1, 0.3F);
        shape_block(floor, v3(-0.14F, -0.1F, -0.1F), v3(TOWER_SIDE_M + 0.14F, 0.1F, 0.15F));
        if (has_clock) {
            clock_face(pen_at(floor, v3(middle, stage / 2, 0)));
            lamp_on_bracket(pen_at(floor, v3(middle - 1.6F, stage * 0.7F, 0.03F)), s->world);
        } else {
            joinery_window(floor, s, &window, 0.22F);
        }
    }
    if (side % 2 == 0) {
        /* Each gate brings one wall of the passage. */
        masonry_wall(pen_turned(pen_at(p, v3(gate.left - 0.06F, 0, -0.1F)), 90),
                     v2(TOWER_SIDE_M - 0.2F, 5.4F), 0.33F, NULL, 0, 0);
    }
    if (side == 0) {
        fence_portcullis(pen_at(p, v3(gate.left, 3.2F, -1.05F)), v2(gate.right - gate.left, 2));
        fire_in_sconce(pen_at(p, v3(gate.left - 0.55F, 2.9F, 0.03F)), s->world);
        fire_in_sconce(pen_at(p, v3(gate.right + 0.55F, 2.9F, 0.03F)), s->world);
    }
}

void tower_build(pen p, const style *s)
{
    const uint32_t first_vertex = p.mesh->vertex_count;
    const int first_lamp = s->world->lamp_count;
    const float height = 14;
    const float top_side = TOWER_SIDE_M + 0.9F;
    const pen base =
        pen_at(pen_with(p, SURFACE_STONE, s->stone), v3(0, -FOOTING_M, -TOWER_SIDE_M / 2));
    const pen top = pen_at(base, v3(0, height, 0));
    for (int side = 0; side < 4; side++) {
        tower_side(pen_on_side(base, side, TOWER_SIDE_M, TOWER_SIDE_M), s, side, height);
        timber_jetty(pen_at(pen_on_side(top, side, top_side, top_side), v3(0, 0, -0.45F)), s,
                     top_side, 0.45F);
        timber_storey(pen_on_side(top, side, top_side, top_side), s, top_side, 0.7F);
    }
    shape_box(pen_with(base, SURFACE_WOOD, s->timber), v3(-2, 5.25F, -2.9F), v3(2, 5.5F, 2.9F));
    lamp_on_chain(pen_at(base, v3(0, 5.25F, 0)), s->world, 0.9F);
    roof_spire(pen_at(top, v3(0, TIMBER_STOREY_M, 0)), s, top_side, 7);
    weather_vane(pen_at(top, v3(0, TIMBER_STOREY_M + 7, 0)));
    age(&p, s->world, first_vertex, first_lamp);
}
