// Where and how a particle starts.

uint birth_tick_of_root(uint older)
{
    uint bursts = older / SYSTEM.per_burst;
    uvec2 interval = SYSTEM.interval;
    uvec2 earlier;
    umulExtended(bursts, interval.x, earlier.y, earlier.x);
    uvec2 birth = SYSTEM.newest_birth;
    uint borrow;
    birth.x = usubBorrow(birth.x, earlier.x, borrow);
    birth.y -= earlier.y + bursts * interval.y + borrow;
    return birth.y << 16U | birth.x >> 16U;
}

EmitterKey emitter_at(uint tick)
{
    uint row = SYSTEM.first_key;
    uint last = row + SYSTEM.key_count - 1U;
    for (uint end = last + 1U; end - row > 1U;) {
        uint middle = (row + end) / 2U;
        if (int(tick - args.keys.at[middle].tick) >= 0)
            row = middle;
        else
            end = middle;
    }
    EmitterKey key = args.keys.at[row];
    if (row == last || int(tick - key.tick) <= 0)
        return key;
    EmitterKey next = args.keys.at[row + 1U];
    if (next.jumps != 0U || next.tick - key.tick > LONGEST_GLIDE_TICKS)
        return key;
    float share = float(tick - key.tick) / float(next.tick - key.tick);
    key.place.offset_m += share * relative_to(key.place, next.place);
    for (int i = 0; i < 3; i++)
        key.axes[i] = mix(key.axes[i], next.axes[i], share);
    key.velocity_m_per_s = mix(key.velocity_m_per_s, next.velocity_m_per_s, share);
    key.flow = mix(key.flow, next.flow, share);
    return key;
}

void run_birth(mat3 axes, inout Particle p)
{
    vec3 position_m = vec3(0.0);
    vec3 velocity = vec3(0.0);
    float life_s = DEFAULT_LIFE_S;
    FOR_PHASE(PHASE_BIRTH)
    {
        Change change = change_at(pc, 0.0);
        uint target = INSTRUCTION.target;
        position_m = changed(position_m, change, target == ATTRIBUTE_POSITION);
        velocity = changed(velocity, change, target == ATTRIBUTE_VELOCITY);
        life_s = changed(life_s, change, target == ATTRIBUTE_LIFE);
    }
    p.position_m += axes * (position_m * SYSTEM.scale);
    p.velocity_m_per_s +=
        mat3(unit(axes[0]), unit(axes[1]), unit(axes[2])) * (velocity * SYSTEM.pace);
    p.end_s = p.life_s = max(life_s, 0.0) * SYSTEM.pace;
    p.birth_y_m = p.position_m.y;
    p.turned_s = 0.0;
    p.steps = 0U;
}

// Its birthplace repeats all over the world. This is the one next to the camera.
void move_to_camera(inout Particle p)
{
    p.position_m += view.eye.offset_m;
    p.position_m.xz -= SYSTEM.eye_in_repeat_m;
    p.birth_y_m = p.position_m.y;
    p.cell_m += view.eye.cell_m;
}

// What the wind or the camera's own motion takes out of one side comes in at the other.
void keep_near_camera(vec2 repeat_m, inout Particle p)
{
    vec2 aside_m = relative_to_eye(Place(p.cell_m, p.position_m)).xz - SYSTEM.repeat_middle_m;
    p.position_m.xz -= repeat_m * round(aside_m / repeat_m);
}

Particle emitted(uint older)
{
    Particle p;
    p.stamp = SYSTEM.stamp;
    p.number = number;
    p.birth_tick = birth_tick_of_root(older);
    EmitterKey key = emitter_at(p.birth_tick);
    p.cell_m = key.place.cell_m;
    p.position_m = key.place.offset_m;
    p.velocity_m_per_s = key.velocity_m_per_s;
    p.up = packed_direction(key.axes[1]);
    run_birth(mat3(key.axes[0], key.axes[1], key.axes[2]), p);
    if (SYSTEM.repeat_m.x > 0.0)
        move_to_camera(p);
    // Steps of the golden ratio thin a stream evenly.
    if (float(number * 0x9E3779B9U >> 8U) * exp2(-24.0) >= key.flow)
        p.end_s = 0.0;
    p.before_m = p.position_m;
    return p;
}
