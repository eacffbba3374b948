/* Small models, drawn. Most glow in the dark, so that a pixel's value is known exactly. */
#include <math.h>
#include <stdlib.h>

#include "studio.h"

/* Columns and rows in the middle of the picture's quarters. */
enum {
    LOW = STUDIO_SIZE / 4,
    HIGH = 3 * STUDIO_SIZE / 4
};

#define GLOW "materials/0/emissiveTexture/"

static const uint8_t red_green_blue_white[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                               0,   0, 255, 255, 255, 255, 255, 255};

static void check_vector(const float *found, const float *expected, float tolerance, int line)
{
    for (int i = 0; i < 3; i++)
        if (!(fabsf(found[i] - expected[i]) <= tolerance))
            fail_msg("line %d: got (%g, %g, %g), not (%g, %g, %g)", line, found[0], found[1],
                     found[2], expected[0], expected[1], expected[2]);
}

#define assert_vector(found, ...) check_vector(found, (const float[]){__VA_ARGS__}, 0.01F, __LINE__)

static int covered(const studio_frame *frame)
{
    int count = 0;
    for (int i = 0; i < STUDIO_SIZE * STUDIO_SIZE; i++)
        count += frame->id[i / STUDIO_SIZE][i % STUDIO_SIZE] != 0;
    return count;
}

static void doc_glowing_square(void)
{
    doc_textured_square();
    doc_texture("quarters.png", red_green_blue_white, 2, 2);
    doc_set("materials/0", "{'emissiveFactor': [1, 1, 1], 'emissiveTexture': {'index': 0}}");
}

static void a_texture_starts_at_the_top_left_and_is_srgb(void **state)
{
    (void)state;
    doc_glowing_square();
    const studio_frame *frame = studio_show();
    assert_vector(frame->radiance[LOW][LOW], 1, 0, 0);
    assert_vector(frame->radiance[LOW][HIGH], 0, 1, 0);
    assert_vector(frame->radiance[HIGH][LOW], 0, 0, 1);

    doc_set(GLOW "index", "%d",
            doc_texture("grey.png", (const uint8_t[]){188, 188, 188, 255}, 1, 1));
    doc_set("materials/0/occlusionTexture/index", "1"); /* the same image, as data */
    doc_set("materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength", "4");
    assert_vector(studio_show()->radiance[LOW][LOW], 2.012F, 2.012F, 2.012F);
}

static int wrapped_texel(double coordinate, int wrap)
{
    const int texel = (int)floor(coordinate * 2);
    if (wrap == 33071)
        return texel > 0;
    return wrap == 33648 ? ((texel & 3) == 1 || (texel & 3) == 2) : texel & 1;
}

static void transforms_and_wrapping_follow_the_specification(void **state)
{
    (void)state;
    static const int wraps[] = {10497, 33071, 33648};
    for (int i = 0; i < 3; i++) {
        doc_glowing_square();
        doc_set(GLOW "extensions/KHR_texture_transform",
                "{'offset': [-0.7, 0.3], 'rotation': 0.4, 'scale': [3, 2]}");
        doc_set("samplers/0/wrapS", "%d", wraps[i]);
        doc_set("samplers/0/wrapT", "%d", wraps[(i + 1) % 3]);
        const studio_frame *frame = studio_show();
        for (int pixel = 0; pixel < STUDIO_SIZE * STUDIO_SIZE; pixel++) {
            const int x = pixel % STUDIO_SIZE, y = pixel / STUDIO_SIZE;
            const double s = 3 * (x + 0.5) / STUDIO_SIZE, t = 2 * (y + 0.5) / STUDIO_SIZE;
            const double u = cos(0.4) * s + sin(0.4) * t - 0.7,
                         v = cos(0.4) * t - sin(0.4) * s + 0.3;
            if (fabs(remainder(u, 0.5)) < 0.01 || fabs(remainder(v, 0.5)) < 0.01)
                continue; /* on the edge of a texel */
            const uint8_t *texel = red_green_blue_white + 4 * wrapped_texel(u, wraps[i]) +
                                   8 * wrapped_texel(v, wraps[(i + 1) % 3]);
            assert_vector(frame->radiance[y][x], texel[0] / 255.0F, texel[1] / 255.0F,
                          texel[2] / 255.0F);
        }
    }
}

static void any_two_uv_sets_can_be_used(void **state)
{
    (void)state;
    doc_glowing_square();
    doc_set(PRIMITIVE "attributes/TEXCOORD_1", "%d", DOC_FLOATS("VEC2", 1, 1, 0, 1, 0, 0, 1, 0));
    doc_set(PRIMITIVE "attributes/TEXCOORD_5", "%d", DOC_FLOATS("VEC2", 0, 0, 1, 0, 1, 1, 0, 1));
    doc_set(GLOW "texCoord", "1");
    assert_vector(studio_show()->radiance[LOW][LOW], 0, 1, 0);
    doc_set(GLOW "extensions/KHR_texture_transform/texCoord", "5");
    for (int other = 0; other < 2; other++) {
        doc_set(PBR "baseColorTexture", "{'index': 0, 'texCoord': %d}", other);
        assert_vector(studio_show()->radiance[LOW][LOW], 0, 0, 1);
        assert_int_equal(heard.warnings, 0);
    }
    doc_set("materials/0/occlusionTexture", "{'index': 0}");
    assert_vector(studio_show()->radiance[LOW][LOW], 0, 0, 1);
    assert_heard(WOLD_DIAGNOSTIC_INPUT_IGNORED, "more than two UV sets");
}

static void webp_is_preferred_and_the_fallback_saves_it(void **state)
{
    (void)state;
    doc_glowing_square();
    doc_texture("black.webp", (const uint8_t[]){0, 0, 0, 255}, 1, 1);
    doc_set("textures/0/extensions/EXT_texture_webp/source", "1");
    assert_vector(studio_show()->radiance[LOW][LOW], 0, 0, 0);
    doc_set("images/1/uri", "'gone.webp'");
    assert_vector(studio_show()->radiance[LOW][LOW], 1, 0, 0);
    doc_set("images/0/uri", "'gone.png'");
    assert_vector(studio_show()->radiance[LOW][LOW], 1, 1, 1);
}

static void strips_and_fans_face_the_front(void **state)
{
    (void)state;
    doc_square();
    doc_set(PRIMITIVE "indices", "null");
    doc_set(PRIMITIVE "mode", "6");
    assert_int_equal(covered(studio_show()), STUDIO_SIZE * STUDIO_SIZE);
    doc_set(PRIMITIVE "mode", "5");
    doc_set(PRIMITIVE "indices", "%d",
            doc_accessor("SCALAR", UNSIGNED_SHORT, (const uint16_t[]){0, 1, 3, 2}, 8));
    const studio_frame *frame = studio_show();
    assert_int_equal(covered(frame), STUDIO_SIZE * STUDIO_SIZE);
    assert_vector(frame->normal[LOW][HIGH], 0, 0, 1);
}

static void points_and_lines_are_one_pixel_wide(void **state)
{
    (void)state;
    static const int pixels_of_mode[] = {4, 2 * 31, 4 * 31, 3 * 31};
    for (int mode = 0; mode < 4; mode++) {
        doc_square();
        doc_set("nodes/0/scale", "[0.484375, 0.484375, 1]"); /* corners on pixel centres */
        doc_set(PRIMITIVE "indices", "null");
        doc_set(PRIMITIVE "mode", "%d", mode);
        const int count = covered(studio_show());
        const int loose_ends =
            mode > 0 ? 4 : 0; /* Vulkan leaves a line's end pixel to the driver */
        assert_true(abs(count - pixels_of_mode[mode]) <= loose_ends);
    }
}

static void only_double_sided_backs_are_drawn(void **state)
{
    (void)state;
    doc_textured_square();
    doc_set("nodes/0/rotation", "[0, 1, 0, 0]");
    assert_int_equal(covered(studio_show()), 0);
    doc_set("materials/0/doubleSided", "true");
    assert_vector(studio_show()->normal[LOW][LOW], 0, 0, 1);
}

/* The map leans 0.48 along growing u, and 0.36 towards the top of the image. */
static void doc_bumpy_square(void)
{
    doc_textured_square();
    doc_texture("lean.png", (const uint8_t[]){189, 173, 230, 255}, 1, 1);
    doc_set("materials/0/normalTexture/index", "0");
}

static void tangents_follow_the_normal_maps_own_uvs(void **state)
{
    (void)state;
    doc_bumpy_square();
    assert_vector(studio_show()->normal[LOW][LOW], 0.48F, 0.36F, 0.8F);

    /* u grows upwards and v to the right: the image is turned a quarter to the left. */
    doc_set(PRIMITIVE "attributes/TEXCOORD_1", "%d", DOC_FLOATS("VEC2", 0, 0, 0, 1, 1, 1, 1, 0));
    doc_set("materials/0/normalTexture/texCoord", "1");
    assert_vector(studio_show()->normal[LOW][LOW], -0.36F, 0.48F, 0.8F);
    doc_set(PRIMITIVE "attributes/NORMAL", "null");
    assert_vector(studio_show()->normal[LOW][LOW], -0.36F, 0.48F, 0.8F);
}

static void bumps_turn_and_mirror_with_their_texture(void **state)
{
    (void)state;
    const char *transform = "materials/0/normalTexture/extensions/KHR_texture_transform";
    for (int flat = 0; flat < 2; flat++) {
        doc_bumpy_square();
        if (flat)
            doc_set(PRIMITIVE "attributes/NORMAL", "null");
        doc_set(transform, "{'scale': [30, -30]}");
        assert_vector(studio_show()->normal[LOW][LOW], 0.48F, -0.36F, 0.8F);
        doc_set(transform, "{'rotation': 1.5707963, 'scale': [2, 5]}");
        assert_vector(studio_show()->normal[LOW][LOW], 0.36F, -0.48F, 0.8F);
    }
}

static void a_node_scaled_to_nothing_draws_nothing(void **state)
{
    (void)state;
    doc_bumpy_square();
    doc_set("nodes/0/scale", "[0, 0, 0]");
    assert_int_equal(covered(studio_show()), 0);
    doc_set("nodes/0/scale", "[1, 1, 0]");
    assert_int_equal(covered(studio_show()), STUDIO_SIZE * STUDIO_SIZE);
}

static void supplied_tangents_are_kept(void **state)
{
    (void)state;
    doc_bumpy_square();
    doc_set(PRIMITIVE "attributes/TANGENT", "%d",
            DOC_FLOATS("VEC4", 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1));
    assert_vector(studio_show()->normal[LOW][LOW], 0.36F, 0.48F, 0.8F);
}

static void tangents_split_at_a_mirror_seam(void **state)
{
    (void)state;
    doc_bumpy_square();
    /* The upper left triangle takes the lower right one's texels, mirrored in the diagonal. */
    doc_set(PRIMITIVE "attributes/TEXCOORD_0", "%d", DOC_FLOATS("VEC2", 0, 1, 1, 1, 1, 0, 1, 1));
    const studio_frame *frame = studio_show();
    const int middle = STUDIO_SIZE / 2;
    assert_vector(frame->normal[middle + 1][middle + 1], 0.48F, 0.36F, 0.8F);
    assert_vector(frame->normal[middle - 2][middle - 2], 0.36F, 0.48F, 0.8F);
}

static void mirroring_by_a_node_or_a_joint_keeps_the_front(void **state)
{
    (void)state;
    doc_bumpy_square();
    doc_set("nodes/0/scale", "[-1, 1, 1]");
    assert_vector(studio_show()->normal[LOW][LOW], -0.48F, 0.36F, 0.8F);

    doc_set(PRIMITIVE "attributes/JOINTS_0", "%d",
            doc_accessor("VEC4", UNSIGNED_BYTE, (const uint8_t[16]){0}, 16));
    doc_set(PRIMITIVE "attributes/WEIGHTS_0", "%d",
            DOC_FLOATS("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
    doc_set("nodes/0/skin", "0");
    doc_set("nodes/1/scale", "[1, -1, 1]");
    doc_set("skins/0/joints", "[1]");
    assert_vector(studio_show()->normal[LOW][LOW], 0.48F, -0.36F, 0.8F);
    doc_set(PRIMITIVE "attributes/TANGENT", "%d",
            DOC_FLOATS("VEC4", 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1));
    assert_vector(studio_show()->normal[LOW][LOW], 0.48F, -0.36F, 0.8F);
}

static void normals_of_no_length_take_the_faces(void **state)
{
    (void)state;
    doc_square();
    doc_set(PRIMITIVE "attributes/NORMAL", "%d",
            doc_accessor("VEC3", FLOAT, (const float[12]){0}, 48));
    assert_vector(studio_show()->normal[LOW][LOW], 0, 0, 1);
}

static void vertex_colours_multiply_an_unlit_colour(void **state)
{
    (void)state;
    const float white = 1.2F; /* at the studio's exposure */
    doc_textured_square();
    doc_set("materials/0/extensions/KHR_materials_unlit", "{}");
    doc_set(PBR "baseColorFactor", "[1, 0.5, 1, 1]");
    static const uint8_t colors[] = {255, 255, 51, 255, 255, 51, 255, 255, 51, 255, 255, 51};
    doc_set(PRIMITIVE "attributes/COLOR_0", "%d",
            doc_accessor("VEC3", UNSIGNED_BYTE, colors, sizeof colors));
    doc_set("materials/0/alphaMode", "'MASK'"); /* so that a missing alpha must read as 1 */
    assert_vector(studio_show()->radiance[LOW][LOW], white, 0.5F * white, 0.2F * white);
}

static void alpha_is_ignored_tested_or_blended(void **state)
{
    (void)state;
    doc_textured_square();
    doc_texture("alpha.png", (const uint8_t[]){0, 0, 0, 102, 0, 0, 0, 204}, 2, 1);
    doc_set("materials/0",
            "{'emissiveFactor': [1, 0, 0], 'pbrMetallicRoughness':"
            " {'baseColorFactor': [1, 1, 1, 0.5], 'baseColorTexture': {'index': 0}}}");
    assert_int_equal(covered(studio_show()), STUDIO_SIZE * STUDIO_SIZE);
    doc_set("materials/0/alphaMode", "'MASK'");
    assert_int_equal(covered(studio_show()), 0);
    doc_set("materials/0/alphaCutoff", "0.3");
    assert_int_equal(covered(studio_show()), STUDIO_SIZE * STUDIO_SIZE / 2);
    doc_set("materials/0/alphaMode", "'BLEND'");
    const studio_frame *frame = studio_show();
    assert_vector(frame->radiance[LOW][LOW], 0.2F, 0, 0);
    assert_vector(frame->radiance[LOW][HIGH], 0.4F, 0, 0);
}

static void lit_color(const char *material, float color[3])
{
    doc_set("materials/0", "%s", material);
    studio_load(doc_write(DOC_BINARY));
    studio_place(NULL);
    studio_light();
    memcpy(color, studio_draw()->radiance[LOW][LOW], 3 * sizeof(float));
}

static void assert_look_alike(const char *material, const char *equivalent)
{
    float found[3], expected[3];
    lit_color(material, found);
    lit_color(equivalent, expected);
    assert_true(expected[0] > 0.05F);
    check_vector(found, expected, 0.01F * expected[0], __LINE__);
}

static void specular_glossiness_equals_the_same_surface_in_metallic_roughness(void **state)
{
    (void)state;
    doc_textured_square();
    doc_texture("gloss.png", (const uint8_t[]){255, 188, 0, 170}, 1, 1);
    assert_look_alike("{'extensions': {'KHR_materials_pbrSpecularGlossiness': {'diffuseFactor':"
                      " [0.5, 0.2, 0.1, 1], 'specularFactor': [0.04, 0.04, 0.04],"
                      " 'glossinessFactor': 0.7}}}",
                      "{'pbrMetallicRoughness': {'baseColorFactor': [0.5, 0.2, 0.1, 1],"
                      " 'metallicFactor': 0, 'roughnessFactor': 0.3}}");
    assert_look_alike("{'extensions': {'KHR_materials_pbrSpecularGlossiness': {'diffuseFactor':"
                      " [0, 0, 0, 1], 'glossinessFactor': 0.9, 'specularGlossinessTexture':"
                      " {'index': 0}}}}",
                      "{'pbrMetallicRoughness': {'baseColorFactor': [1, 0.503, 0, 1],"
                      " 'roughnessFactor': 0.4}}");
}

static void specular_ior_and_their_maps_agree_with_factors(void **state)
{
    (void)state;
    doc_textured_square();
    doc_texture("data.png", (const uint8_t[]){255, 102, 0, 51}, 1, 1);
    /* An ior of 2 reflects 1/9, which is 0.04 times 2.778. */
    assert_look_alike("{'pbrMetallicRoughness': {'metallicRoughnessTexture': {'index': 0}},"
                      " 'extensions': {'KHR_materials_ior': {'ior': 2},"
                      " 'KHR_materials_specular': {'specularTexture': {'index': 0}}}}",
                      "{'pbrMetallicRoughness': {'metallicFactor': 0, 'roughnessFactor': 0.4},"
                      " 'extensions': {'KHR_materials_specular': {'specularFactor': 0.2,"
                      " 'specularColorFactor': [2.778, 2.778, 2.778]}}}");
}

/* Two half-width squares side by side, glowing red; variant 1 glows blue. */
static void load_pair(void)
{
    doc_textured_square();
    doc_set("materials", "[{'emissiveFactor': [1, 0, 0]}, {'emissiveFactor': [0, 0, 1]}]");
    doc_set("extensions/KHR_materials_variants/variants", "[{'name': 'plain'}, {'name': 'blue'}]");
    doc_set(PRIMITIVE "extensions/KHR_materials_variants/mappings/0",
            "{'material': 1, 'variants': [1]}");
    doc_set("nodes", "[{'mesh': 0, 'scale': [0.5, 0.5, 1], 'translation': [-0.5, 0.5, 0]},"
                     " {'mesh': 0, 'scale': [0.5, 0.5, 1], 'translation': [0.5, 0.5, 0]}]");
    doc_set("scenes", "[{'nodes': [0, 1]}, {'nodes': [1]}]");
    studio_load(doc_write(DOC_BINARY));
}

static void each_placement_has_its_own_variant_emission_and_ids(void **state)
{
    (void)state;
    load_pair();
    wold_placement_desc desc = wold_placement_defaults();
    desc.id = 7;
    desc.variant = 0;
    desc.emission_scale = 3;
    const wold_placement upper = studio_place(&desc);
    desc.transform.position_m[1] = -1;
    desc.id_per_node = true;
    desc.variant = 1;
    desc.emission_scale = 2;
    studio_place(&desc);
    const studio_frame *frame = studio_draw();
    assert_vector(frame->radiance[LOW][LOW], 3, 0, 0);
    assert_vector(frame->radiance[HIGH][LOW], 0, 0, 2);
    assert_true(frame->id[LOW][LOW] == 7 && frame->id[LOW][HIGH] == 7);
    assert_true(frame->id[HIGH][LOW] == 7 && frame->id[HIGH][HIGH] == 8);

    assert_int_equal(wold_prefab_remove(studio.prefab, studio.scene, upper), WOLD_OK);
    desc = wold_placement_defaults();
    desc.scene = 1;
    studio_place(&desc); /* it takes the freed slot, which must not revive the old handle */
    assert_int_equal(wold_prefab_remove(studio.prefab, studio.scene, upper), WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_STALE_HANDLE, "was removed");
    wold_prefab_destroy(studio.prefab);
    studio.prefab = NULL;
    frame = studio_draw();
    assert_int_equal(frame->id[LOW][LOW], 0);
    assert_vector(frame->radiance[LOW][HIGH], 1, 0, 0);
    assert_vector(frame->radiance[HIGH][LOW], 0, 0, 2);
}

/* The decal floats over the square's middle, and would hide it as ordinary triangles. */
static void a_material_marked_as_a_decal_is_painted_on_its_mesh(void **state)
{
    (void)state;
    doc_glowing_square();
    doc_set("materials/0/extras/decal", "true");
    doc_set("materials/1", "{'emissiveFactor': [0.5, 0.5, 0.5]}");
    doc_set("meshes/0/primitives/1",
            "{'attributes': {'POSITION': 0}, 'indices': 1, 'material': 1}");
    doc_set(PRIMITIVE "attributes/POSITION", "%d",
            DOC_FLOATS("VEC3", -0.7F, -0.7F, 0.05F, 0.7F, -0.7F, 0.05F, 0.7F, 0.7F, 0.05F, -0.7F,
                       0.7F, 0.05F));
    doc_set("samplers/0", "{'magFilter': 9728}");
    doc_set("textures/0/sampler", "0");
    const studio_frame *frame = studio_show();
    assert_vector(frame->radiance[LOW][LOW], 1, 0, 0);
    assert_vector(frame->radiance[HIGH][LOW], 0, 0, 1);
    assert_vector(frame->radiance[2][2], 0.5F, 0.5F, 0.5F);
    assert_float_equal(frame->depth_m[LOW][LOW], frame->depth_m[2][2], 1e-4);

    doc_set("materials/0/extras/decal", "false");
    frame = studio_show();
    assert_float_equal(frame->depth_m[LOW][LOW], frame->depth_m[2][2] - 0.05F, 1e-4);

    doc_set("materials/1/extras/decal", "true");
    doc_set(PRIMITIVE "material", "1");
    load_model(doc_write(DOC_BINARY));
    assert_heard(WOLD_DIAGNOSTIC_AMBIGUOUS, "nodes[0] has decals alone");
}

static void a_material_can_replace_the_models(void **state)
{
    (void)state;
    load_pair();
    wold_material_desc green = wold_material_defaults();
    green.emissive_nits[1] = 2;
    wold_placement_desc desc = wold_placement_defaults();
    assert_int_equal(wold_material_create(studio.renderer, &green, &desc.material), WOLD_OK);
    studio_place(&desc);
    assert_vector(studio_draw()->radiance[LOW][LOW], 0, 2, 0);
}

static void a_placement_that_fails_adds_nothing(void **state)
{
    (void)state;
    load_pair();
    wold_placement_desc desc = wold_placement_defaults();
    desc.variant = 2;
    assert_int_equal(wold_prefab_place(studio.prefab, studio.scene, &desc, NULL),
                     WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_INDEX, "no variant 2");
    desc.variant = WOLD_MODEL_DEFAULT;
    memset(&desc.light_shadows, 0xFF, sizeof desc.light_shadows);
    listen_anew();
    assert_int_equal(wold_prefab_place(studio.prefab, studio.scene, &desc, NULL),
                     WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "light_shadows");
    desc.light_shadows = WOLD_LIGHT_SHADOWS_ALL;
    desc.semantic_class = 0x10000 + WOLD_FIRST_OWN_CLASS; /* an instance's 16 bits would pass */
    listen_anew();
    assert_int_equal(wold_prefab_place(studio.prefab, studio.scene, &desc, NULL),
                     WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "semantic_class");
    desc.semantic_class = 0;
    desc.transform.position_m[0] = WOLD_MAX_POSITION_M; /* the second square lies past it */
    assert_int_not_equal(wold_prefab_place(studio.prefab, studio.scene, &desc, NULL), WOLD_OK);
    studio_draw();
    wold_stats stats = wold_stats_defaults();
    assert_int_equal(wold_view_stats(studio.view, &stats), WOLD_OK);
    assert_int_equal(stats.instances, 0);
}

static void lights_move_with_their_placement(void **state)
{
    (void)state;
    doc_textured_square();
    doc_set("materials/0", "{'pbrMetallicRoughness': {'metallicFactor': 0}, 'extensions':"
                           " {'KHR_materials_specular': {'specularFactor': 0}}}");
    doc_set("extensions/KHR_lights_punctual/lights/0", "{'type': 'spot', 'intensity': 50.265}");
    doc_set("nodes",
            "[{'rotation': [0, 1, 0, 1], 'children': [1], 'mesh': 0},"
            " {'translation': [0, 0, 2], 'extensions': {'KHR_lights_punctual': {'light': 0}}}]");
    studio_load(doc_write(DOC_BINARY));
    wold_placement_desc desc = wold_placement_defaults();
    desc.transform =
        wold_transform_make(NULL, (const float[]){0, -90, 0}, (const float[]){2, 2, 2});
    const wold_placement lit = studio_place(&desc);
    const int middle = STUDIO_SIZE / 2;
    assert_vector(studio_draw()->radiance[middle][middle], 1, 1, 1); /* 16 pi candela from 4 m */
    assert_int_equal(wold_prefab_remove(studio.prefab, studio.scene, lit), WOLD_OK);
    desc.lights = false;
    studio_place(&desc);
    assert_vector(studio_draw()->radiance[middle][middle], 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_starts_at_the_top_left_and_is_srgb),
        cmocka_unit_test(transforms_and_wrapping_follow_the_specification),
        cmocka_unit_test(any_two_uv_sets_can_be_used),
        cmocka_unit_test(webp_is_preferred_and_the_fallback_saves_it),
        cmocka_unit_test(strips_and_fans_face_the_front),
        cmocka_unit_test(points_and_lines_are_one_pixel_wide),
        cmocka_unit_test(only_double_sided_backs_are_drawn),
        cmocka_unit_test(tangents_follow_the_normal_maps_own_uvs),
        cmocka_unit_test(bumps_turn_and_mirror_with_their_texture),
        cmocka_unit_test(a_node_scaled_to_nothing_draws_nothing),
        cmocka_unit_test(supplied_tangents_are_kept),
        cmocka_unit_test(tangents_split_at_a_mirror_seam),
        cmocka_unit_test(mirroring_by_a_node_or_a_joint_keeps_the_front),
        cmocka_unit_test(normals_of_no_length_take_the_faces),
        cmocka_unit_test(vertex_colours_multiply_an_unlit_colour),
        cmocka_unit_test(alpha_is_ignored_tested_or_blended),
        cmocka_unit_test(specular_glossiness_equals_the_same_surface_in_metallic_roughness),
        cmocka_unit_test(specular_ior_and_their_maps_agree_with_factors),
        cmocka_unit_test(each_placement_has_its_own_variant_emission_and_ids),
        cmocka_unit_test(a_material_marked_as_a_decal_is_painted_on_its_mesh),
        cmocka_unit_test(a_material_can_replace_the_models),
        cmocka_unit_test(a_placement_that_fails_adds_nothing),
        cmocka_unit_test(lights_move_with_their_placement),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
