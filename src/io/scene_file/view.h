/* What wold_scene_file_configure_view() gives a view, for those who change a part of it. */
#ifndef WOLD_IO_SCENE_FILE_VIEW_H
#define WOLD_IO_SCENE_FILE_VIEW_H

#include <wold/scene_file.h>
#include <wold/shadows.h>

wold_exposure_desc scene_exposure(const wold_scene_file *file);
wold_quality_desc scene_quality(const wold_scene_file *file);
wold_shadows_desc scene_shadows(const wold_scene_file *file);

#endif
