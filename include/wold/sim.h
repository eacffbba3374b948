/* All of libwold_sim: soil, what wheels throw, and vehicles. */
#ifndef WOLD_SIM_H
#define WOLD_SIM_H

#include <wold/soil.h>
#include <wold/spoil.h>
#include <wold/vehicle.h>
#include <wold/vehicle_body.h>

#endif
