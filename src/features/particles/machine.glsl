// What running a particle and showing it share. Include it after GPU_ARGS, with `args.systems`.

uint system_row;
GPU_POINTER(Instruction) instructions;
uint slot;
uint number;
uint own_key;

#define SYSTEM args.systems.rows.at[system_row]
#define PARTICLE args.systems.particles.at[slot]
#define FOR_PHASE(phase)                                                                           \
    for (uint pc = GROUP.phases[phase], end_pc = GROUP.phases[(phase) + 1U]; pc < end_pc; pc++)
#define INSTRUCTION instructions.at[pc]

// Gives this thread's place among its system's slots.
uint find_system(uint chunk)
{
    system_row = 0U;
    for (uint end = args.systems.count; end - system_row > 1U;) {
        uint middle = (system_row + end) / 2U;
        if (args.systems.rows.at[middle].first_chunk <= chunk)
            system_row = middle;
        else
            end = middle;
    }
    group = ParticleGroup_array(SYSTEM.group);
    instructions = Instruction_array(SYSTEM.instructions);
    uint place = (chunk - SYSTEM.first_chunk) * PARTICLE_GROUP_SIZE + gl_LocalInvocationID.x;
    slot = SYSTEM.first_slot + place;
    return place;
}

// Finds whose turn it is in the slot. `older` is how many roots were born since its own.
bool find_number(uint place, out uint older)
{
    uint per_root = SYSTEM.per_root;
    uint ring = SYSTEM.ring;
    older = (SYSTEM.newest_place + ring - place / per_root) % ring;
    number = (SYSTEM.newest_number - older) * per_root + place % per_root;
    own_key = hash_word(number + SYSTEM.seed);
    return place < SYSTEM.slot_count && older < SYSTEM.born;
}

bool slot_is_current()
{
    return PARTICLE.stamp == SYSTEM.stamp && PARTICLE.number == number;
}

// From -1 to 1. They depend on the seed, the particle's number and the salt alone.
vec3 random3(uint salt)
{
    uint key = own_key + salt;
    uvec3 words = uvec3(hash_word(key), hash_word(key + 0x9E3779B9U), hash_word(key + 0x3C6EF372U));
    return vec3(words >> 8U) * exp2(-23.0) - 1.0;
}

vec3 random_offset(uint spread, vec3 most, uint salt)
{
    vec3 r = random3(salt);
    if (spread < SPREAD_BALL)
        return most * (spread == SPREAD_BOX ? r : r.xxx);
    bool level = most.y == 0.0;
    float rise = level ? 0.0 : r.y;
    float ring = sqrt(1.0 - rise * rise);
    float radius =
        spread == SPREAD_BALL ? pow(0.5 + 0.5 * r.z + 1e-9, level ? 0.5 : 1.0 / 3.0) : 1.0;
    return most * radius * vec3(ring * cos(PI * r.x), rise, ring * sin(PI * r.x));
}

// An instruction's effect on an attribute, which is always to scale it and to add.
struct Change {
    vec3 factor;
    vec3 offset;
};

Change change_at(uint pc, float life_share)
{
    uint op = INSTRUCTION.op;
    if (op == OP_SET)
        return Change(vec3(0.0), INSTRUCTION.a);
    if (op == OP_RANDOMISE)
        return Change(vec3(1.0), random_offset(INSTRUCTION.mode, INSTRUCTION.a, INSTRUCTION.salt));
    vec2 span = INSTRUCTION.span;
    Change change = Change(vec3(1.0), vec3(0.0));
    if (life_share >= span.x && life_share < span.y)
        change.factor =
            mix(INSTRUCTION.a, INSTRUCTION.b, (life_share - span.x) / (span.y - span.x));
    return change;
}

vec3 changed(vec3 value, Change change, bool applies)
{
    return applies ? value * change.factor + change.offset : value;
}

float changed(float value, Change change, bool applies)
{
    return applies ? value * change.factor.x + change.offset.x : value;
}

// With this as their y.
mat3 axes_about(vec3 up)
{
    vec3 x = normalize(cross(up, abs(up.z) < 0.9 ? vec3(0, 0, 1) : vec3(1, 0, 0)));
    return mat3(x, up, cross(x, up));
}

uint packed_direction(vec3 direction)
{
    return packSnorm2x16(octahedral_from_direction(direction));
}

vec3 unpacked_direction(uint word)
{
    return direction_from_octahedral(unpackSnorm2x16(word));
}
