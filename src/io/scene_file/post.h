/* From `post` to a view's lens and film. */
#ifndef WOLD_IO_SCENE_FILE_POST_H
#define WOLD_IO_SCENE_FILE_POST_H

#include <wold/image.h>
#include <wold/post.h>
#include <wold/scene_file.h>

/* What it points to is on the file's shelf. */
typedef struct scene_post {
    wold_post_desc desc;
    const wold_lut_desc *lut; /* these two may be null */
    const wold_image *dirt;
} scene_post;

wold_result scene_load_post(wold_scene_file *file);
wold_result scene_set_heat_haze(const wold_scene_file *file, wold_scene *scene);
wold_result scene_set_post(const wold_scene_file *file, wold_view *view);

/* Of a file whose lens has a picture of dirt. */
wold_result scene_upload_dirt(const wold_scene_file *file, wold_renderer *renderer,
                              wold_texture *texture);

#endif
