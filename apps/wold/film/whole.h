/* Whether a file that Wold wrote for a frame is all there. A power cut, or a copy that broke off,
 * can leave one empty, short, or ending in zeros. Of an image only the ends are read. */
#ifndef WOLD_APP_FILM_WHOLE_H
#define WOLD_APP_FILM_WHOLE_H

#include <stdbool.h>
#include <stdint.h>

/* What its header says; 0 where it says nothing. */
typedef struct frame_file {
    uint32_t width, height;
    bool is_16_bit_png;
} frame_file;

/* Of a .png, .jpg, .webp, .exr, .npy or .json. */
bool frame_file_is_whole(const char *path, frame_file *facts);

#define NPY_HEADER_BYTES 128

#endif
