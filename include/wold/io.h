/* All of libwold_io: images, glTF models, their animation, geometry caches, elevation files, LUTs,
 * scene files, their films and labels, and models as vehicles.
 */
#ifndef WOLD_IO_H
#define WOLD_IO_H

#include <wold/animation.h>
#include <wold/bake.h>
#include <wold/cache.h>
#include <wold/elevation.h>
#include <wold/film.h>
#include <wold/image.h>
#include <wold/labels.h>
#include <wold/lut_file.h>
#include <wold/model.h>
#include <wold/scene_file.h>
#include <wold/vehicle_model.h>

#endif
