"""Runs the recipes of docs/ground-truth.md on one film, and holds the results to its inputs."""
import json
import sys
from types import SimpleNamespace

import numpy as np

from harness import CommandTest, lift_model
from recipes import place, project, unproject, warp

WIDTH, HEIGHT = 320, 200
START_S, FPS, FRAMES = 1, 10, (4, 5)
VERTICES, CELL_M, RELIEF_M = 769, 8, 300
TRUTH_CELL_PX = 2  # a sixth of quality.terrain_cell
LEVEL_M, POND_M = 150, 149
TERRAIN = 2 ** 32 - 1
WHEEL_Z_M = -7
FASTEST_M_PER_S = 6  # of any point of an object
SITE = {"latitude": 44.27, "longitude": -71.3, "north": 40, "time_rate": 1800,
        "time": "2026-06-21T14:00:00-04:00"}
LENSES = {"low": {"fx": 200, "fy": 170, "cx": 141.25, "cy": 83.5},
          "high": {"fx": 300, "fy": 280, "cx": 190, "cy": 120.75}}
# Each goes from its first place to its second in 4 s.
WAYS = {"low": ([-6, 156, 9], [6, 158, 5]), "high": ([-840, 1100, 1300], [1560, 1000, 1000]),
        "crate": ([-9, 151, -13], [7, 151.5, -11])}


def make_levels():
    """Hills with bumps as small as a cell, around a level yard that has a hollow."""
    random = np.random.default_rng(12)
    frequency = np.hypot(*np.meshgrid(*[np.fft.fftfreq(VERTICES)] * 2))
    noise = np.fft.fft2(random.normal(size=frequency.shape))
    hills = np.fft.ifft2(noise / np.maximum(frequency, 0.006) ** 2.2).real
    hills = (hills - hills.min()) / np.ptp(hills) * RELIEF_M
    z, x = (np.indices(hills.shape) - VERTICES // 2) * CELL_M
    share = np.clip((np.hypot(x, z) - 24) / 250, 0, 1)
    heights = LEVEL_M + (hills - LEVEL_M) * share - 2 * ((x == -8) & (z == 0))
    return np.rint(heights / RELIEF_M * 65535).astype("<u2")


LEVELS = make_levels()


def ground_under(points):
    """Its y, and how steep it is. Each cell is split from its north-west corner."""
    u, v = (points[..., axis] / CELL_M + VERTICES // 2 for axis in (0, 2))
    column, row = (np.floor(at).astype(int).clip(0, VERTICES - 2) for at in (u, v))
    u, v = u - column, v - row
    nw, ne, sw, se = (LEVELS[row + down, column + east] / 65535 * RELIEF_M
                      for down in (0, 1) for east in (0, 1))
    east, south = np.where(u > v, ne - nw, se - sw), np.where(u > v, se - ne, sw - nw)
    return nw + u * east + v * south, np.hypot(east, south) / CELL_M


def along(name, time_s):
    start, end = np.array(WAYS[name], float)
    return start + (end - start) * time_s / 4


def path_of(name, **last):
    return [{"time": 0, "position": WAYS[name][0]}, {"time": 4, "position": WAYS[name][1], **last}]


SCENE = {
    "site": SITE,
    "quality": {"antialiasing": "none", "ambient_occlusion": False, "reflections": False},
    "cameras": {
        "low": {**LENSES["low"], "image_size": [WIDTH, HEIGHT], "path": path_of("low"),
                "look_at": [0, 151, -10]},
        "high": {**LENSES["high"], "image_size": [WIDTH, HEIGHT], "path": path_of("high"),
                 "look_at": [100, 150, -400]}},
    "camera": "low",
    "terrain": {
        "file": "land.r16", "cell_size": CELL_M, "height_range": [0, RELIEF_M],
        "layers": [{"kind": "grass"}],
        "clearings": [{"position": [2, -3], "size": [9, 9]}],
        "grass": {"density": 1.5, "near": 20, "far": 30},
        "soil": {"depth": 0, "patches": [{"preset": "mud", "depth": 0.3,
                                          "position": [-4, WHEEL_Z_M], "size": [8, 2]}]},
        "scatter": [{"name": "bushes", "class": "bush", "shape": "sphere", "radius": 0.9,
                     "density": 0.004, "area": [-150, -300, 150, -16]},
                    {"name": "towers", "shape": "box", "size": [70, 150, 70], "sway": 0,
                     "density": 0.00001, "area": [-900, -1500, 900, -500]}]},
    "water": [{"name": "pond", "position": [-8, POND_M, 0], "size": [14, 14]}],
    "wheels": [{"name": "wheel", "drawn": True, "load": 8000, "path": [
        {"time": 0, "position": [-7, 0, WHEEL_Z_M]}, {"time": 4, "position": [1, 0, WHEEL_Z_M]}]}],
    "objects": [
        {"name": "crate", "shape": "box", "size": [3, 2, 2],
         "path": path_of("crate", rotation=[0, 80, 0])},
        {"name": "lift", "model": "lift.gltf", "animation": "rise", "scale": [12, 1, 12],
         "position": [7, LEVEL_M, -14]},
        {"name": "ball", "shape": "sphere", "radius": 0.4, "position": [1, 152, -2]}]}


def report(text):
    print(text, file=sys.stderr)


def around(image):
    """Each pixel with its eight neighbours, H×W×3×3."""
    return np.lib.stride_tricks.sliding_window_view(np.pad(image, 1, "edge"), (3, 3))


def is_inside(ids):
    return (around(ids) == ids[..., None, None]).all(axis=(2, 3))


class GroundTruth(CommandTest):
    takes = {}

    def setUp(self):
        super().setUp()
        if not self.takes:
            self.takes.update(self.film())

    def film(self):
        kinds = ("depth", "id", "class", "motion", "radiance")
        self.write("land.r16", LEVELS.tobytes())
        self.write("lift.gltf", lift_model())
        self.wold("render", self.scene(**SCENE), "--size", f"{WIDTH}x{HEIGHT}", "--samples", 1,
                  "--time", START_S, "--fps", FPS, "--frames", "%d:%d" % FRAMES, "--camera", "all",
                  "-o", "{camera}_%d.png", "--save", "labels={camera}_%d.json",
                  *(f"--save={kind}={{camera}}_{kind}_%d.npy" for kind in kinds))
        takes = {}
        for camera in LENSES:
            for frame in FRAMES:
                labels = json.loads((self.folder / f"{camera}_{frame}.json").read_text())
                depth, ids, classes, motion, radiance = (
                    np.load(self.folder / f"{camera}_{kind}_{frame}.npy") for kind in kinds)
                takes[camera, frame] = SimpleNamespace(
                    labels=labels, depth=depth, ids=ids, classes=classes, motion=motion,
                    radiance=radiance, points=unproject(depth, labels),
                    named={thing["name"]: thing for thing in labels["objects"]})
        return takes

    def test_the_film_shows_every_kind_of_thing(self):
        take = self.takes["low", FRAMES[1]]
        self.assertLessEqual({"crate", "lift", "ball", "wheel", "pond", "terrain", "grass"},
                             set(take.named))
        self.assertLessEqual({take.labels["classes"][name] for name in (
            "sky", "object", "terrain", "grass", "bush", "water", "mud", "vehicle")},
            set(np.unique(take.classes)))

    def test_the_camera_is_the_one_that_was_given(self):
        for (name, frame), take in self.takes.items():
            labels, camera, lens = take.labels, take.labels["camera"], LENSES[name]
            self.assertEqual([labels[key] for key in ("frame", "fps", "width", "height")],
                             [frame, FPS, WIDTH, HEIGHT])
            self.assertAlmostEqual(labels["time"], START_S + frame / FPS, 12)
            self.assertEqual(camera["name"], name)
            np.testing.assert_allclose(
                camera["K"], [[lens["fx"], 0, lens["cx"]], [0, lens["fy"], lens["cy"]], [0, 0, 1]],
                rtol=1e-6)
            to_camera, to_world = np.array(camera["world_to_camera"]), camera["camera_to_world"]
            np.testing.assert_allclose(to_camera @ to_world, np.eye(4), atol=1e-9)
            np.testing.assert_allclose(camera["position"], along(name, labels["time"]), atol=1e-9)
            ahead = to_camera @ [*SCENE["cameras"][name]["look_at"], 1]
            np.testing.assert_allclose(ahead[:3] / np.linalg.norm(ahead[:3]), [0, 0, 1], atol=1e-6)
            self.assertLess(to_camera[1, 1], 0, "y is down")

    def test_depth_lands_on_the_terrain(self):
        """A level ends where the next one's cells are small enough, and morphs over its last
        quarter. So within three quarters of that, the finest is drawn as it is."""
        fine_m, coarse_px, uncurved_m = [], [], []
        for take in self.takes.values():
            camera = take.labels["camera"]
            is_by_mud = (abs(take.points[..., 2] - WHEEL_Z_M) < 2.5) & (
                abs(take.points[..., 0] + 4) < 6)
            is_ground = (take.ids == TERRAIN) & ~is_by_mud
            points, depth = take.points[is_ground], take.depth[is_ground]
            miss_m = abs(points[:, 1] - ground_under(points)[0])
            offset = points - camera["position"]
            finest_m = 0.75 * 2 * CELL_M * min(camera["fx"], camera["fy"]) / TRUTH_CELL_PX
            is_fine = np.linalg.norm(offset, axis=1) < finest_m
            fine_m.append(miss_m[is_fine])
            coarse_px.append((miss_m / (depth / max(camera["fx"], camera["fy"])))[~is_fine])
            flat = {"camera": {**camera, "curvature": 0}}
            uncurved = unproject(take.depth, flat)[is_ground][is_fine]
            uncurved_m.append(abs(uncurved[:, 1] - ground_under(uncurved)[0]))
        fine_m, coarse_px, uncurved_m = map(np.concatenate, (fine_m, coarse_px, uncurved_m))
        report(f"finest level: {fine_m.size} pixels, worst {fine_m.max() * 1000:.2f} mm, or "
               f"{uncurved_m.max() * 1000:.0f} mm without curvature; beyond: {coarse_px.size}, "
               f"worst {coarse_px.max():.2f} footprints")
        self.assertGreater(min(fine_m.size, coarse_px.size), 20000)
        self.assertLess(fine_m.max(), 0.01)
        self.assertLess(coarse_px.max(), 1)
        self.assertGreater(uncurved_m.max(), 0.1)

    def test_depth_lands_on_the_water_and_in_the_rut(self):
        take = self.takes["low", FRAMES[1]]
        np.testing.assert_allclose(take.points[take.ids == take.named["pond"]["id"]][:, 1], POND_M,
                                   atol=0.01)
        is_ground = take.ids == TERRAIN
        points = take.points[is_ground]
        is_sunk = points[:, 1] < ground_under(points)[0] - 0.02
        is_sunk &= take.depth[is_ground] < 100
        self.assertGreater(is_sunk.sum(), 10)
        self.assertLess(abs(points[is_sunk, 2] - WHEEL_Z_M).max(), 0.5)
        self.assertLess(points[is_sunk, 0].max(), take.named["wheel"]["pose"]["position"][0] + 0.5)
        self.assertEqual(set(take.classes[is_ground][is_sunk]), {take.labels["classes"]["mud"]})

    def test_projecting_undoes_unprojecting(self):
        take = self.takes["high", FRAMES[0]]
        is_drawn = take.ids != 0
        row, column = np.indices(is_drawn.shape)
        for found, wanted in zip(project(take.points, take.labels), (column, row, take.depth)):
            np.testing.assert_allclose(found[is_drawn], wanted[is_drawn], atol=1e-6)

    def test_motion_of_what_stands_still_is_the_cameras(self):
        for name in LENSES:
            before, now = (self.takes[name, frame] for frame in FRAMES)
            stands = np.isin(now.ids, [TERRAIN, now.named.get("ball", {"id": TERRAIN})["id"]])
            stands &= now.classes != now.labels["classes"]["mud"]
            row, column = np.indices(stands.shape)
            x, y, _ = project(now.points, before.labels)
            miss_px = np.hypot(column - now.motion[..., 0] - x, row - now.motion[..., 1] - y)
            report(f"{name}: motion is within {miss_px[stands].max():.4f} px of the cameras'")
            self.assertLess(miss_px[stands].max(), 0.05)

    def test_warping_ids_by_motion_gives_the_previous_ones(self):
        for name in LENSES:
            before, now = (self.takes[name, frame] for frame in FRAMES)
            warped, was_in_view = warp(before.ids, now.motion)
            # A point was hidden if all around its place was nearer than it can have been.
            moved_m = np.where(now.ids == TERRAIN, 0, FASTEST_M_PER_S / FPS)
            was_depth = np.nan_to_num(project(now.points, before.labels)[2], nan=np.inf)
            farthest = around(before.depth).max(axis=(2, 3))
            was_hidden = warp(farthest, now.motion)[0] < was_depth - moved_m
            is_off_outlines = is_inside(now.ids) & warp(is_inside(before.ids), now.motion)[0]
            counts = was_in_view & ~was_hidden & is_off_outlines
            wrong, unwarped = ((ids != now.ids)[counts].sum() for ids in (warped, before.ids))
            report(f"{name}: {wrong} of {counts.sum()} ids differ after warping, and {unwarped} "
                   f"without; of all in view, {(warped != now.ids)[was_in_view].mean():.2%}")
            self.assertGreater(counts.mean(), 0.75)
            self.assertGreater(unwarped, 500)
            self.assertEqual(wrong, 0)

    def test_motion_follows_what_moves(self):
        before, now = (self.takes["low", frame] for frame in FRAMES)
        for name in ("crate", "wheel", "lift"):
            shows = now.ids == now.named[name]["id"]
            if name == "lift":
                were = now.points[shows] - [0, 1 / FPS, 0]
            else:
                origin, *tips = place(np.eye(4)[:, 1:], now.named[name]["pose"])
                own = (now.points[shows] - origin) @ np.linalg.inv(np.array(tips) - origin)
                were = place(own, before.named[name]["pose"])
            x, y, _ = project(were, before.labels)
            row, column = np.nonzero(shows)
            np.testing.assert_allclose(now.motion[shows], np.c_[column - x, row - y], atol=0.05,
                                       err_msg=name)

    def test_boxes_are_those_of_the_ids(self):
        for take in self.takes.values():
            listed = [(thing["id"], thing["box"], thing["pixels"], thing["truncated"],
                       thing["class"]) for thing in take.labels["objects"]]
            for scatter in take.labels["plants"]:
                listed += [(*plant, scatter["class"]) for plant in zip(
                    *(scatter[key] for key in ("id", "box", "pixels", "truncated")))]
            self.assertEqual(sorted(entry[0] for entry in listed),
                             [found for found in np.unique(take.ids) if found])
            rim = set(np.r_[take.ids[0], take.ids[-1], take.ids[:, 0], take.ids[:, -1]])
            for found, box, pixels, truncated, name in listed:
                row, column = np.nonzero(take.ids == found)
                self.assertEqual(box, [column.min(), row.min(), np.ptp(column) + 1,
                                       np.ptp(row) + 1])
                self.assertEqual((pixels, truncated), (row.size, found in rim))
                if found != TERRAIN:
                    self.assertEqual(set(take.classes[row, column]), {take.labels["classes"][name]})

    def test_poses_are_on_the_paths(self):
        for frame in FRAMES:
            take = self.takes["low", frame]
            time_s = take.labels["time"]
            crate, half_turn = take.named["crate"]["pose"], np.radians(80 * time_s / 4) / 2
            np.testing.assert_allclose(crate["position"], along("crate", time_s), atol=1e-9)
            np.testing.assert_allclose(crate["rotation"],
                                       [0, np.sin(half_turn), 0, np.cos(half_turn)], atol=1e-6)
            np.testing.assert_allclose(crate["scale"], 1, atol=1e-6)
            hub = take.named["wheel"]["pose"]["position"]
            # It is drawn one step of the simulation behind.
            np.testing.assert_allclose(hub[::2], [-7 + 2 * (time_s - 1 / 120), WHEEL_Z_M],
                                       atol=1e-3)

    def test_plants_stand_on_the_ground_and_under_their_pixels(self):
        names = set()
        for take in self.takes.values():
            for scatter in take.labels["plants"]:
                names.add(scatter["name"])
                feet = np.array(scatter["position"])
                np.testing.assert_allclose(feet[:, 1], ground_under(feet)[0], atol=0.05)
                low, high = (np.array(scatter["bounds"][key]) for key in ("min", "max"))
                for found, foot, turn, scale in zip(
                        *(scatter[key] for key in ("id", "position", "rotation", "scale"))):
                    middle = place((low + high) / 2,
                                   {"position": foot, "rotation": turn, "scale": scale})
                    reach_m = np.linalg.norm(take.points[take.ids == found] - middle, axis=1)
                    self.assertLess(reach_m.max(), 0.55 * scale * np.linalg.norm(high - low))
        self.assertEqual(names, {"bushes", "towers"})

    def test_the_sun_and_moon_are_those_of_the_ephemeris(self):
        for frame, time in zip(FRAMES, ("18:42", "18:45")):
            labels = self.takes["high", frame].labels
            self.assertEqual(labels["site"]["time"], f"2026-06-21T{time}:00Z")
            told = json.loads(self.wold(
                "ephemeris", "--latitude", SITE["latitude"], f"--longitude={SITE['longitude']}",
                "--time", labels["site"]["time"], "--json").stdout)
            for body in ("sun", "moon"):
                for key in ("azimuth", "elevation"):
                    self.assertAlmostEqual(labels[body][key], told[body][key], 5)

    def test_a_shadow_falls_away_from_the_sun(self):
        take = self.takes["low", FRAMES[1]]
        ball = np.array(take.named["ball"]["pose"]["position"])
        sun = take.labels["sun"]["direction"]
        is_near = (take.ids == TERRAIN) & (
            np.linalg.norm((take.points - ball)[..., ::2], axis=2) < 2.5)
        brightness = take.radiance.sum(axis=2)
        shade = take.points[is_near & (brightness < 0.4 * np.median(brightness[is_near]))]
        self.assertGreater(len(shade), 50)
        way = ball - shade.mean(axis=0)
        miss_deg = np.degrees(np.arccos(way @ sun / np.linalg.norm(way)))
        report(f"the shadow is {miss_deg:.2f} degrees from the sun's direction")
        self.assertLess(miss_deg, 1)
