/* Between the world and the picture's pixels, whose origin is the top left. */
#ifndef WOLD_EDITOR_SIGHT_H
#define WOLD_EDITOR_SIGHT_H

#include <wold/view.h>

typedef struct sight {
    wold_camera_desc camera;
    float size_px[2];
    float px_per_point; /* handles are sized in points */
} sight;

typedef struct ray {
    double start_m[3], direction[3]; /* a unit vector */
} ray;

ray sight_ray(const sight *s, const float at_px[2]);

/* False for what is nearer than the near plane. */
bool sight_project(const sight *s, const double point_m[3], float at_px[2]);

/* The part of a line that is beyond the near plane; false if there is none. */
bool sight_project_line(const sight *s, const double from_m[3], const double to_m[3],
                        float ends_px[2][2]);

/* What one point of the screen spans at that place. */
double sight_m_per_point(const sight *s, const double point_m[3]);

#endif
