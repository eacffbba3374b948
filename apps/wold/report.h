/* The JSON that the command writes. docs/command.md describes its keys. */
#ifndef WOLD_APP_REPORT_H
#define WOLD_APP_REPORT_H

#include <jansson.h>

#include "stage.h"

/* Keys are only ever added within a version. */
#define REPORT_VERSION 1

/* Milliseconds, to the microsecond. */
json_t *report_ms(double ms);

/* Takes over `report`, which is null if memory ran out. */
status report_print(json_t *report);

/* An object with `device_ms` and `passes`; null if memory ran out. */
json_t *report_passes(const wold_stats *stats);

/* Writes what `render` and `bench` both report, then `more`, which it takes over, to the stage's
 * report path. Without a renderer, the device is null. */
status report_add(const stage *on, const wold_stats *stats, json_t *more);

#endif
