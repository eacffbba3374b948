#ifndef WOLD_VIEWER_RUTS_H
#define WOLD_VIEWER_RUTS_H

#include "live_scene.h"
#include "notices.h"

/* Saves the deformed ground as a .wsoil, named as a screenshot is, and says how that went. */
void ruts_save(const live_scene *live, notices *kept);

#endif
