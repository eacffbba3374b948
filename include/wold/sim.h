/* All of libwold_sim: soil, what wheels throw, and vehicles. */
#ifndef WOLD_SIM_H
#define WOLD_SIM_H

#include <wold/soil.h>

#endif
