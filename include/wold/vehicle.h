/* Vehicles that drive on a soil. They are part of libwold_sim, and need no device. One thread at a
 * time may use a fleet, and the same calls always give the same bits. docs/vehicles.md has the
 * model, and <wold/vehicle_body.h> shows one in a scene.
 *
 * A vehicle's front is its -Z and its right is its +X. Its origin is where hard, level ground would
 * be under it at rest. Its wheels are counted from the front, left before right. */
#ifndef WOLD_VEHICLE_H
#define WOLD_VEHICLE_H

#include <wold/soil.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_fleet wold_fleet;

typedef enum wold_obstacle_kind {
    WOLD_OBSTACLE_TRUNK = 0,
    WOLD_OBSTACLE_BOX = 1,
    WOLD_OBSTACLE_SAPLING = 2 /* or a bush. It resists a little, and yields */
} wold_obstacle_kind;

#define WOLD_MAX_OBSTACLE_M 1000

/* Something upright that never moves. It will never grow. */
typedef struct wold_obstacle {
    double foot_m[3]; /* the middle of its underside */
    wold_obstacle_kind kind;
    /* A box's, before it is turned. Else the stem's diameter and its height, and one that is
     * ignored. */
    float size_m[3];
    float rotation_deg; /* about +Y */
    uint32_t reserved;
} wold_obstacle;

typedef struct wold_fleet_desc {
    size_t struct_size;
    wold_log log;    /* kept */
    wold_soil *soil; /* which must outlive the fleet */
    /* For more obstacles than are worth listing; or null. It is asked about a block of 16 m when a
     * vehicle comes near, and gives those whose feet are in `area_m`: the least x and z, then the
     * greatest. Others are ignored. None may be wider than 8 m. It returns how many there are, and
     * writes at most `capacity`; if that was too few, it is asked again. It must not use the fleet.
     */
    uint32_t (*find_obstacles)(void *user, const double area_m[4], wold_obstacle *found,
                               uint32_t capacity);
    void *user;
} wold_fleet_desc;

static inline wold_fleet_desc wold_fleet_defaults(void)
{
    wold_fleet_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.log = wold_log_stderr();
    return desc;
}

/* WOLD_ERROR_UNSUPPORTED if Wold was built without ODE. ODE counts its users without a lock, so no
 * two threads may create or destroy fleets at once. */
WOLD_API wold_result wold_fleet_create(const wold_fleet_desc *desc, wold_fleet **fleet);

/* Also destroys its vehicles. Accepts null. */
WOLD_API void wold_fleet_destroy(wold_fleet *fleet);

/* Replaces the listed obstacles, and forgets what `find_obstacles` has said. Only those near a
 * vehicle cost anything in a step. */
WOLD_API wold_result wold_fleet_set_obstacles(wold_fleet *fleet, const wold_obstacle *obstacles,
                                              uint32_t count);

typedef struct wold_vehicle {
    uint32_t index, generation;
} wold_vehicle;

#define WOLD_MAX_VEHICLES 64 /* in a fleet */
#define WOLD_MAX_AXLES 4
#define WOLD_MAX_WHEELS 8

/* It will never grow. */
typedef struct wold_axle {
    float z_m;
    float track_m; /* between the middles of its tyres */
    bool steered;  /* at least one axle must not be */
    bool driven;
    uint8_t reserved[2];
} wold_axle;

typedef struct wold_vehicle_desc {
    size_t struct_size;
    /* Where it starts, as for wold_vehicle_place. */
    double position_m[2];
    float rotation_deg;

    uint32_t axle_count;             /* at least 2 */
    wold_axle axles[WOLD_MAX_AXLES]; /* the front one first */
    float wheel_radius_m, wheel_width_m;
    wold_tread tread;
    float tread_pitch_m;
    /* The box that collides. Its underside, between the wheels, is the belly. */
    float hull_min_m[3], hull_max_m[3];
    float mass_kg;            /* with its wheels and its load */
    float center_of_mass_y_m; /* which is over the middle of the axles */
    float spring_hz;          /* at which it bounces */
    float damping;            /* the share of the critical */
    float travel_m;           /* of a wheel, up and down from rest */
    float steering_deg;       /* at full lock, of a wheel in the middle of the front axle */
    float power_kw;           /* at the wheels */
    float torque_n_m;         /* of all wheels together, in the lowest gear */
    float top_speed_m_per_s;  /* in the highest gear */
    float brake_n_m;          /* of all wheels together */
} wold_vehicle_desc;

/* An off-road lorry with all its wheels driven: a 4x4 for 2 axles, an 8x8 for 4, and else a 6x6. */
static inline wold_vehicle_desc wold_vehicle_defaults(uint32_t axle_count)
{
    const float places_m[3][WOLD_MAX_AXLES] = {
        {-1.9F, 1.9F, 0, 0}, {-2.4F, 1.05F, 2.4F, 0}, {-3, -1.1F, 1.65F, 3}};
    const uint32_t count = axle_count == 2 || axle_count == 4 ? axle_count : 3;
    wold_vehicle_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.axle_count = count;
    for (uint32_t i = 0; i < count; i++) {
        desc.axles[i].z_m = places_m[count - 2][i];
        desc.axles[i].track_m = 1.96F;
        desc.axles[i].steered = i < count / 2;
        desc.axles[i].driven = true;
    }
    desc.wheel_radius_m = 0.58F;
    desc.wheel_width_m = 0.38F;
    desc.tread_pitch_m = 0.2F;
    desc.hull_min_m[0] = -1.2F;
    desc.hull_min_m[1] = 0.62F;
    desc.hull_min_m[2] = desc.axles[0].z_m - 1.15F;
    desc.hull_max_m[0] = 1.2F;
    desc.hull_max_m[1] = 2.6F;
    desc.hull_max_m[2] = desc.axles[count - 1].z_m + 1.1F;
    desc.mass_kg = 2600.0F * (float)count;
    desc.center_of_mass_y_m = 1.1F;
    desc.spring_hz = 1.5F;
    desc.damping = 0.4F;
    desc.travel_m = 0.18F;
    desc.steering_deg = 30;
    desc.power_kw = 50.0F * (float)count;
    desc.torque_n_m = 12000.0F * (float)count;
    desc.top_speed_m_per_s = 23;
    desc.brake_n_m = 14000.0F * (float)count;
    return desc;
}

/* It starts at rest, with its brakes on. */
WOLD_API wold_result wold_vehicle_create(wold_fleet *fleet, const wold_vehicle_desc *desc,
                                         wold_vehicle *vehicle);
WOLD_API wold_result wold_vehicle_destroy(wold_fleet *fleet, wold_vehicle vehicle);

/* Stands it on the ground at x and z, at rest, turned about +Y from facing north. */
WOLD_API wold_result wold_vehicle_place(wold_fleet *fleet, wold_vehicle vehicle,
                                        const double position_m[2], float rotation_deg);

typedef struct wold_controls_desc {
    size_t struct_size;
    float throttle;         /* -1..1; below 0 it is in reverse */
    float steering;         /* -1..1; above 0 is to the right. The wheels take a moment to follow */
    float brake;            /* 0..1 */
    bool differential_lock; /* all driven wheels turn alike */
    uint8_t reserved[3];
} wold_controls_desc;

static inline wold_controls_desc wold_controls_defaults(void)
{
    wold_controls_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    return desc;
}

/* They hold until the next call. This ends a route. */
WOLD_API wold_result wold_vehicle_control(wold_fleet *fleet, wold_vehicle vehicle,
                                          const wold_controls_desc *desc);

#define WOLD_MAX_ROUTE_POINTS 1000000

typedef struct wold_route_desc {
    size_t struct_size;
    const double *points_m; /* x and z of each */
    uint32_t point_count;   /* at least 1 */
    float speed_m_per_s;    /* above 0. It slows for corners */
    bool closed;            /* it goes round for ever. Else it stops at the last point */
    bool differential_lock; /* always. Else only while wheels spin */
    uint8_t reserved[6];
} wold_route_desc;

static inline wold_route_desc wold_route_defaults(void)
{
    wold_route_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.speed_m_per_s = 4;
    return desc;
}

/* Gives the controls to a driver, who goes forwards from where the vehicle is along straight lines
 * through the points, and avoids nothing. */
WOLD_API wold_result wold_vehicle_follow(wold_fleet *fleet, wold_vehicle vehicle,
                                         const wold_route_desc *desc);

#define WOLD_FLEET_STEP_S (1.0 / 120)

/* The ids of vehicles' contacts begin here. The host's own must be less. */
#define WOLD_FIRST_VEHICLE_CONTACT_ID 0x80000000U

/* Advances all by WOLD_FLEET_STEP_S, with one call of wold_soil_step. `contacts` are the host's
 * own, to be pressed in by that call too; there may be none. */
WOLD_API wold_result wold_fleet_step(wold_fleet *fleet, const wold_contact_desc *contacts,
                                     uint32_t count);

/* How many contacts the last step had: the host's own first, then the vehicles'. The arrays last
 * until the next step. Either pointer may be null. */
WOLD_API uint32_t wold_fleet_get_contacts(const wold_fleet *fleet,
                                          const wold_contact_desc **contacts,
                                          const wold_reaction **reactions);

/* It will never grow. */
typedef struct wold_wheel_state {
    wold_transform transform; /* of its hub, steered and rolled about its X */
    uint32_t contact;         /* its index in wold_fleet_get_contacts, after a step */
    float load_n;             /* that the ground carries, upwards */
    float spin_rad_per_s;     /* as in wold_contact_desc */
    float slip;               /* as in wold_reaction */
    float sinkage_m;
    float travel_m;     /* up from rest */
    float steering_deg; /* above 0 is to the right */
    uint32_t reserved;
} wold_wheel_state;

typedef struct wold_vehicle_state {
    size_t struct_size;
    wold_transform transform;
    wold_wheel_state wheels[WOLD_MAX_WHEELS];
    double distance_m; /* that it has gone */
    uint32_t wheel_count;
    float velocity_m_per_s[3];
    float speed_m_per_s;             /* forwards; below 0 it is going backwards */
    float throttle, steering, brake; /* the host's or the driver's */
    int32_t gear;                    /* from 1; -1 is reverse */
    float engine_rpm;
    float slip;          /* the mean of its driven wheels' */
    float belly_load_n;  /* that its axles and its hull carry, upwards */
    float water_depth_m; /* that it stands in */
    uint32_t next_point; /* of its route; `point_count` once it has arrived */
    bool differential_lock;
    bool stuck; /* it has been driven for 2 s, and has not gone 30 cm */
    uint8_t reserved[6];
    wold_transform hull; /* of a cube 1 m across, as wold_scene_set_pushers takes it */
} wold_vehicle_state;

static inline wold_vehicle_state wold_vehicle_state_defaults(void)
{
    wold_vehicle_state state;
    memset(&state, 0, sizeof state);
    state.struct_size = sizeof state;
    return state;
}

WOLD_API wold_result wold_vehicle_get_state(const wold_fleet *fleet, wold_vehicle vehicle,
                                            wold_vehicle_state *state);

#ifdef __cplusplus
}
#endif

#endif
