#include "soil_rig.h"

soil_rig soil_rig_on(wold_soil_desc desc, float load_n)
{
    soil_rig rig = {.material = desc.material ? *desc.material
                                              : wold_soil_material_defaults(WOLD_SOIL_SANDY_LOAM),
                    .contact = wold_contact_defaults(),
                    .reaction = wold_reaction_defaults()};
    assert_ok(wold_soil_create(&desc, &rig.soil));
    rig.contact.size_m[0] = (float)RIG_WIDTH_M;
    rig.contact.transform.position_m[1] = RIG_RADIUS_M;
    rig.contact.load_n = load_n;
    return rig;
}

soil_rig soil_rig_of(wold_soil_kind kind, float load_n)
{
    const wold_soil_material material = wold_soil_material_defaults(kind);
    wold_soil_desc desc = wold_soil_defaults();
    desc.material = &material;
    return soil_rig_on(desc, load_n);
}

void soil_rig_make_box(soil_rig *rig, float width_m, float height_m, float length_m)
{
    rig->contact.shape = WOLD_CONTACT_BOX;
    memcpy(rig->contact.size_m, (float[]){width_m, height_m, length_m}, sizeof rig->contact.size_m);
    rig->contact.transform.position_m[1] = height_m / 2;
}

void soil_rig_place(soil_rig *rig, double x_m, double z_m, float turn_deg)
{
    rig->contact.id++;
    rig->contact.transform =
        wold_transform_make((double[]){x_m, rig->contact.transform.position_m[1], z_m},
                            (float[]){0, turn_deg, 0}, NULL);
    soil_rig_set_speed(rig, 0, 0);
}

void soil_rig_set_speed(soil_rig *rig, double speed_m_per_s, double slip)
{
    for (int axis = 0; axis < 3; axis++)
        rig->contact.velocity_m_per_s[axis] =
            (float)-speed_m_per_s * rig->contact.transform.basis[6 + axis];
    const double rim_m_per_s = slip > 0 ? speed_m_per_s / (1 - slip) : speed_m_per_s * (1 + slip);
    rig->contact.spin_rad_per_s = (float)(-rim_m_per_s / RIG_RADIUS_M);
}

void soil_rig_step(soil_rig *rig, int steps)
{
    for (int step = 0; step < steps; step++) {
        for (int axis = 0; axis < 3; axis++)
            rig->contact.transform.position_m[axis] +=
                rig->contact.velocity_m_per_s[axis] * RIG_STEP_S;
        assert_ok(wold_soil_step(rig->soil, &rig->contact, 1, RIG_STEP_S, &rig->reaction));
    }
}

void soil_rig_roll(soil_rig *rig, double distance_m, double speed_m_per_s, double slip)
{
    soil_rig_set_speed(rig, speed_m_per_s, slip);
    soil_rig_step(rig, (int)lround(fabs(distance_m / speed_m_per_s) / RIG_STEP_S));
}

void soil_rig_rest(soil_rig *rig, double time_s)
{
    for (long step = lround(time_s / 0.1); step > 0; step--)
        assert_ok(wold_soil_step(rig->soil, NULL, 0, 0.1, NULL));
}

wold_soil_sample soil_rig_sample(const soil_rig *rig, double x_m, double z_m)
{
    wold_soil_sample sample = wold_soil_sample_defaults();
    assert_true(wold_soil_sample_at(rig->soil, x_m, z_m, &sample));
    return sample;
}

double soil_rig_depth(const soil_rig *rig, double x_m, double z_m)
{
    const wold_soil_sample sample = soil_rig_sample(rig, x_m, z_m);
    return sample.base_y_m - sample.y_m;
}

wold_soil_info soil_rig_info(const soil_rig *rig)
{
    wold_soil_info info = wold_soil_info_defaults();
    assert_ok(wold_soil_describe(rig->soil, &info));
    return info;
}

wold_heightfield *soil_rig_slope(float rise_x, float rise_z)
{
    float heights_m[4];
    for (int i = 0; i < 4; i++)
        heights_m[i] = (i % 2 ? 128.0F : -128.0F) * rise_x + (i / 2 ? 128.0F : -128.0F) * rise_z;
    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.width = desc.height = 2;
    desc.cell_m[0] = desc.cell_m[1] = 256;
    desc.heights_m = heights_m;
    wold_heightfield *field = NULL;
    assert_ok(wold_heightfield_create(&desc, &field));
    return field;
}

wold_heightfield *soil_rig_hills(void)
{
    wold_fractal_desc hills = wold_fractal_defaults();
    hills.high_m = 12;
    hills.hill_m = 150;
    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.width = desc.height = 513;
    desc.cell_m[0] = 1.3;
    desc.center_m[1] = 700;
    desc.fractal = &hills;
    wold_heightfield *field = NULL;
    assert_ok(wold_heightfield_create(&desc, &field));
    return field;
}

static void append(void *user, const void *bytes, size_t size)
{
    soil_bytes *file = user;
    uint8_t *larger = realloc(file->bytes, file->size + size);
    if (!larger)
        abort();
    memcpy(larger + file->size, bytes, size);
    *file = (soil_bytes){larger, file->size + size};
}

soil_bytes soil_rig_save(const soil_rig *rig)
{
    soil_bytes file = {0};
    assert_ok(wold_soil_save(rig->soil, append, &file));
    return file;
}

void soil_rig_assert_same(const soil_rig *first, const soil_rig *second)
{
    const soil_bytes files[2] = {soil_rig_save(first), soil_rig_save(second)};
    assert_int_equal(files[0].size, files[1].size);
    assert_true(memcmp(files[0].bytes, files[1].bytes, files[0].size) == 0);
    free(files[0].bytes);
    free(files[1].bytes);
}
