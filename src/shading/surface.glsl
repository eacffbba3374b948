// The contract between geometry and shading: whatever is drawn describes itself as a Surface.
#ifndef WOLD_SHADING_SURFACE_GLSL
#define WOLD_SHADING_SURFACE_GLSL

struct Surface {
    vec3 relative_m;
    vec3 normal;        // of unit length, in world axes
    vec3 face_normal;   // of the triangle itself, which is what shadow maps hold
    vec3 smooth_normal; // before any normal map
    float bulge_m;      // how far along that the curved surface lies, which the triangle stands for
    float error_px;     // how far off the true surface it may be drawn
    vec3 base_color;
    float alpha;
    float metallic;
    float roughness;
    vec3 facing_reflectance; // of the dielectric part
    float grazing_reflectance;
    float occlusion;
    vec3 emission_nits;
    bool unlit;
};

#endif
