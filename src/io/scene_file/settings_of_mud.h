/* What `water`, `ripples`, `stains`, `wheels` and `vehicles` are read into. */
#ifndef WOLD_IO_SCENE_FILE_SETTINGS_OF_MUD_H
#define WOLD_IO_SCENE_FILE_SETTINGS_OF_MUD_H

#include "io/scene_file/settings.h"

enum {
    MAX_SCRIPTED_WHEELS = 128,
    MAX_RIPPLES = 128,
    FASTEST_WHEEL_M_PER_S = 100
};

typedef struct water_settings {
    plot_settings plot;
    double position[3], depth, bank;
    double absorption[3], scattering[3], flow[2], waves, wet_band;
    double wetness, bare, soft_depth;
} water_settings;

typedef struct ripple_settings {
    double position[3], time, every, size, strength, silt, color[3];
} ripple_settings;

typedef struct stain_settings {
    int kind;
    double position[3], normal[3], size, color[3], opacity, lifetime, receivers;
} stain_settings;

typedef struct wheel_settings {
    object_settings object; /* only its name, id, class and path */
    int tread;
    double radius, width, load, slip, spin, tread_pitch;
    bool drawn;
} wheel_settings;

typedef struct route_settings {
    setting_items points;
    double speed, start;
    bool closed, differential_lock;
} route_settings;

typedef struct control_settings {
    double time, throttle, steering, brake;
    bool differential_lock;
} control_settings;

typedef struct vehicle_settings {
    object_settings object; /* only its name, id, class, model and dirt */
    double position[2], rotation;
    setting_items wheel_nodes;
    double scale, model_rotation;
    double axles, wheel_radius, wheel_width, mass, torque, power, top_speed, steering_angle;
    int tread, cargo;
    double color[3], headlamp_candela;
    bool headlamps, headlamp_shadows;
    route_settings route;
    setting_items controls;
    double patience;
} vehicle_settings;

#endif
