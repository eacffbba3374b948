/* Each icon is a sign in its kind's colour on a dark disc. Places are in points from its middle,
 * with y downwards. */
#include "ink.h"
#include "markers.h"

#define STROKE_POINTS 1.4F

typedef enum stroke_kind {
    STROKE_END,
    STROKE_LINE,
    STROKE_TRIANGLE,
    STROKE_DISC, /* the third number is its radius */
    STROKE_HOLE  /* a dark disc */
} stroke_kind;

typedef struct icon_stroke {
    stroke_kind kind;
    float at[6];
} icon_stroke;

typedef struct icon {
    uint32_t color;
    icon_stroke strokes[10];
} icon;

static const icon spot_light = {0xFFDD66FFU,
                                {{STROKE_TRIANGLE, {0, -6.5F, -5.5F, 1, 5.5F, 1}},
                                 {STROKE_LINE, {0, 3, 0, 7.5F}},
                                 {STROKE_LINE, {-3, 3, -4.8F, 6.3F}},
                                 {STROKE_LINE, {3, 3, 4.8F, 6.3F}}}};

static const icon icons[THING_KIND_COUNT] = {
    [THING_LIGHT] = {0xFFDD66FFU, /* a bulb */
                     {{STROKE_DISC, {0, -2.5F, 4.6F}},
                      {STROKE_TRIANGLE, {-4, -0.5F, 4, -0.5F, 2, 3.4F}},
                      {STROKE_TRIANGLE, {-4, -0.5F, 2, 3.4F, -2, 3.4F}},
                      {STROKE_LINE, {-2.2F, 5, 2.2F, 5}},
                      {STROKE_LINE, {-1.3F, 7, 1.3F, 7}}}},
    [THING_DECAL] = {0xF59AD0FFU, /* a picture */
                     {{STROKE_LINE, {-6.7F, -5, 6.7F, -5}},
                      {STROKE_LINE, {-6.7F, 5, 6.7F, 5}},
                      {STROKE_LINE, {-6, -5, -6, 5}},
                      {STROKE_LINE, {6, -5, 6, 5}},
                      {STROKE_TRIANGLE, {-6, 5, -1.5F, -1, 4, 5}},
                      {STROKE_DISC, {2.6F, -1.6F, 1.4F}}}},
    [THING_PROBE] = {0xB9A6FFFFU, /* a shiny ball */
                     {{STROKE_DISC, {0, 0, 6.5F}},
                      {STROKE_HOLE, {0, 0, 5.1F}},
                      {STROKE_DISC, {-1.7F, -1.7F, 2.2F}},
                      {STROKE_DISC, {2.2F, 2.2F, 1}}}},
    [THING_FOG_VOLUME] = {0xDDE5ECFFU, /* a cloud over mist */
                          {{STROKE_DISC, {-4, -1, 2.7F}},
                           {STROKE_DISC, {0, -2.5F, 4.1F}},
                           {STROKE_DISC, {4, -1, 2.7F}},
                           {STROKE_LINE, {-4, 1, 4, 1}},
                           {STROKE_LINE, {-6, 3.8F, 4, 3.8F}},
                           {STROKE_LINE, {-3, 6.2F, 5, 6.2F}}}},
    [THING_EMITTER] = {0xFF9150FFU, /* a spark */
                       {{STROKE_TRIANGLE, {-3, 1, -1, -6, 1, 1}},
                        {STROKE_TRIANGLE, {-3, 1, -1, 8, 1, 1}},
                        {STROKE_TRIANGLE, {-1, -1, -8, 1, -1, 3}},
                        {STROKE_TRIANGLE, {-1, -1, 6, 1, -1, 3}},
                        {STROKE_DISC, {4.2F, -4.2F, 1.7F}},
                        {STROKE_DISC, {4.4F, 5, 1}}}},
    [THING_WATER] = {0x62BDFFFFU, /* a drop */
                     {{STROKE_DISC, {0, 2.2F, 4.7F}},
                      {STROKE_TRIANGLE, {0, -7.5F, -4.1F, -0.1F, 4.1F, -0.1F}}}},
    [THING_VEHICLE] = {0x7FE3C6FFU, /* a truck */
                       {{STROKE_TRIANGLE, {-7, -1, 7, -1, 7, 3}},
                        {STROKE_TRIANGLE, {-7, -1, 7, 3, -7, 3}},
                        {STROKE_TRIANGLE, {-2, -5, 2.5F, -5, 5, -0.5F}},
                        {STROKE_TRIANGLE, {-2, -5, 5, -0.5F, -2, -0.5F}},
                        {STROKE_HOLE, {-3.8F, 3.6F, 2.9F}},
                        {STROKE_HOLE, {3.8F, 3.6F, 2.9F}},
                        {STROKE_DISC, {-3.8F, 3.6F, 1.9F}},
                        {STROKE_DISC, {3.8F, 3.6F, 1.9F}}}},
    [THING_CLEARING] = {0xA9DE72FFU, /* the corners of a plot */
                        {{STROKE_LINE, {-6.2F, -5.5F, -2, -5.5F}},
                         {STROKE_LINE, {-5.5F, -5.5F, -5.5F, -2}},
                         {STROKE_LINE, {6.2F, -5.5F, 2, -5.5F}},
                         {STROKE_LINE, {5.5F, -5.5F, 5.5F, -2}},
                         {STROKE_LINE, {-6.2F, 5.5F, -2, 5.5F}},
                         {STROKE_LINE, {-5.5F, 5.5F, -5.5F, 2}},
                         {STROKE_LINE, {6.2F, 5.5F, 2, 5.5F}},
                         {STROKE_LINE, {5.5F, 5.5F, 5.5F, 2}},
                         {STROKE_DISC, {0, 0, 1.4F}}}},
    [THING_CAMERA] = {0xFFFFFFFFU,
                      {{STROKE_TRIANGLE, {-6.5F, -1.5F, 2.5F, -1.5F, 2.5F, 5}},
                       {STROKE_TRIANGLE, {-6.5F, -1.5F, 2.5F, 5, -6.5F, 5}},
                       {STROKE_TRIANGLE, {1.5F, 1.7F, 7, -1.5F, 7, 5}},
                       {STROKE_DISC, {-4.2F, -4, 2.1F}},
                       {STROKE_DISC, {0.3F, -4, 2.1F}}}},
};

static void draw_stroke(const sketch *onto, const icon_stroke *mark, const float middle_px[2],
                        float px_per_point, uint32_t color)
{
    float at_px[3][2];
    for (int i = 0; i < 6; i++)
        at_px[i / 2][i % 2] = middle_px[i % 2] + mark->at[i] * px_per_point;
    if (mark->kind == STROKE_LINE)
        onto->line(at_px[0], at_px[1], STROKE_POINTS, color);
    else if (mark->kind == STROKE_TRIANGLE)
        onto->triangle((const float(*)[2])at_px, color);
    else
        onto->disc(at_px[0], mark->at[2], mark->kind == STROKE_HOLE ? INK_DARK : color);
}

void marker_draw(const desk *d, const sketch *onto, const marker *m, uint32_t ring)
{
    const bool is_spot =
        m->which.kind == THING_LIGHT && thing_states(d->doc, m->which, "type", "spot");
    const icon *sign = is_spot ? &spot_light : &icons[m->which.kind];
    if (!m->has_icon) {
        ink_dot(onto, m->at_px, ring ? 3.5F : 2, ring ? ring : sign->color);
        return;
    }
    if (ring)
        ink_dot(onto, m->at_px, ICON_RADIUS_POINTS + 2, ring);
    else
        onto->disc(m->at_px, ICON_RADIUS_POINTS + 1, ink_faded(sign->color, 0x70));
    onto->disc(m->at_px, ICON_RADIUS_POINTS, ink_faded(INK_DARK, ring ? 0xFF : 0xE8));
    for (const icon_stroke *mark = sign->strokes; mark->kind != STROKE_END; mark++)
        draw_stroke(onto, mark, m->at_px, d->sight.px_per_point, sign->color);
}
