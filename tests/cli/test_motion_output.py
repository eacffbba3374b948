"""`--save motion` against reprojection worked out here from the scene's own numbers."""
import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from harness import BLACK, CommandTest, lift_model

WIDTH, HEIGHT, FOV_Y = 160, 90, 50
FOCAL_PX = HEIGHT / 2 / np.tan(np.radians(FOV_Y / 2))
MIDDLE = np.array([WIDTH, HEIGHT]) / 2
PIXELS = np.stack(np.meshgrid(np.arange(WIDTH) + 0.5, np.arange(HEIGHT) + 0.5), axis=-1)
FLOOR = {"shape": "plane", "size": [12, 12], "id": 1}
BOX = {"shape": "box", "size": [2, 2, 2], "id": 2}
STANDING = {"position": [2, 2, 7], "look_at": [0, 1, 0]}
CRANE = [{"time": 0, "position": [-3, 1, 8], "look_at": [2, 1, 0]},
         {"time": 2, "position": [4, 3, 6], "look_at": [-2, 0, 0]}]
TUMBLE = [{"time": 0, "position": [-3, 1, 0], "rotation": [0, 0, 0]},
          {"time": 2, "position": [3, 2, 1], "rotation": [40, 150, -30]}]


def between(keys, name, time):
    first, last = (np.array(key[name], float) for key in keys)
    return first + (last - first) * np.clip(time / keys[1]["time"], 0, 1)


def turned(degrees):
    (sx, sy, sz), (cx, cy, cz) = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    return (np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
            @ np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
            @ np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]]))


def eye_at(camera, time):
    """Its position, and its axes as rows: right, down and forward."""
    keys = camera.get("path") or [{**camera, "time": 0}, {**camera, "time": 1}]
    position = between(keys, "position", time)
    if "rotation" in keys[0]:
        return position, turned(between(keys, "rotation", time)).T * [[1], [-1], [-1]]
    forward = between(keys, "look_at", time) - position
    right = np.cross(forward, [0, 1, 0])
    axes = np.array([right, np.cross(forward, right), forward])
    return position, axes / np.linalg.norm(axes, axis=1, keepdims=True)


def reproject(camera, depth, time, earlier, carry_back=lambda points: points):
    position, axes = eye_at(camera, time)
    rays = np.dstack([(PIXELS - MIDDLE) / FOCAL_PX, np.ones_like(depth)]) @ axes
    is_sky = np.isinf(depth)[..., None]
    points = carry_back(position + rays * np.where(is_sky, 0, depth[..., None]))
    position, axes = eye_at(camera, earlier)
    seen = np.where(is_sky, rays, points - position) @ axes.T
    return PIXELS - (MIDDLE + FOCAL_PX * seen[..., :2] / seen[..., 2:])


class Motion(CommandTest):
    def draw(self, camera, objects, time, *more):
        scene = self.scene(camera={**camera, "fov_y": FOV_Y}, objects=objects, environment=BLACK)
        return self.render(scene, "--time", time, *more, kinds=("motion", "depth", "id"),
                           size=f"{WIDTH}x{HEIGHT}")

    def assert_matches(self, motion, expected, *moving):
        self.assertEqual((motion.shape, motion.dtype), ((HEIGHT, WIDTH, 2), np.float32))
        assert_allclose(motion, expected, atol=0.05, rtol=0)
        for region in moving:
            self.assertGreater(np.linalg.norm(expected[region], axis=-1).max(), 0.5)

    def test_a_moving_camera_and_the_sky(self):
        rolling = [{"time": 0, "position": [0, 2, 8], "rotation": [0, -20, 0]},
                   {"time": 2, "position": [1, 2, 6], "rotation": [-20, 30, 40]}]
        for keys, fps, options in ((CRANE, 30, []), (rolling, 12.5, ["--fps", "25/2"])):
            with self.subTest(fps):
                camera = {"path": keys}
                motion, depth, ids = self.draw(camera, [FLOOR, BOX], 1, *options)
                self.assert_matches(motion, reproject(camera, depth, 1, 1 - 1 / fps), ids == 0,
                                    ids == 1)

    def test_a_tumbling_object_from_a_standing_and_a_moving_camera(self):
        now, earlier = 1.25, 1.25 - 1 / 24
        jittered = ["--samples", 4, "--set", "quality.antialiasing=taa"]
        for camera, options in ((STANDING, []), ({"path": CRANE}, jittered)):
            motion, depth, ids = self.draw(camera, [FLOOR, {**BOX, "path": TUMBLE}], now, "--fps",
                                           24, *options)

            def carry_back(points):
                own = ((points - between(TUMBLE, "position", now))
                       @ turned(between(TUMBLE, "rotation", now)))
                then = (own @ turned(between(TUMBLE, "rotation", earlier)).T
                        + between(TUMBLE, "position", earlier))
                return np.where(ids[..., None] == 2, then, points)
            with self.subTest(options):
                self.assert_matches(motion, reproject(camera, depth, now, earlier, carry_back),
                                    ids == 2)

    def test_a_clip_and_what_its_joint_carries(self):
        self.write("lift.gltf", lift_model())
        objects = [{"model": "lift.gltf", "animation": "rise", "scale": [16, 1, 16]},
                   {**BOX, "attach": {"to": 0, "joint": "deck", "scaled": False}}]
        motion, depth, ids = self.draw(STANDING, objects, 0.5, "--fps", 10)
        expected = reproject(STANDING, depth, 0.5, 0.4, lambda points: points - [0, 0.1, 0])
        self.assert_matches(motion, expected, ids == 1, ids == 2)

    def test_nothing_moves_once_the_paths_have_ended(self):
        motion = self.draw({"path": CRANE}, [FLOOR, {**BOX, "path": TUMBLE}], 2.04)[0]
        assert_allclose(motion, 0, atol=1e-3)

    def test_the_exr_has_two_channels_and_the_picture_shows_the_direction(self):
        slide = [{"time": 0, "position": [-9, 1, 0]}, {"time": 1, "position": [9, 1, 0]}]
        ids = self.draw({"position": [0, 1, 7], "look_at": [0, 1, 0]}, [{**BOX, "path": slide}],
                        0.5, "--save", "motion=flow.png", "--save", "motion=flow.exr")[2]
        picture = np.asarray(Image.open(self.folder / "flow.png"))[..., :3]
        assert_array_equal(np.unique(picture[ids == 0], axis=0), [[255, 255, 255]])
        assert_allclose(picture[ids == 2].mean(axis=0), [255, 0, 0], atol=2)
        channels = (self.folder / "flow.exr").read_bytes().split(b"chlist\0")[1]
        self.assertEqual((channels[4:6], channels[22:24], channels[40]), (b"G\0", b"R\0", 0))
