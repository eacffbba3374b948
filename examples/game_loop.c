/* A fountain of glowing balls in a window. Each frame creates a ball with its own material and
 * light, and destroys the oldest. `game_loop FRAMES` stops by itself. */
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_vulkan.h>
#include <stdio.h>
#include <wold/display.h>
#include <wold/wold.h>

#define BALLS 40

typedef struct ball {
    wold_instance instance;
    wold_light light;
    wold_light_desc lamp; /* which also holds its place */
    double velocity_m_per_s[3];
} ball;

typedef struct game {
    SDL_Window *window;
    wold_renderer *renderer;
    wold_display *display;
    wold_scene *scene;
    wold_view *view;
    wold_mesh sphere;
    ball balls[BALLS];
} game;

/* Each call returns WOLD_OK, which is 0, or has printed why it failed. */
static bool set_up(game *g)
{
    wold_instance_desc floor = wold_instance_defaults();
    wold_material_desc grey = wold_material_defaults();
    grey.base_color[0] = grey.base_color[1] = grey.base_color[2] = 0.3F;
    wold_camera_desc camera = wold_camera_defaults();
    camera.position_m[1] = 3;
    camera.position_m[2] = 7;
    camera.look_at_m[1] = 1;
    wold_environment_desc dusk = wold_environment_defaults();
    memcpy(dusk.luminance_nits, (float[]){0.1F, 0.12F, 0.16F}, sizeof dusk.luminance_nits);
    return !(
        wold_scene_create(g->renderer, &g->scene) || wold_scene_set_environment(g->scene, &dusk) ||
        wold_mesh_create_sphere(g->renderer, 0.12F, &g->sphere) ||
        wold_mesh_create_plane(g->renderer, (float[]){40, 40}, &floor.mesh) ||
        wold_material_create(g->renderer, &grey, &floor.material) ||
        wold_instance_create(g->scene, &floor, NULL) ||
        wold_view_create(g->scene, 640, 360, &g->view) || wold_view_set_camera(g->view, &camera) ||
        wold_view_prepare(g->view)); /* so that the first ball causes no hitch */
}

static bool replace(game *g, ball *b, uint32_t number)
{
    if (b->instance.generation &&
        (wold_instance_destroy(g->scene, b->instance) || wold_light_destroy(g->scene, b->light)))
        return false;
    const double turn = 2.4 * number;
    *b = (ball){.lamp = wold_light_defaults(WOLD_LIGHT_POINT),
                .velocity_m_per_s = {2 * SDL_cos(turn), 6, 2 * SDL_sin(turn)}};
    b->lamp.range_m = 3;
    b->lamp.candela = 0.3F;
    wold_material_desc glow = wold_material_defaults();
    for (uint32_t i = 0; i < 3; i++) {
        glow.base_color[i] = 0;
        b->lamp.color[i] = i == number % 3 ? 1 : 0.03F;
        glow.emissive_nits[i] = b->lamp.color[i];
    }
    wold_instance_desc desc = wold_instance_defaults();
    desc.mesh = g->sphere;
    /* The instance keeps its material for as long as it needs it. */
    return !(wold_material_create(g->renderer, &glow, &desc.material) ||
             wold_instance_create(g->scene, &desc, &b->instance) ||
             wold_material_destroy(g->renderer, desc.material) ||
             wold_light_create(g->scene, &b->lamp, &b->light));
}

static bool move(const game *g, ball *b, double step_s)
{
    b->velocity_m_per_s[1] -= 9.81 * step_s;
    for (int i = 0; i < 3; i++)
        b->lamp.position_m[i] += b->velocity_m_per_s[i] * step_s;
    const wold_transform place = wold_transform_make(b->lamp.position_m, NULL, NULL);
    return !(wold_instance_move(g->scene, b->instance, &place) ||
             wold_light_set(g->scene, b->light, &b->lamp));
}

static bool fit_window(const game *g)
{
    int width, height;
    SDL_Vulkan_GetDrawableSize(g->window, &width, &height);
    wold_display_desc desc = wold_display_defaults();
    desc.width = (uint32_t)width;
    desc.height = (uint32_t)height;
    return !(wold_display_update(g->display, &desc) ||
             (width > 0 && height > 0 && wold_view_resize(g->view, desc.width, desc.height)));
}

static bool play(game *g, uint32_t frames)
{
    bool well = fit_window(g);
    for (uint32_t frame = 0; well && frame < frames; frame++) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT)
                return true;
            if (event.type == SDL_WINDOWEVENT)
                well = well && fit_window(g);
        }
        well = well && replace(g, &g->balls[frame % BALLS], frame);
        for (uint32_t i = 0; i < BALLS && i <= frame; i++)
            well = well && move(g, &g->balls[i], 1.2 / BALLS);
        well = well && wold_display_show(g->display, g->view, NULL, NULL) == WOLD_OK;
        if (wold_display_get_info(g->display)->width == 0)
            SDL_WaitEvent(NULL); /* it is minimised */
    }
    return well;
}

int main(int argc, char **argv)
{
    static game g;
    const char *extensions[8];
    wold_renderer_desc desc = wold_renderer_defaults();
    desc.surface_extensions = extensions;
    desc.surface_extension_count = 8;
    g.window = SDL_CreateWindow("Fountain", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 640,
                                360, SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE);
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    if (!g.window ||
        !SDL_Vulkan_GetInstanceExtensions(g.window, &desc.surface_extension_count, extensions) ||
        wold_renderer_create(&desc, &g.renderer) ||
        !SDL_Vulkan_CreateSurface(g.window, wold_renderer_vulkan(g.renderer)->instance, &surface)) {
        (void)fprintf(stderr, "there is no window: %s\n", SDL_GetError());
        return 1;
    }
    const wold_display_desc display = wold_display_defaults();
    const bool done = wold_display_create(g.renderer, surface, &display, &g.display) == WOLD_OK &&
                      set_up(&g) && play(&g, argc > 1 ? (uint32_t)SDL_atoi(argv[1]) : UINT32_MAX);
    wold_display_destroy(g.display);
    vkDestroySurfaceKHR(wold_renderer_vulkan(g.renderer)->instance, surface, NULL);
    wold_renderer_destroy(g.renderer);
    SDL_Quit();
    return done ? 0 : 1;
}
