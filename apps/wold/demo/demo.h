/* The demo: a valley and its village at dawn, generated from seeds. docs/demo.md describes it. */
#ifndef DEMO_DEMO_H
#define DEMO_DEMO_H

#include <wold/scene_file.h>

/* Makes sure that the demo's models and images are in a subfolder of `cache_folder`, generating
 * them if they are not, and describes the scene as it is at `time_s`. The lamps and the mist suit
 * the hour that the overrides of `given` set.
 *
 * `*scene_json` is the text of a scene file whose paths are relative to `*base_folder`. Release
 * both with free(). On failure both are null, and its log has been told why. */
wold_result demo_prepare(const char *cache_folder, double time_s, const wold_scene_file_desc *given,
                         char **scene_json, char **base_folder);

#endif
