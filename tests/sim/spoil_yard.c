#include "sim/spoil_yard.h"

yard *yard_create(wold_soil_kind kind, float wetness, double water_y_m, const wold_spoil_desc *desc)
{
    yard *y = calloc(1, sizeof *y);
    if (!y)
        abort();
    const wold_soil_material material = wold_soil_material_defaults(kind);
    wold_soil_patch_desc pond = wold_soil_patch_defaults();
    pond.size_m[0] = pond.size_m[1] = 100;
    pond.wetness = wetness;
    pond.water_y_m = water_y_m;
    wold_soil_desc soil = wold_soil_defaults();
    soil.material = &material;
    soil.wetness = wetness;
    soil.patches = &pond;
    soil.patch_count = isnan(water_y_m) ? 0U : 1U;
    assert_ok(wold_soil_create(&soil, &y->soil));
    wold_spoil_desc spoil = desc ? *desc : wold_spoil_defaults();
    spoil.soil = y->soil;
    assert_ok(wold_spoil_create(&spoil, &y->spoil));
    y->contact = wold_contact_defaults();
    y->contact.id = 7;
    y->contact.transform.position_m[1] = YARD_RADIUS_M;
    y->contact.load_n = 12000;
    y->reaction = wold_reaction_defaults();
    return y;
}

void yard_destroy(yard *y)
{
    wold_spoil_destroy(y->spoil);
    wold_soil_destroy(y->soil);
    free(y);
}

void yard_drive(yard *y, double speed_m_per_s, double rim_m_per_s, double duration_s)
{
    y->contact.velocity_m_per_s[2] = (float)-speed_m_per_s;
    y->contact.spin_rad_per_s = (float)(-rim_m_per_s / YARD_RADIUS_M);
    for (long steps = lround(duration_s / YARD_STEP_S); steps > 0; steps--) {
        y->contact.transform.position_m[2] -= speed_m_per_s * YARD_STEP_S;
        y->time_s += YARD_STEP_S;
        assert_ok(wold_soil_step(y->soil, &y->contact, 1, YARD_STEP_S, &y->reaction));
        if (y->keeps_soil)
            y->reaction.area_m2 = 0;
        assert_ok(wold_spoil_step(y->spoil, &y->contact, 1, YARD_STEP_S, &y->reaction));
    }
}

static wold_piece piece_at(stage_point position, float radius_m, float wetness)
{
    return (wold_piece){.position_m = {position.x, position.y, position.z},
                        .radius_m = radius_m,
                        .color = {0.2F, 0.135F, 0.08F},
                        .wetness = wetness};
}

void yard_add(yard *y, wold_piece_kind kind, stage_point position, float radius_m, float wetness)
{
    const wold_piece piece = piece_at(position, radius_m, wetness);
    assert_ok(wold_spoil_add(y->spoil, kind, &piece));
}

uint32_t yard_read(yard *y, wold_piece_kind kind)
{
    const uint32_t capacity = sizeof y->pieces / sizeof *y->pieces;
    const uint32_t count = wold_spoil_read(y->spoil, kind, y->pieces, capacity);
    assert_true(count <= capacity);
    return count;
}

uint32_t yard_count(yard *y, wold_piece_kind kind, wold_piece_state state)
{
    uint32_t count = 0;
    for (uint32_t i = yard_read(y, kind); i-- > 0;)
        count += y->pieces[i].state == state;
    return count;
}

wold_spoil_info yard_info(const yard *y)
{
    wold_spoil_info info = wold_spoil_info_defaults();
    assert_ok(wold_spoil_describe(y->spoil, &info));
    return info;
}

void yard_need_clods(void)
{
    wold_spoil_desc quiet = wold_spoil_defaults();
    quiet.log = (wold_log){0};
    yard *y = yard_create(WOLD_SOIL_CLAY, 0, NAN, &quiet);
    const wold_piece piece = piece_at((stage_point){0, 1, 0}, 0.1F, 0);
    const wold_result result = wold_spoil_add(y->spoil, WOLD_PIECE_CLOD, &piece);
    yard_destroy(y);
    if (result == WOLD_ERROR_UNSUPPORTED)
        skip();
}
