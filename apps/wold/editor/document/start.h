/* Finds the scene file that a path stands for, and the world to start from. */
#ifndef WOLD_EDITOR_START_H
#define WOLD_EDITOR_START_H

#include "document.h"

/* Gives `doc` its path, folder, JSON and first file. On failure the log has been told why. */
status start_world(document *doc, const char *path, wold_progress progress);

#endif
