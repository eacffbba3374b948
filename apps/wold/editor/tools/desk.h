/* What the tools, the panels and the window share. It knows nothing of SDL or of Dear ImGui. */
#ifndef WOLD_EDITOR_DESK_H
#define WOLD_EDITOR_DESK_H

#include "editor/edits/brush.h"
#include "editor/edits/things.h"
#include "sketch.h"

typedef enum tool_kind {
    TOOL_SELECT, /* with the gizmo */
    TOOL_PLACE,
    TOOL_BRUSH,
    TOOL_ROAD,
    TOOL_KIND_COUNT
} tool_kind;

typedef enum gizmo_mode {
    GIZMO_MOVE,
    GIZMO_ROTATE,
    GIZMO_SCALE
} gizmo_mode;

typedef struct snapping {
    bool to_grid, to_ground;
    double grid_m, angle_deg, scale_step;
} snapping;

/* What only the window can do. */
typedef enum desk_request {
    REQUEST_NONE,
    REQUEST_SAVE,
    REQUEST_SAVE_AS,
    REQUEST_FRAME_SELECTION,
    REQUEST_LOOK_THROUGH, /* `wanted_view` */
    REQUEST_WALK,
    REQUEST_DRIVE,
    REQUEST_HELP
} desk_request;

#define DESK_PATH_BYTES 4096

/* Where the markers are, so that the JSON is not read again each frame. Both accept null. */
typedef struct marker_cache marker_cache;
marker_cache *marker_cache_create(void);
void marker_cache_destroy(marker_cache *cache);

typedef struct desk {
    document *doc;
    const json_t *schema;
    sight sight;
    float pointer_px[2];
    bool is_pointing; /* at the picture, and not at a panel */

    thing *selection; /* the last is the one that the inspector shows */
    size_t selection_count;
    marker_cache *marker_cache; /* may be null */

    tool_kind tool;
    void *tool_state; /* zeroed when the tool is taken up */
    gizmo_mode gizmo;
    bool gizmo_is_local;
    snapping snap;
    brush brush;
    double road_width_m;
    const thing_template *placed_template; /* or else: */
    char placed_model[DESK_PATH_BYTES];

    double clock_s;
    bool is_playing;     /* the clock runs */
    bool follows_camera; /* the view is the file's camera, on its path */

    desk_request request;
    wold_camera_desc wanted_view;
    char message[DOCUMENT_PROBLEM_BYTES]; /* for the window to show and clear */
    bool message_is_problem;
} desk;

typedef enum pointer_change {
    POINTER_MOVED,
    POINTER_PRESSED, /* the left button */
    POINTER_RELEASED,
    POINTER_RESTED /* once a frame, while it is held and has not moved */
} pointer_change;

typedef struct pointer_event {
    pointer_change change;
    float at_px[2];
    bool shift, control;
    double elapsed_s; /* of a rest */
} pointer_event;

typedef enum tool_key {
    TOOL_KEY_CONFIRM,
    TOOL_KEY_CANCEL,
    TOOL_KEY_DELETE
} tool_key;

/* A drag is one edit, which the tool begins and ends. It need not check it: the window does, once a
 * frame. */
typedef struct tool {
    size_t state_bytes;
    const char *(*hint)(const desk *d); /* a line on what the mouse does now */
    void (*point)(desk *d, const pointer_event *event);
    bool (*press)(desk *d, tool_key key); /* false if it has no use for the key now */
    void (*draw)(const desk *d, const sketch *onto);
    void (*put_down)(desk *d); /* cancels a drag, and frees what its state holds */
    bool (*undo)(desk *d);     /* takes back what is not yet in the document, if any; may be null */
} tool;

extern const tool select_tool, place_tool, brush_tool, road_tool;

/* False without memory. It does not own `doc` or `schema`. */
bool desk_start(desk *d, document *doc, const json_t *schema);
void desk_free(desk *d);

const tool *desk_tool(const desk *d);
void desk_take_tool(desk *d, tool_kind kind);

/* Shows the document's problem unless `went_well`, which it returns. */
bool desk_report(desk *d, bool went_well);
void desk_say(desk *d, const char *format, ...) PRINTF_LIKE(2, 3);

bool desk_is_selected(const desk *d, thing which);
void desk_select_none(desk *d);
void desk_select_only(desk *d, thing which);
void desk_toggle(desk *d, thing which);
void desk_select_all(desk *d);

/* Each of these is what its key or its button does. */
void desk_undo(desk *d);
void desk_redo(desk *d);
void desk_duplicate(desk *d);
void desk_delete(desk *d);
void desk_drop_to_ground(desk *d);
void desk_key_camera(desk *d);

/* Places a file where the pointer is, or else in the middle of the picture, and selects it. */
void desk_drop_file(desk *d, const char *path);

/* A ball around the selection; false if nothing in it has a place. */
bool desk_selection_bounds(const desk *d, double center_m[3], double *radius_m);

/* The point of the terrain that the picture shows at a pixel. */
bool desk_ground_at(const desk *d, const float at_px[2], double point_m[3]);

/* Marks what has no shape of its own, and outlines the selection. */
void desk_draw_markers(const desk *d, const sketch *onto);

/* The chosen camera's keys, and the way between them. */
void desk_draw_camera_path(const desk *d, const sketch *onto);

#endif
