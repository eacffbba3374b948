#include "spray.h"

wold_particle_command *spray_add(spray *p, wold_particle_op op)
{
    assert_true(p->count < COUNT_OF(p->commands));
    p->commands[p->count] = wold_particle_command_defaults(op);
    return &p->commands[p->count++];
}

wold_particle_look *spray_emit(spray *p, double rate_per_s, uint32_t count, double life_s,
                               double size_m)
{
    wold_particle_look *look = &p->looks[p->group_count++];
    *look = wold_particle_look_defaults();
    look->softness = 0;
    wold_particle_command *emit = spray_add(p, WOLD_PARTICLE_EMIT);
    emit->rate_per_s = (float)rate_per_s;
    emit->count = count;
    emit->look = look;
    spray_set_one(p, WOLD_PARTICLE_LIFE_S, life_s);
    spray_set_one(p, WOLD_PARTICLE_SIZE_M, size_m);
    return look;
}

void spray_set(spray *p, wold_particle_attribute attribute, dvec3 value)
{
    *spray_add(p, WOLD_PARTICLE_SET) = wold_particle_values(
        WOLD_PARTICLE_SET, attribute, (float)value.x, (float)value.y, (float)value.z);
}

void spray_set_one(spray *p, wold_particle_attribute attribute, double value)
{
    spray_set(p, attribute, (dvec3){value, value, value});
}

void spray_spread(spray *p, wold_particle_attribute attribute, wold_particle_spread how, dvec3 by)
{
    spray_set(p, attribute, by);
    p->commands[p->count - 1].op = WOLD_PARTICLE_RANDOMISE;
    p->commands[p->count - 1].spread = how;
}

void spray_glow(spray *p, dvec3 nits)
{
    spray_set_one(p, WOLD_PARTICLE_OPACITY, 0);
    spray_set(p, WOLD_PARTICLE_GLOW_NITS, nits);
}

wold_effect_desc spray_desc(const spray *p)
{
    wold_effect_desc desc = wold_effect_defaults();
    desc.commands = p->commands;
    desc.command_count = p->count;
    return desc;
}

wold_emitter_desc spray_emitter(diorama *d, const spray *p, dvec3 position)
{
    const wold_effect_desc effect = spray_desc(p);
    wold_emitter_desc desc = wold_emitter_defaults();
    assert_ok(wold_effect_create(d->s->renderer, &effect, &desc.effect));
    position = dvec3_add(position, d->origin);
    memcpy(desc.transform.position_m, &position, sizeof position);
    return desc;
}

wold_emitter spray_start(diorama *d, const wold_emitter_desc *desc)
{
    wold_emitter emitter;
    assert_ok(wold_emitter_create(d->s->scene, desc, &emitter));
    assert_ok(wold_effect_destroy(d->s->renderer, desc->effect));
    return emitter;
}

wold_emitter spray_place(diorama *d, const spray *p, dvec3 position)
{
    const wold_emitter_desc desc = spray_emitter(d, p, position);
    return spray_start(d, &desc);
}

void spray_look_north(diorama *d, dvec3 middle, double height_m, uint32_t side_px)
{
    stage_resize(d->s, side_px, side_px);
    diorama_look(d, dvec3_add(middle, (dvec3){0, 0, 50}), middle);
    d->camera.projection = WOLD_ORTHOGRAPHIC;
    d->camera.height_m = (float)height_m;
    d->camera.far_m = 100;
    diorama_expose(d, 1);
}

stage_frame spray_draw(diorama *d, double time_s, frame_kind kind)
{
    assert_ok(wold_scene_set_time(d->s->scene, time_s));
    return kind == LIVE ? diorama_next(d) : diorama_draw(d, STILL);
}

blot spray_measure(const diorama *d, const stage_frame *frame, int channel)
{
    blot sum = {0};
    const double pixel_m2 = pow(diorama_pixel_m(d, 1), 2);
    for (size_t pixel = 0; pixel < frame->pixel_count; pixel++) {
        const double cd = frame->radiance[3 * pixel + (size_t)channel] * pixel_m2;
        const dvec3 at = diorama_ray(d, pixel).start;
        sum.light_cd += cd;
        sum.middle = dvec3_add(sum.middle, dvec3_scale(at, cd));
        sum.variance =
            dvec3_add(sum.variance, (dvec3){at.x * at.x * cd, at.y * at.y * cd, at.z * at.z * cd});
    }
    const dvec3 middle = dvec3_scale(sum.middle, 1 / sum.light_cd);
    return (blot){
        sum.light_cd, middle,
        dvec3_subtract(dvec3_scale(sum.variance, 1 / sum.light_cd),
                       (dvec3){middle.x * middle.x, middle.y * middle.y, middle.z * middle.z})};
}

blot spray_find(diorama *d, double time_s, frame_kind kind, int channel)
{
    stage_frame frame = spray_draw(d, time_s, kind);
    const blot found = spray_measure(d, &frame, channel);
    stage_frame_free(&frame);
    return found;
}

/* The integral of (1 - r²)² over the unit disc is a third of pi. */
double dot_cd(double size_m)
{
    return PI / 3 * size_m * size_m / 4;
}
