/* What a driver is told, in the window's corners. */
#ifndef WOLD_VIEWER_DASHBOARD_H
#define WOLD_VIEWER_DASHBOARD_H

#include "cab.h"

void dashboard_show(const cab *seat, bool has_lamps_on, bool is_paused);

/* What keeps the vehicle from going, and what to do about it; null if nothing does. */
const char *dashboard_advice(const cab *seat, bool is_paused);

#endif
