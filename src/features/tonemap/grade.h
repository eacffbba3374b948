/* White balance and grading, as the shader takes them. */
#ifndef WOLD_FEATURES_TONEMAP_GRADE_H
#define WOLD_FEATURES_TONEMAP_GRADE_H

#include "features/tonemap/tonemap_gpu.h"

#include <wold/post.h>

Grade grade_of(const wold_post_desc *post);

#endif
