"""The keys of the physical sky reach the renderer, and the scene's clock moves them."""
import json

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from harness import (FROM_ABOVE, LAMBERT, NO_DRIVER, SKY_SAMPLE, CommandTest, staged_tile_model,
                     tile_model)

# The worked example of Reda and Andreas, "Solar Position Algorithm for Solar Radiation
# Applications", and the sun's azimuth and unrefracted elevation in it.
GOLDEN = {"latitude": 39.742476, "longitude": -105.1786, "altitude": 1830.14,
          "time": "2003-10-17T12:30:30-07:00"}
GOLDEN_SUN = (194.340, 39.872)

BALL = {"camera": {**FROM_ABOVE, "height": 2}, "materials": {"chalk": LAMBERT},
        "objects": [{"shape": "sphere", "material": "chalk"}]}
VACUUM = {"rayleigh_scattering_per_km": 0, "ozone_absorption_per_km": 0, "haze": 0,
          "ground_albedo": 0}
LOOKING_UP = {"position": [0, 2, 0], "look_at": [0, 3, 0], "up": [0, 0, -1], "fov_y": 90}
LOW_SUN = {"sun": {"elevation": 20}}


def sets(*overrides):
    return [word for text in overrides for word in ("--set", text)]


def angles(body):
    return body["azimuth"], body["elevation"]


class Sun(CommandTest):
    def light_on_ball(self, *arguments, **keys):
        """The azimuth, elevation and lux of the light that best explains a ball's bright side."""
        radiance, normal = self.render(self.scene(**BALL, **keys), *arguments,
                                       kinds=("radiance", "normal"))
        red = radiance[..., 0]  # which the sky adds least to
        lit = normal.any(axis=2) & (red > 0.3 * red.max())
        terms = np.column_stack([normal[lit], np.ones(lit.sum())])
        east, up, south, _ = np.linalg.lstsq(terms, red[lit] * np.pi / 0.5, rcond=None)[0]
        level = np.hypot(east, south)
        return (np.degrees(np.arctan2(east, -south)) % 360, np.degrees(np.arctan2(up, level)),
                np.hypot(up, level))

    def test_it_stands_where_the_site_and_time_put_it(self):
        *direction, _ = self.light_on_ball(site=GOLDEN, environment=VACUUM)
        assert_allclose(direction, GOLDEN_SUN, atol=0.1)

    def test_it_is_the_default_and_still_the_main_light_through_air(self):
        azimuth, _, lux = self.light_on_ball(site=GOLDEN, lights=[{"type": "point"}])
        self.assertAlmostEqual(azimuth, GOLDEN_SUN[0], delta=0.5)
        self.assertTrue(90000 < lux < 135000, lux)

    def test_the_clock_advances_the_sites_time(self):
        earlier = {**GOLDEN, "time": "2003-10-17 14:30:30Z"}
        *direction, _ = self.light_on_ball("--time", 5 * 3600, site=earlier, environment=VACUUM)
        assert_allclose(direction, GOLDEN_SUN, atol=0.1)

    def test_a_fixed_sun_ignores_the_clock(self):
        environment = {**VACUUM, "sun": {"azimuth": 70, "elevation": 30}}
        *direction, lux = self.light_on_ball("--time", 40000, environment=environment)
        assert_allclose(direction, (70, 30), atol=0.1)
        assert_allclose(lux, 128000, rtol=0.01)

    def test_north_and_rotation_turn_it_about_y(self):
        environment = {**VACUUM, "sun": {"azimuth": 70}, "rotation": 10, "sun_lux": 500}
        azimuth, _, lux = self.light_on_ball(site={"north": 30}, environment=environment)
        self.assertAlmostEqual(azimuth, 30, delta=0.1)
        assert_allclose(lux, 500, rtol=0.01)


class Air(CommandTest):
    def test_haze_dims_the_suns_disc_by_beers_law(self):
        scene = self.scene(environment={"sun": {"elevation": 90}},
                           camera={**LOOKING_UP, "fov_y": 0.1})
        clean, murky = (self.render(scene, *sets(f"environment.haze={haze}"), size="8x8")[4, 4]
                        for haze in (0, 100))
        assert_allclose(murky / clean, np.exp(-100 * 0.00444 * 1.2), rtol=0.02)

    def test_an_empty_scene_shows_the_horizon_and_is_metered(self):
        scene = self.scene()
        red, _, blue = np.moveaxis(self.render(scene), 2, 0)
        self.assertTrue((blue[:24] > 1.5 * red[:24]).all() and (blue[33:] < red[33:]).all())
        for elevation in (60, 0):
            self.render(scene, *sets(f"environment.sun.elevation={elevation}"))
            self.assertTrue(50 < np.asarray(Image.open(self.folder / "out.png")).mean() < 190)

    def test_night_stays_dim_unless_it_is_switched_off(self):
        scene = self.scene(environment={"sun": {"elevation": -60}})

        def brightness(*overrides):
            self.render(scene, *sets(*overrides))
            return np.asarray(Image.open(self.folder / "out.png")).mean()
        self.assertLess(2 * brightness(), brightness("exposure.night=0"))

    def test_each_key_of_the_sample_changes_the_light(self):
        sample = json.loads(SKY_SAMPLE.read_text(encoding="utf-8"))
        self.assertEqual(self.wold("info", SKY_SAMPLE).stderr, "")
        at_night = sets("site.time=2026-06-15T00:00-04:00")

        def light(*arguments):
            # Without the ball or validation, each of these many runs has less to compile.
            self.wold("render", SKY_SAMPLE, "--time", 60, "--size", "32x18", "--samples", 1,
                      "--save", "radiance=a.npy", *sets("objects=[]"), *arguments,
                      env={"WOLD_VALIDATE": "0"})
            return (self.folder / "a.npy").read_bytes()
        day, night = light(), light(*at_night)
        self.assertTrue(light() == day)
        for group in ("site", "environment", "clouds"):
            for key in sample[group].keys() - {"type"}:
                with self.subTest(key):
                    is_dim = key in ("night_lux", "stars")
                    changed = light(*sets(f"{group}.{key}=null"), *(at_night if is_dim else []))
                    self.assertFalse(changed == (night if is_dim else day))


class Clouds(CommandTest):
    def overhead(self, *arguments, **keys):
        return self.render(self.scene(**{"camera": LOOKING_UP, "environment": LOW_SUN, **keys}),
                           *arguments)

    def test_there_are_none_until_they_are_asked_for(self):
        clear = self.overhead()
        assert_array_equal(self.overhead(clouds={"cover": 0}), clear)
        for clouds, cover in (({}, 0.4), ({"cover": 0.15}, 0.15), (0.8, 0.8)):
            cloudy = self.overhead(*sets("clouds.size=300"), clouds=clouds)
            self.assertAlmostEqual((cloudy[..., 0] > 1.5 * clear[..., 0]).mean(), cover, delta=0.12)

    def test_either_place_will_do_and_an_override_wins(self):
        expected = self.overhead(clouds=0.6)
        for override in ("clouds.cover=0.6", "environment.clouds.cover=0.6"):
            for keys in ({"clouds": 0.1}, {"environment": {**LOW_SUN, "clouds": 0.1}}):
                assert_array_equal(self.overhead(*sets(override), **keys), expected)

    def test_they_drift_with_the_wind(self):
        keys = {"clouds": {"wind": [10, -5]}}
        followed = {**LOOKING_UP, "position": [600, 2, -300], "look_at": [600, 3, -300]}
        before = self.overhead(**keys)
        self.assertGreater(np.abs(self.overhead("--time", 60, **keys) / before - 1).mean(), 0.2)
        self.assertLess(
            np.abs(self.overhead("--time", 60, camera=followed, **keys) / before - 1).mean(), 0.02)

    def test_bench_runs_the_clock_at_sixty_frames_a_second(self):
        scene = self.scene(camera=LOOKING_UP, environment=LOW_SUN, exposure=13,
                           post={"dither": False}, clouds={"wind": [6000, 0]},
                           quality={"antialiasing": "none"})  # TAA would blend in earlier frames

        def last_frame(frames, time_s):
            done = self.wold("bench", scene, "--size", "48x48", "--frames", frames, "--time",
                             time_s, "-o", "last.png", "--json", "-")
            self.assertIn("sky.view", [row["name"] for row in json.loads(done.stdout)["passes"]])
            return np.asarray(Image.open(self.folder / "last.png"), dtype=float)
        after_16 = last_frame(17, 0)  # by when the camera has swayed back
        self.assertLess(np.abs(after_16 - last_frame(1, 16 / 60)).mean(), 3)
        self.assertGreater(np.abs(after_16 - last_frame(1, 15 / 60)).mean(), 4)


class Info(CommandTest):
    def test_it_says_where_the_sun_and_moon_are(self):
        scene = self.scene(site={**GOLDEN, "time": "2003-10-17T12:29:30-07:00"})
        info = self.info(scene, "--time", 60)
        assert_allclose(angles(info["sun"]), GOLDEN_SUN, atol=0.01)
        moon = json.loads(self.wold("ephemeris", "--json", *[
            f"--{key}={value}" for key, value in GOLDEN.items()]).stdout)["moon"]
        self.assertEqual(info["moon"], {key: moon[key] for key in
                                        ("azimuth", "elevation", "illuminated_fraction")})
        self.assertRegex(self.wold("info", scene, "--time", 60, env=NO_DRIVER).stdout,
                         r"sun +azimuth 194.34, elevation 39.87\nmoon +azimuth .*% lit\n")

    def test_a_fixed_sun_has_no_moon(self):
        info = self.info(self.scene(environment={"sun": {"azimuth": -90, "elevation": 5}}))
        self.assertEqual((angles(info["sun"]), "moon" in info), ((270, 5), False))

    def test_a_place_without_a_time_is_in_the_afternoon(self):
        for longitude in (-120, 0, 140, 300):
            sun = self.info(self.scene(site={"longitude": longitude}))["sun"]
            assert_allclose(angles(sun), angles(self.info(self.scene())["sun"]), atol=0.1)

    def test_a_bare_model_has_a_sky_only_when_a_key_asks_for_one(self):
        for model in tile_model(), staged_tile_model():
            name = self.write("tile.gltf", model)
            for override in ("version=1", "environment.rotation=30", "environment.scale=2"):
                self.assertNotIn("sun", self.info(name, *sets(override)), override)
            for override in ("site.latitude=10", "clouds={}", "environment=atmosphere",
                             "environment.haze=1", "environment.sun.elevation=5",
                             "environment.clouds=0.5"):
                self.assertIn("sun", self.info(name, *sets(override)), override)

    def test_a_clock_that_cannot_be_used_is_refused(self):
        scene = self.scene(site={"time": "2999-01-01T00:00Z"})
        for command in ("render", "bench", "info"):
            self.refused([command, scene, "--time", 1e9], "--time", "site.time", "3000")
        self.refused(["render", scene, "--time", "2026-06-21T19:45Z"], "--set site.time=")
