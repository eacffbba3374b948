/* All of libwold. Files are read and written by libwold_io, in <wold/io.h>. */
#ifndef WOLD_WOLD_H
#define WOLD_WOLD_H

#include <wold/core.h>
#include <wold/debug.h>
#include <wold/decal.h>
#include <wold/dirt.h>
#include <wold/effect.h>
#include <wold/ephemeris.h>
#include <wold/fog.h>
#include <wold/frame.h>
#include <wold/heightfield.h>
#include <wold/indirect.h>
#include <wold/light.h>
#include <wold/material.h>
#include <wold/mesh.h>
#include <wold/mud.h>
#include <wold/overlay.h>
#include <wold/particles.h>
#include <wold/post.h>
#include <wold/renderer.h>
#include <wold/scene.h>
#include <wold/shadows.h>
#include <wold/sky.h>
#include <wold/stain.h>
#include <wold/terrain.h>
#include <wold/texture.h>
#include <wold/vegetation.h>
#include <wold/view.h>
#include <wold/water.h>

#endif
