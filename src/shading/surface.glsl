// The contract between geometry and shading: whatever is drawn describes itself as a Surface.
#ifndef WOLD_SHADING_SURFACE_GLSL
#define WOLD_SHADING_SURFACE_GLSL

// Read only with LIGHTING_LAYERS.
struct Layers {
    float coat;
    float coat_roughness;
    float coat_blur;
    vec3 coat_normal;
    vec3 sheen_color;
    float sheen_roughness;
    float anisotropy;
    vec3 rough_way; // of any length
    float film;
    float film_ior;
    float film_nm;
};

// Read only with LIGHTING_GLASS.
struct Medium {
    float transmission;
    float frost; // GGX's alpha, times ior - 1
    float ior;
    float thickness_m;
    vec3 unabsorbed;
};

struct Surface {
    vec3 relative_m;
    vec3 normal;        // of unit length, in world axes
    vec3 face_normal;   // of the triangle itself, which is what shadow maps hold
    vec3 smooth_normal; // before any normal map
    float bulge_m;      // how far along that the curved surface lies, which the triangle stands for
    float slack_m;      // how far off what casts its shadow it may be drawn
    float own_light;    // the share of the main light that its own body leaves, if no map has that
    bool on_ground;
    vec3 base_color;
    float alpha;
    float metallic;
    float roughness;
    vec3 facing_reflectance; // of the dielectric part
    float grazing_reflectance;
    float occlusion;
    vec3 emission_nits;
    bool unlit;
    float translucency; // the share of the diffuse light that a thin sheet scatters
    vec3 thin_normal;   // of that sheet, on the viewer's side
    float thin_front;   // how bright it is when lit from that side, for 1 from behind
    float blur;         // what the normal's change within the pixel adds to the square of alpha
    float unpainted;    // the share of `base_color` that decals have left
    Layers layers;
    Medium medium;
};

// White, rough and not metal.
Surface plain_surface(vec3 relative_m, vec3 normal)
{
    return Surface(relative_m, normal, normal, normal, 0.0, 0.0, 1.0, false, vec3(1.0), 1.0, 0.0,
                   1.0, vec3(0.04), 1.0, 1.0, vec3(0.0), false, 0.0, normal, 0.0, 0.0, 1.0,
                   Layers(0.0, 0.0, 0.0, normal, vec3(0.0), 0.0, 0.0, vec3(0.0), 0.0, 1.0, 0.0),
                   Medium(0.0, 0.0, 1.0, 0.0, vec3(1.0)));
}

#endif
