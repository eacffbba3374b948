/* A shot is one drawing of a scene through a camera. It is what every feature is handed. */
#ifndef WOLD_SCENE_SHOT_H
#define WOLD_SCENE_SHOT_H

#include "graph/graph.h"
#include "scene/scene.h"

typedef struct shot_desc {
    const wold_camera_desc *camera;
    const wold_camera_desc *camera_before; /* that motion is measured from */
    const wold_dissolve_desc *dissolve;
    const wold_first_person_desc *first_person;
    uvec2 size_px;
    double aspect;  /* width over height of the picture, in the view's own pixels */
    vec2 jitter_px; /* from each pixel's centre to its sample, right and down */
    uint32_t first_sampler;
    float mip_bias;
    bool still, prepared;
    uint32_t sample, sample_count;
    const wold_landscape_desc *landscape;
    /* These three are of the view, and matter only if the scene has a terrain. */
    const GroundGrid *ground;
    Plants plants;
    dvec3 vantage_m;
    dvec3 culled_from_m; /* the camera's place, unless culling is frozen */
} shot_desc;

/* Of LocalLight, which the device writes. They follow the scene's own. */
typedef struct carried_lights {
    graph_resource *rows;
    uint32_t count;
} carried_lights;

typedef struct shot {
    graph *graph;
    const wold_scene *scene;
    const wold_quality_desc *quality;
    const wold_landscape_desc *landscape;
    uvec2 size_px;
    View view;
    bool still;     /* worth more time for more accuracy */
    bool prepared;  /* it keeps to pipelines that suit whatever may appear */
    bool rough;     /* only for metering, or to be reflected */
    bool for_probe; /* without the discs of sun and moon, which light surfaces directly */
    bool typical;   /* its one sample stands for the mean of many */
    uint32_t sample, sample_count; /* of those that are averaged */
    carried_lights carried;
    dvec3 eye_m;
    float far_m; /* infinite for a perspective camera */
} shot;

/* The passes declared from now on see this shot as `view`. The scene must be uploaded before there
 * is one. */
shot shot_begin(graph *g, const wold_scene *scene, const wold_quality_desc *quality,
                const shot_desc *desc);

/* Goes back to an earlier shot, for the passes that follow. */
void shot_resume(const shot *s);

/* As wold_view_clip_matrix. */
void camera_clip_matrix(const wold_camera_desc *camera, uvec2 size_px, dvec3 origin_m,
                        float matrix[16]);

/* As in wold_calibration. */
float curvature_per_m(const wold_scene *scene, const wold_camera_desc *camera);

/* From the view axis to a place in the picture, whose edges are at -1 and 1, right and down: at a
 * depth of 1, or at any if the view is orthographic. */
dvec3 view_aside(const View *view, double x, double y);

/* The length of the longest of those. */
double view_farthest_aside(const View *view);

bool shot_sees(const shot *s, sphere_bounds bounds);
Frustum shot_frustum(const shot *s);

/* An image of the shot's size. */
graph_resource *shot_image(const shot *s, const char *name, VkFormat format,
                           VkImageUsageFlags usage);

/* A compute pass over `size_px`, for a shader with groups of 8 by 8. */
graph_pass *shot_pixel_pass(const shot *s, const char *name, const gpu_shader *shader,
                            uvec2 size_px);

#endif
