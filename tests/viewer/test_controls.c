/* From events to intents and actions, with SDL's virtual joystick for the gamepad. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <math.h>

#include "os.h"
#include "viewer/controls.h"

static controls c;
static bool is_typing, is_driving;

static bool covers_right_half(const float pointer_px[2])
{
    return pointer_px[0] >= 400;
}

static void send(SDL_Event event)
{
    controls_handle(&c, &event,
                    &(controls_context){2, 600, covers_right_half, is_typing, is_driving});
}

static SDL_Event key(SDL_Scancode scancode, bool is_down)
{
    return (SDL_Event){
        .key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = scancode}};
}

static void drag(int from_x, int to_x)
{
    send((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = from_x}});
    send((SDL_Event){
        .button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = from_x}});
    send((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = to_x}});
    send((SDL_Event){.button = {.type = SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT, .x = to_x}});
}

static int reset(void **state)
{
    (void)state;
    c = (controls){0};
    is_typing = is_driving = false;
    return 0;
}

static void a_stroke_within_one_frame_counts_once(void **state)
{
    (void)state;
    const SDL_Scancode struck[] = {SDL_SCANCODE_W, SDL_SCANCODE_3, SDL_SCANCODE_F12};
    for (int i = 0; i < 6; i++)
        send(key(struck[i / 2], i % 2 == 0));
    send(key(SDL_SCANCODE_D, true));
    intent wish = controls_take_intent(&c, 1);
    assert_float_equal(wish.move[0], sqrtf(0.5F), 1e-6);
    assert_float_equal(wish.move[2], sqrtf(0.5F), 1e-6);
    wish = controls_take_intent(&c, 1);
    assert_true(wish.move[0] == 1 && wish.move[2] == 0);
    assert_int_equal(controls_take_action(&c), ACTION_FIRST_CAMERA + 2);
    assert_int_equal(controls_take_action(&c), ACTION_SCREENSHOT);
    assert_int_equal(controls_take_action(&c), ACTION_NONE);
}

static void typing_in_a_panel_neither_moves_nor_quits(void **state)
{
    (void)state;
    const SDL_Event letter = key(SDL_SCANCODE_W, true);
    assert_false(controls_await_panels(&c, &letter));
    drag(250, 250);
    assert_true(controls_await_panels(&c, &letter));
    is_typing = true;
    send(letter);
    send(key(SDL_SCANCODE_ESCAPE, true));
    assert_true(controls_take_intent(&c, 1).move[2] == 0);
    assert_int_equal(controls_take_action(&c), ACTION_NONE);
}

static void a_drag_belongs_to_where_it_began(void **state)
{
    (void)state;
    drag(250, 100);
    assert_true(controls_take_intent(&c, 1).turn_deg[0] == 0);
    const float places_px[] = {500, 200, 200};
    for (int pass = 0; pass < 3; pass++) {
        const ui_input input = controls_take_panel_input(&c, 2);
        assert_true(input.pointer_px[0] == places_px[pass]);
        assert_int_equal(input.buttons[0], pass < 2);
    }
    drag(100, 250);
    assert_float_equal(controls_take_intent(&c, 1).turn_deg[0], 60, 1e-4);
}

static void a_flood_of_clicks_leaves_no_button_down(void **state)
{
    (void)state;
    for (int i = 0; i < MAX_QUEUED_EVENTS; i++)
        drag(250, 260);
    while (c.panel_event_count > 0)
        controls_take_panel_input(&c, 2);
    assert_false(c.panel_input.buttons[0]);
}

static void steering_takes_nothing_from_the_pedal(void **state)
{
    (void)state;
    send(key(SDL_SCANCODE_W, true));
    send(key(SDL_SCANCODE_A, true));
    send(key(SDL_SCANCODE_SPACE, true));
    send(key(SDL_SCANCODE_SPACE, false));
    intent wish = controls_take_intent(&c, 1);
    assert_true(wish.pedal == 1 && wish.steering == -1 && wish.pulls_handbrake);
    c.axes[SDL_CONTROLLER_AXIS_TRIGGERRIGHT] = 1;
    c.axes[SDL_CONTROLLER_AXIS_LEFTX] = -1;
    wish = controls_take_intent(&c, 1);
    assert_true(wish.pedal == 1 && wish.steering == -1 && !wish.pulls_handbrake);

    c = (controls){
        .axes = {[SDL_CONTROLLER_AXIS_TRIGGERLEFT] = 0.6F, [SDL_CONTROLLER_AXIS_LEFTY] = -1}};
    assert_float_equal(controls_take_intent(&c, 1).pedal, -0.5, 1e-6);
}

static void some_of_a_gamepads_buttons_mean_more_in_a_vehicle(void **state)
{
    (void)state;
    const struct {
        uint8_t button;
        action outside, inside;
    } cases[] = {{SDL_CONTROLLER_BUTTON_X, ACTION_RIDE, ACTION_DIFFERENTIAL_LOCK},
                 {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, ACTION_PREVIOUS_CAMERA, ACTION_RESET_VEHICLE},
                 {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, ACTION_NEXT_CAMERA, ACTION_HEADLAMPS},
                 {SDL_CONTROLLER_BUTTON_RIGHTSTICK, ACTION_DRIVE, ACTION_DRIVE}};
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        is_driving = i % 2;
        send((SDL_Event){
            .cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = cases[i / 2].button}});
        assert_int_equal(controls_take_action(&c),
                         is_driving ? cases[i / 2].inside : cases[i / 2].outside);
    }
}

static void pump(void)
{
    for (SDL_Event event; sdl.PollEvent(&event);)
        send(event);
}

#define SDL_CALL(name) ((__typeof__(&SDL_##name))os_find_function(library, "SDL_" #name))

static void a_gamepad_is_plugged_in_used_and_pulled_out(void **state)
{
    (void)state;
    void *library = sdl_load();
    if (!library)
        skip();
    sdl.SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_int_equal(sdl.Init(SDL_INIT_GAMECONTROLLER), 0);
    for (int plugging = 0; plugging < 2; plugging++) {
        const int index =
            SDL_CALL(JoystickAttachVirtual)(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                            SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
        pump();
        /* It is found only if the controls have opened it. */
        SDL_Joystick *pad =
            SDL_CALL(JoystickFromInstanceID)(SDL_CALL(JoystickGetDeviceInstanceID)(index));
        assert_non_null(pad);
        SDL_CALL(JoystickSetVirtualAxis)(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, INT16_MIN);
        SDL_CALL(JoystickSetVirtualAxis)(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MIN);
        SDL_CALL(JoystickSetVirtualAxis)(pad, SDL_CONTROLLER_AXIS_LEFTX, 4000);
        pump();
        assert_true(controls_take_intent(&c, 1).move[0] == 0);

        SDL_CALL(JoystickSetVirtualAxis)(pad, SDL_CONTROLLER_AXIS_LEFTX, 0);
        SDL_CALL(JoystickSetVirtualAxis)(pad, SDL_CONTROLLER_AXIS_LEFTY, -19660);
        SDL_CALL(JoystickSetVirtualAxis)(pad, SDL_CONTROLLER_AXIS_RIGHTX, INT16_MAX);
        SDL_CALL(JoystickSetVirtualButton)(pad, SDL_CONTROLLER_BUTTON_A, 1);
        SDL_CALL(JoystickSetVirtualButton)(pad, SDL_CONTROLLER_BUTTON_X, 1);
        pump();
        intent wish = controls_take_intent(&c, 0.5F);
        assert_float_equal(wish.move[2], 0.5, 1e-3);
        assert_float_equal(wish.turn_deg[0], 60, 0.1);
        assert_true(wish.hurries && wish.move[1] == 0);
        assert_int_equal(controls_take_action(&c), ACTION_RIDE);

        SDL_CALL(JoystickDetachVirtual)(index);
        pump();
        wish = controls_take_intent(&c, 1);
        assert_true(wish.move[1] == 0 && wish.move[2] == 0 && wish.turn_deg[0] == 0 &&
                    !wish.hurries);
    }
    sdl.Quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_stroke_within_one_frame_counts_once, reset),
        cmocka_unit_test_setup(typing_in_a_panel_neither_moves_nor_quits, reset),
        cmocka_unit_test_setup(a_drag_belongs_to_where_it_began, reset),
        cmocka_unit_test_setup(a_flood_of_clicks_leaves_no_button_down, reset),
        cmocka_unit_test_setup(steering_takes_nothing_from_the_pedal, reset),
        cmocka_unit_test_setup(some_of_a_gamepads_buttons_mean_more_in_a_vehicle, reset),
        cmocka_unit_test_setup(a_gamepad_is_plugged_in_used_and_pulled_out, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
