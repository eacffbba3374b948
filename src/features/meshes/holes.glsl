// Pixels that the prepass leaves out by a Bayer pattern: of a level of detail that is fading, and
// of what the dissolve cuts. The passes after it draw only where their depth is equal, so they
// agree.

// Two levels that fade have the same threshold, and keep opposite sides of it.
bool faded_out(uint holes, float threshold)
{
    float fade = float(holes % FADE_STEPS) / float(FADE_STEPS);
    return (fade > 0.0 && (threshold < fade) == ((holes & HOLES_ODD_LEVEL) != 0U)) ||
           threshold < float(holes / HOLES_IMPOSTOR_STEP) / HOLES_IMPOSTOR_STEPS;
}

bool dissolved(uint holes, float threshold, vec3 relative_m)
{
    Dissolve dissolve = view.dissolve;
    vec3 face = cross(dFdx(relative_m), dFdy(relative_m));
    vec3 from_start_m = relative_m - dissolve.start_m;
    vec3 aside_m = from_start_m - dissolve.direction * clamp(dot(from_start_m, dissolve.direction),
                                                             0.0, dissolve.length_m);
    float aside_squared = dot(aside_m, aside_m);
    if (aside_squared >= square(dissolve.radius_m))
        return false;
    // A hole in the ground would show what is under the world.
    bool ground = relative_m.y < dissolve.target_y_m && square(face.y) > 0.5 * dot(face, face);
    return !ground && (holes & HOLES_NEVER_DISSOLVES) == 0U &&
           1.0 - sqrt(aside_squared) / dissolve.radius_m > dissolve.softness * threshold;
}
