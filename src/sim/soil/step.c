#include "base/report.h"
#include "sim/soil/touch.h"

#include <stdio.h>
#include <stdlib.h>

#define MAX_SIZE_M 12

static wold_contact_desc contact_at(const wold_contact_desc *contacts, uint32_t index)
{
    wold_contact_desc contact = wold_contact_defaults();
    memcpy(&contact, (const char *)contacts + index * contacts->struct_size, contacts->struct_size);
    return contact;
}

static bool is_rigid(const float basis[9])
{
    for (size_t i = 0; i < 3; i++)
        for (size_t j = i; j < 3; j++)
            if (!(fabs(dvec3_dot(dvec3_of_floats(basis + 3 * i), dvec3_of_floats(basis + 3 * j)) -
                       (i == j)) < 0.01))
                return false;
    return true;
}

static wold_result check_contact(const wold_log *log, const char *label,
                                 const wold_contact_desc *contact)
{
    checker check = {log, label, WOLD_OK};
    check_position(&check, "position_m", contact->transform.position_m);
    check_that(&check, is_rigid(contact->transform.basis),
               "the transform's basis must be a rotation, without scale");
    check_range(&check, "shape", contact->shape, WOLD_CONTACT_WHEEL, WOLD_CONTACT_BOX);
    check_floats(&check, "size_m", contact->size_m, 3, 0.01F, MAX_SIZE_M);
    check_floats(&check, "velocity_m_per_s", contact->velocity_m_per_s, 3, -1e4, 1e4);
    check_range(&check, "spin_rad_per_s", contact->spin_rad_per_s, -1e5, 1e5);
    check_range(&check, "load_n", contact->load_n, 0, 1e9);
    check_range(&check, "tread", contact->tread, WOLD_TREAD_CHEVRON, WOLD_TREAD_SMOOTH);
    check_range(&check, "tread_pitch_m", contact->tread_pitch_m, 0.002F, 0.51);
    check_range(&check, "stiffness_n_per_m", contact->stiffness_n_per_m, 1, 1e12);
    check_range(&check, "damping_n_s_per_m", contact->damping_n_s_per_m, 0, 1e9);
    return check.result;
}

static int by_id(const void *first, const void *second)
{
    const uint32_t a = ((const soil_memory *)first)->id;
    const uint32_t b = ((const soil_memory *)second)->id;
    return (a > b) - (a < b);
}

static soil_memory *memory_of(const array *memories, uint32_t id)
{
    const soil_memory key = {.id = id};
    return memories->count ? bsearch(&key, memories->items, memories->count, sizeof key, by_id)
                           : NULL;
}

/* Leaves a memory for each in `next_memories`. */
static wold_result check_contacts(wold_soil *soil, const wold_contact_desc *contacts,
                                  uint32_t count)
{
    array *next = &soil->next_memories;
    if (!array_resize(next, count))
        return report_no_memory(&soil->log);
    const wold_log silent = {0};
    for (uint32_t i = 0; i < count; i++) {
        const wold_contact_desc contact = contact_at(contacts, i);
        /* Only the one that fails is worth a label. */
        if (check_contact(&silent, NULL, &contact) != WOLD_OK) {
            char label[32];
            (void)snprintf(label, sizeof label, "contacts[%u]", i);
            return check_contact(&soil->log, label, &contact);
        }
        ((soil_memory *)array_at(next, i))->id = contact.id;
    }
    if (count)
        qsort(next->items, count, next->item_bytes, by_id);
    for (uint32_t i = 1; i < count; i++)
        if (by_id(array_at(next, i - 1), array_at(next, i)) == 0)
            return report_error(&soil->log, WOLD_DIAGNOSTIC_BAD_VALUE, "contacts",
                                "two contacts have the id %u",
                                ((soil_memory *)array_at(next, i))->id);
    return WOLD_OK;
}

static wold_result check_step(wold_soil *soil, const wold_contact_desc *contacts, uint32_t count,
                              double step_s, const wold_reaction *reactions)
{
    checker check = {&soil->log, "soil", WOLD_OK};
    check_range(&check, "step_s", step_s, 1e-9, 0.1F);
    TRY(check.result);
    if (count > WOLD_MAX_CONTACTS)
        return report_error(&soil->log, WOLD_DIAGNOSTIC_LIMIT, "contacts",
                            "there are more than %d contacts", WOLD_MAX_CONTACTS);
    if (count && !contacts)
        return report_null(&soil->log, "contacts");
    wold_contact_desc contact;
    wold_reaction reaction;
    if (count)
        TRY(desc_overlay(&soil->log, &contact, sizeof contact, contacts));
    if (count && reactions)
        TRY(desc_overlay(&soil->log, &reaction, sizeof reaction, reactions));
    return check_contacts(soil, contacts, count);
}

wold_result wold_soil_step(wold_soil *soil, const wold_contact_desc *contacts, uint32_t count,
                           double step_s, wold_reaction *reactions)
{
    if (!soil)
        return WOLD_ERROR_INVALID;
    TRY(check_step(soil, contacts, count, step_s, reactions));
    soil->starved = false;
    soil->blocks.now_s += step_s;
    soil_forget_peeks(soil);
    const uint64_t awake_before = soil->blocks.awake_tiles;

    for (uint32_t i = 0; i < count; i++) {
        const wold_contact_desc contact = contact_at(contacts, i);
        wold_reaction reaction;
        soil_touch_ground(soil, &contact, memory_of(&soil->memories, contact.id), (float)step_s,
                          memory_of(&soil->next_memories, contact.id), &reaction);
        if (reactions) {
            reaction.struct_size = reactions->struct_size;
            memcpy((char *)reactions + i * reaction.struct_size, &reaction, reaction.struct_size);
        }
    }
    const array last = soil->memories;
    soil->memories = soil->next_memories;
    soil->next_memories = last;
    soil_slump(soil, (float)step_s);

    /* A few tiles in each step, but always more than were woken. */
    const uint32_t budget =
        2 + (uint32_t)(soil->blocks.awake_tiles - awake_before) + (uint32_t)(step_s * 200);
    if (!soil_lull_blocks(&soil->blocks, &soil->packer, budget) || soil->starved)
        return report_no_memory(&soil->log);
    return WOLD_OK;
}
