"""The Pyxel half of the benchmark. The first argument selects a job, which prints its result as one line of JSON.

Imports are kept to a minimum, because this script's startup time is measured.
"""

import os
import sys
import time

import pyxel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

WIDTH, HEIGHT = 320, 180
CELL_SIZE = 8
COLUMN_COUNT = 38
SNAKE_LENGTH = 20
CELL_COUNT = COLUMN_COUNT * 20
# `pyxel.init` changes the working directory.
WORK_DIRECTORY = os.getcwd()
OUTPUT_PATH = f"{WORK_DIRECTORY}/pyxel"


class Scene:
    """The same scene as `SceneCart` in `scene.rs`."""

    def __init__(self) -> None:
        self.tail = 0
        self.paused = False

    def update(self) -> None:
        self.tail = (self.tail + 1) % (CELL_COUNT - SNAKE_LENGTH)

    def update_or_pause(self) -> None:
        if pyxel.btnp(pyxel.KEY_ESCAPE):
            self.paused = not self.paused
        if not self.paused:
            self.update()

    def draw(self) -> None:
        pyxel.cls(2 if self.paused else 1)
        pyxel.rectb(7, 15, 306, 162, 7)
        for cell in range(self.tail, self.tail + SNAKE_LENGTH):
            pyxel.rect(8 + cell % COLUMN_COUNT * CELL_SIZE, 16 + cell // COLUMN_COUNT * CELL_SIZE, 7, 7, 11)
        pyxel.circ(203, 99, 3, 8)
        pyxel.text(8, 4, f"SCORE {self.tail}", 7)

    def run_frames(self, frames: int) -> None:
        for _ in range(frames):
            self.update()
            self.draw()


def measure_min_time(operation: "Callable[[], None]") -> float:
    """Calls `operation` repeatedly for half a second, and returns its minimum duration in seconds."""
    deadline = time.perf_counter() + 0.5
    min_time = float("inf")
    while (start := time.perf_counter()) < deadline:
        operation()
        min_time = min(min_time, time.perf_counter() - start)
    return min_time


def measure_gif_time(scene: Scene, frames: int, scale: int) -> float:
    times = []
    for _ in range(3):
        # A frame's compressed size depends on the snake's position, so start at the same position as oxcade.
        scene.tail = 100
        for _ in range(frames):
            scene.run_frames(2)
            pyxel.flip()
        start = time.perf_counter()
        pyxel.screencast(OUTPUT_PATH, scale)
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    scene = Scene()
    match sys.argv[1:]:
        case ["window"]:
            pyxel.init(WIDTH, HEIGHT, fps=60, quit_key=pyxel.KEY_NONE, display_scale=3)
            pyxel.run(scene.update_or_pause, scene.draw)
        case ["start"]:
            pyxel.init(WIDTH, HEIGHT, headless=True)
            scene.draw()
            pyxel.screen.save(OUTPUT_PATH, 1)
        case ["frames", count]:
            pyxel.init(WIDTH, HEIGHT, headless=True)
            print(measure_min_time(lambda: scene.run_frames(int(count))))
        case ["png", source, scale]:
            pyxel.init(WIDTH, HEIGHT, headless=True)
            pyxel.screen.load(0, 0, f"{WORK_DIRECTORY}/{source}", include_colors=True)
            print(measure_min_time(lambda: pyxel.screen.save(OUTPUT_PATH, int(scale))))
        case ["gif", frames, scale]:
            # Frames are captured by `flip`, which is throttled to `fps` even in headless mode.
            pyxel.init(WIDTH, HEIGHT, fps=1000, capture_sec=1, headless=True)
            print(measure_gif_time(scene, int(frames), int(scale)))
        case job:
            raise ValueError(f"unknown job: {job}")


if __name__ == "__main__":
    main()
