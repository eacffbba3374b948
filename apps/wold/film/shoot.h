/* wold render --frames: numbered frames, and videos of them. */
#ifndef WOLD_APP_FILM_SHOOT_H
#define WOLD_APP_FILM_SHOOT_H

#include "command.h"

status shoot_film(const options *given, const output_request *patterns, size_t count);

#endif
