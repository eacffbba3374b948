/* The wet saddle between the village and the hill: a wallow, a ford, a pond, and a truck. */
#ifndef DEMO_MARSH_H
#define DEMO_MARSH_H

#include "../kit/grid.h"
#include "../stage.h"

#include <wold/core.h>

#define RUTS_FILE "ruts.wsoil"

/* 1 all over it, and 0 well away. */
float marsh_share(vec2s at);

/* Levels it, and digs the beds of its waters. */
void marsh_shape(grid *heights_m);

/* 1 where it is too trodden or wet for herbs, and 0 where anything may grow. */
float marsh_bareness(vec2s at);

/* RUTS_FILE: what earlier trucks have left. free() it. Null without memory. */
void *marsh_ruts(wold_log log, size_t *size_bytes);

/* Gives the scene file its soil, water and vehicles. */
void marsh_describe(stage *s, json_t *root);

#endif
