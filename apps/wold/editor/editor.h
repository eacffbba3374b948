#ifndef WOLD_EDITOR_EDITOR_H
#define WOLD_EDITOR_EDITOR_H

#include "command.h"

/* Opens a window on the world at the given path, and returns when it is closed. */
status editor_run(const options *given);

#endif
