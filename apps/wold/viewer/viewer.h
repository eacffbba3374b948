#ifndef WOLD_VIEWER_VIEWER_H
#define WOLD_VIEWER_VIEWER_H

#include "command.h"

/* Opens a window on the input, and returns when it is closed. */
status viewer_run(const options *given);

#endif
