// The rest of material.glsl: what only some materials have.

void read_coat(uint flags, inout Surface surface)
{
    surface.layers.coat = MATERIAL.coat * map_or_white(flags, MAP_COAT).r;
    surface.layers.coat_roughness =
        MATERIAL.coat_roughness * map_or_white(flags, MAP_COAT_ROUGHNESS).g;
    // The base's normal map lies under the coat, and does not shape it.
    float side = sees_back() ? -1.0 : 1.0;
    vec3 normal = surface.smooth_normal;
    if ((VARIANT & MESH_THIN) == 0U && has_map(flags, MAP_COAT_NORMAL))
        normal = side * mapped_normal(MAP_COAT_NORMAL, MATERIAL.coat_normal_scale, normal * side,
                                      surface.relative_m);
    surface.layers.coat_normal = dot(normal, normal) > 0.5 ? normal : surface.normal;
    surface.layers.coat_blur = blur_of(flags, surface.layers.coat_normal);
}

void read_anisotropy(uint flags, inout Surface surface)
{
    vec2 way = MATERIAL.rough_way;
    surface.layers.anisotropy = MATERIAL.anisotropy;
    vec2 uv = uv_sets.xy;
    if (has_map(flags, MAP_ANISOTROPY)) {
        uint source = MATERIAL.maps[MAP_ANISOTROPY].source;
        uv = map_uv(MAP_ANISOTROPY, source);
        vec3 texel = sample_source(source, uv).rgb;
        way = mat2(way, -way.y, way.x) * (texel.rg * 2.0 - 1.0);
        surface.layers.anisotropy *= texel.b;
    }
    vec3 normal = sees_back() ? -surface.smooth_normal : surface.smooth_normal;
    surface.layers.rough_way = tangent_axes(normal, surface.relative_m, uv) * vec3(way, 0.0);
}

void read_layers(uint flags, inout Surface surface)
{
    if (MATERIAL.coat > 0.0)
        read_coat(flags, surface);
    if (MATERIAL.anisotropy > 0.0 && (VARIANT & MESH_THIN) == 0U)
        read_anisotropy(flags, surface);
    surface.layers.sheen_color = MATERIAL.sheen_color * map_or_white(flags, MAP_SHEEN_COLOR).rgb;
    surface.layers.sheen_roughness =
        MATERIAL.sheen_roughness * map_or_white(flags, MAP_SHEEN_ROUGHNESS).a;
    if (MATERIAL.film > 0.0) {
        surface.layers.film = MATERIAL.film * map_or_white(flags, MAP_FILM).r;
        surface.layers.film_ior = MATERIAL.film_ior;
        surface.layers.film_nm =
            mix(MATERIAL.film_nm.x, MATERIAL.film_nm.y, map_or_white(flags, MAP_FILM_THICKNESS).g);
    }
}

// `roughness_share` is from the map. The host builds no more blur than the factor calls for, so
// neither decals nor anti-aliasing may add to it.
void read_medium(uint flags, float roughness_share, inout Surface surface)
{
    surface.medium.transmission = MATERIAL.transmission * map_or_white(flags, MAP_TRANSMISSION).r;
    surface.medium.frost = MATERIAL.frost * square(roughness_share);
    if (MATERIAL.thickness_m > 0.0) {
        mat3 basis = mat3(INSTANCE.axes[0], INSTANCE.axes[1], INSTANCE.axes[2]);
        surface.medium.ior = MATERIAL.ior;
        surface.medium.thickness_m = MATERIAL.thickness_m * map_or_white(flags, MAP_THICKNESS).g *
                                     length(surface.smooth_normal * basis);
        surface.medium.unabsorbed = exp(-MATERIAL.absorption_per_m * surface.medium.thickness_m);
    }
}
