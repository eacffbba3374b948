#include "sim/spoil/spoil.h"

#include "base/report.h"
#include "sim/spoil/clod_bodies.h"

#include <stdlib.h>

static wold_result read_desc(const wold_spoil_desc *given, wold_spoil_desc *desc)
{
    *desc = wold_spoil_defaults();
    TRY(desc_overlay(&desc->log, desc, sizeof *desc, given));
    if (!desc->soil)
        return report_null(&desc->log, "`soil`");
    checker check = {&desc->log, "spoil", WOLD_OK};
    check_range(&check, "most_lumps", desc->most_lumps, 0, WOLD_MAX_LUMPS);
    check_range(&check, "most_clods", desc->most_clods, 0, WOLD_MAX_CLODS);
    check_range(&check, "adhesion_pa", desc->adhesion_pa, 0, 1e5);
    return check.result;
}

wold_result wold_spoil_create(const wold_spoil_desc *desc, wold_spoil **spoil)
{
    if (spoil)
        *spoil = NULL;
    wold_spoil_desc full;
    TRY(read_desc(desc, &full));
    if (!spoil)
        return report_null(&full.log, "`spoil`");
    wold_spoil *made = calloc(1, sizeof *made);
    if (!made)
        return report_no_memory(&full.log);
    made->log = full.log;
    made->soil = full.soil;
    made->dice.seed = full.seed;
    made->movers = &made->both_movers[0];
    made->incoming = &made->both_movers[1];
    made->sprays = ARRAY_OF(spray);
    made->targets.all = ARRAY_OF(target);
    made->targets.instances = ARRAY_OF(wold_instance);
    made->shown = SHOWN_NOWHERE;
    if (!lumps_create(&made->lumps, &full) || !clods_create(&made->clods, full.most_clods)) {
        wold_spoil_destroy(made);
        return report_no_memory(&full.log);
    }
    *spoil = made;
    return WOLD_OK;
}

void wold_spoil_destroy(wold_spoil *spoil)
{
    if (!spoil)
        return;
    lumps_free(&spoil->lumps);
    clods_free(&spoil->clods);
    array_free(&spoil->sprays);
    targets_free(&spoil->targets);
    shown_free(&spoil->shown);
    free(spoil);
}

wold_result wold_spoil_step(wold_spoil *spoil, const wold_contact_desc *contacts, uint32_t count,
                            double step_s, const wold_reaction *reactions)
{
    if (!spoil)
        return WOLD_ERROR_INVALID;
    movers *m = spoil->incoming;
    TRY(movers_read(&spoil->log, contacts, reactions, count, step_s, m));
    lumps_collect(&spoil->lumps);
    spoil->incoming = spoil->movers;
    spoil->movers = m;
    spoil->marks.time_s += step_s;
    for (uint32_t i = 0; i < count; i++)
        if (m->all[i].is_wheel)
            spoil_shed(spoil, &m->all[i]);
    clods_step(&spoil->clods, spoil->soil, m, &spoil->lumps, &spoil->dice);
    lumps_post(&spoil->lumps, spoil->soil, m);

    targets_step(&spoil->targets, m, &spoil->marks, &spoil->dice);
    drops_step(&spoil->drops, spoil->soil, &spoil->targets, step_s, &spoil->marks, &spoil->dice);
    return sprays_step(&spoil->sprays, m, &spoil->marks, &spoil->dice)
               ? WOLD_OK
               : report_no_memory(&spoil->log);
}

static wold_result check_piece(const wold_log *log, wold_piece_kind kind, const wold_piece *piece)
{
    if (!piece)
        return report_null(log, "`piece`");
    checker check = {log, "spoil", WOLD_OK};
    check_range(&check, "kind", kind, 0, WOLD_PIECE_CLOD);
    check_position(&check, "position_m", piece->position_m);
    check_floats(&check, "velocity_m_per_s", piece->velocity_m_per_s, 3, -1000, 1000);
    if (kind == WOLD_PIECE_LUMP)
        check_range(&check, "radius_m", piece->radius_m, (float)LEAST_LUMP_M,
                    (float)LARGEST_LUMP_M);
    else
        check_range(&check, "radius_m", piece->radius_m, LEAST_CLOD_M, 1);
    check_floats(&check, "color", piece->color, 3, 0, 1);
    check_range(&check, "wetness", piece->wetness, 0, 1);
    return check.result;
}

wold_result wold_spoil_add(wold_spoil *spoil, wold_piece_kind kind, const wold_piece *piece)
{
    if (!spoil)
        return WOLD_ERROR_INVALID;
    TRY(check_piece(&spoil->log, kind, piece));
    if (kind == WOLD_PIECE_LUMP) {
        lumps_collect(&spoil->lumps);
        return lumps_bear(&spoil->lumps, piece, &spoil->dice)
                   ? WOLD_OK
                   : report_error(&spoil->log, WOLD_DIAGNOSTIC_LIMIT, "spoil", "most_lumps is 0");
    }
    if (!clod_bodies_exist()) {
        report_text(&spoil->log, WOLD_SEVERITY_ERROR, WOLD_DIAGNOSTIC_MISSING_FEATURE, "spoil",
                    "clods need ODE, and this Wold was built without it");
        return WOLD_ERROR_UNSUPPORTED;
    }
    return clods_bear(&spoil->clods, piece, HUGE_VAL, &spoil->dice)
               ? WOLD_OK
               : report_error(&spoil->log, WOLD_DIAGNOSTIC_LIMIT, "spoil",
                              "there are %u clods already, which is most_clods",
                              spoil->clods.capacity);
}

uint32_t wold_spoil_read(const wold_spoil *spoil, wold_piece_kind kind, wold_piece *pieces,
                         uint32_t capacity)
{
    if (!spoil || (uint32_t)kind > WOLD_PIECE_CLOD)
        return 0;
    const uint32_t room = pieces ? capacity : 0;
    return kind == WOLD_PIECE_LUMP ? lumps_read(&spoil->lumps, pieces, room)
                                   : clods_read(&spoil->clods, pieces, room);
}

wold_result wold_spoil_describe(const wold_spoil *spoil, wold_spoil_info *info)
{
    if (!spoil)
        return WOLD_ERROR_INVALID;
    wold_spoil_info full = wold_spoil_info_defaults();
    TRY(desc_overlay(&spoil->log, &full, sizeof full, info));
    full.lumps_born = spoil->lumps.born;
    full.clods_born = spoil->clods.born;
    full.clods_broken = spoil->clods.broken;
    full.drops_thrown = spoil->drops.thrown;
    full.drops_on_targets = spoil->drops.on_targets;
    full.drops_landed = spoil->drops.landed;
    full.mud_spray_s = spoil->sprayed_s[SPRAY_MUD];
    full.dust_spray_s = spoil->sprayed_s[SPRAY_DUST];
    full.water_spray_s = spoil->sprayed_s[SPRAY_WATER];
    memcpy(info, &full, full.struct_size);
    return WOLD_OK;
}

wold_result wold_spoil_set_targets(wold_spoil *spoil, const wold_spoil_target_desc *targets,
                                   uint32_t count)
{
    if (!spoil)
        return WOLD_ERROR_INVALID;
    TRY(targets_set(&spoil->log, &spoil->targets, targets, count));
    spoil->marks.soiled.shown = spoil->marks.soiled.added;
    return WOLD_OK;
}
