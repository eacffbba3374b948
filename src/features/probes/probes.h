/* Joins the faces of a probe's cube. */
#ifndef WOLD_FEATURES_PROBES_PROBES_H
#define WOLD_FEATURES_PROBES_PROBES_H

#include "scene/shot.h"

enum {
    PROBE_FACES = 6
};

wold_camera_desc probe_face_camera(const wold_probe_desc *probe, uint32_t face);

/* A panorama in cd/m² of this face, and of those that the graph's last frames drew. */
graph_resource *probe_unfold(const shot *s, graph_resource *color, graph_resource *exposure);

#endif
