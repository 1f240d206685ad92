"""The Pyxel backend of the benchmark. It writes one line of JSON for each JSON request line on standard input."""

import json
import sys
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import starmap
from typing import Any

import pyxel

WIDTH = 320
HEIGHT = 180
COLOR_KEY = 0

Bitmap = list[list[int]]
Arguments = tuple[object, ...]


@dataclass
class DrawJob:
    """A Pyxel drawing method, with the arguments of each call to it."""

    screen: pyxel.Image
    method: Callable[..., None]
    calls: list[Arguments]
    overhead_method: Callable[..., None]
    """The same method, bound to a 1x1 image."""
    overhead_calls: list[Arguments]
    """Calls with zero-sized shapes. Their time is subtracted as Python's call overhead."""


def create_image(art: Bitmap) -> pyxel.Image:
    result = pyxel.Image(len(art[0]), len(art))
    for y, row in enumerate(art):
        for x, color in enumerate(row):
            result.pset(x, y, color)
    return result


def create_tilemap(tiles: list[Bitmap], cells: Bitmap) -> pyxel.Tilemap:
    sheet = create_image([row for tile in tiles for row in tile])
    result = pyxel.Tilemap(len(cells[0]), len(cells), sheet)
    for y, row in enumerate(cells):
        for x, tile in enumerate(row):
            result.pset(x, y, (0, tile))
    return result


def create_rotation_builder(art: Bitmap, zoom: int) -> Callable[[float, float, float, int], Arguments]:
    """Returns a builder of `blt` arguments that rotate `art` about its centre. Size 0 selects Pyxel's fastest path."""
    sprite = create_image(art)
    side = float(len(art))

    def build_arguments(x: float, y: float, angle: float, size: int) -> Arguments:
        blit = (x - side / 2, y - side / 2, sprite, 0.0, 0.0, side * size, side * size, COLOR_KEY)
        return (*blit, float(angle * size), float(zoom if size else 1))

    return build_arguments


def create_camera_builder(height: int, ground: object) -> Callable[[list[float], int, int], Arguments]:
    """Returns a builder of arguments for a horizontal camera whose horizon is 20 rows above the screen."""

    def build_arguments(xy: list[float], _color: int, size: int) -> Arguments:
        # Pyxel's coordinates refer to pixel centres, and oxcade's to pixel corners.
        eye = (xy[0] - 0.5, xy[1] - 0.5, float(height))
        return 0.0, -220.0, WIDTH * size, 400.0 * size, ground, eye, (90.0, xy[2] + 90, 0.0), 90.0

    return build_arguments


def select_method(shape: dict[str, Any]) -> tuple[str, Callable[[list[float], int, int], Arguments]]:
    """Returns the method for `shape`, and a builder of its arguments from coordinates, colour and size (0 or 1)."""
    match shape:
        case {"kind": "clear"}:
            return "cls", lambda xy, color, size: (color,)
        case {"kind": "line"}:
            return "line", lambda xy, color, size: (*xy[:4], color)
        case {"kind": "filled_triangle"}:
            return "tri", lambda xy, color, size: (*xy, color)
        case {"kind": "filled_square" | "dithered", "side": side}:
            return "rect", lambda xy, color, size: (*xy[:2], *[float(side * size)] * 2, color)
        case {"kind": "filled_circle" | "circle" as kind, "radius": radius}:
            name = "circb" if kind == "circle" else "circ"
            return name, lambda xy, color, size: (*xy[:2], float(radius * size), color)
        case {"kind": "sprite", "art": art, "flipped": flipped}:
            sprite = create_image([row[::-1] if flipped else row for row in art])
            return "blt", lambda xy, color, size: (*xy[:2], sprite, 0.0, 0.0, *[float(len(art) * size)] * 2, COLOR_KEY)
        case {"kind": "map", "tiles": tiles, "cells": cells}:
            level = create_tilemap(tiles, cells)
            key = [COLOR_KEY] if any(COLOR_KEY in row for tile in tiles for row in tile) else []
            return "bltm", lambda xy, color, size: (0.0, 0.0, level, -xy[0], -xy[1], WIDTH * size, HEIGHT * size, *key)
        case {"kind": "outline", "width": width, "height": height}:
            return "rectb", lambda xy, color, size: (*xy[:2], float(width * size), float(height * size), color)
        case {"kind": "ellipse", "rx": rx, "ry": ry, "filled": filled}:
            box_width, box_height = 2.0 * rx + 1, 2.0 * ry + 1
            name = "elli" if filled else "ellib"
            return name, lambda xy, color, size: (xy[0] - rx, xy[1] - ry, box_width * size, box_height * size, color)
        case {"kind": "backdrop", "art": art}:
            sprite = create_image(art)
            return "blt", lambda xy, color, size: (*xy[:2], sprite, 0.0, 0.0, float(WIDTH * size), float(HEIGHT * size))
        case {"kind": "part", "art": art, "side": side}:
            sprite = create_image(art)
            corner = [(len(art) - side) / 2] * 2
            return "blt", lambda xy, color, size: (*xy[:2], sprite, *corner, *[float(side * size)] * 2, COLOR_KEY)
        case {"kind": "scaled", "art": art, "scale": scale}:
            rotate = create_rotation_builder(art, scale)
            half = len(art) * scale / 2
            return "blt", lambda xy, color, size: rotate(xy[0] + half, xy[1] + half, 0, size)
        case {"kind": "rotated", "art": art, "zoom": zoom}:
            rotate = create_rotation_builder(art, zoom)
            return "blt", lambda xy, color, size: rotate(xy[0], xy[1], xy[2], size)
        case {"kind": "ground_map", "tiles": tiles, "cells": cells, "height": height}:
            return "bltm3d", create_camera_builder(height, create_tilemap(tiles, cells))
        case {"kind": "ground_sprite", "art": art, "height": height}:
            return "blt3d", create_camera_builder(height, create_image(art))
        case {"kind": "text", "text": text}:
            return "text", lambda xy, color, size: (*xy[:2], text * size, color)
    raise ValueError(f"unknown shape kind: {shape['kind']}")


def prepare_job(request: dict[str, Any]) -> DrawJob:
    screen = pyxel.Image(WIDTH, HEIGHT)
    if request["shape"].get("remapped"):
        for color, replacement in enumerate(request["remap"]):
            screen.pal(color, replacement)
    if request["shape"]["kind"] == "dithered":
        screen.dither(0.5)
    name, build_arguments = select_method(request["shape"])
    calls = [
        build_arguments([float(coordinate) for point in call["points"] for coordinate in point], call["color"], 1)
        for call in request["calls"]
    ]
    overhead_calls = [build_arguments([0.0] * 6, call["color"], 0) for call in request["calls"]]
    return DrawJob(screen, getattr(screen, name), calls, getattr(pyxel.Image(1, 1), name), overhead_calls)


def time_calls(method: Callable[..., None], calls: list[Arguments]) -> int:
    """Calls `method` once per entry of `calls`, with no Python code in between, and returns the time in nanoseconds."""
    start = time.perf_counter_ns()
    deque(starmap(method, calls), maxlen=0)
    return time.perf_counter_ns() - start


def handle_request(request: dict[str, Any], jobs: dict[str, DrawJob]) -> object:
    match request:
        case {"do": "version"}:
            return pyxel.VERSION
        case {"do": "prepare", "name": name}:
            jobs[name] = prepare_job(request)
        case {"do": "draw", "name": name, "count": count}:
            time_calls(jobs[name].method, jobs[name].calls[:count])
        case {"do": "picture", "name": name}:
            return list(jobs[name].screen.data_ptr())
        case {"do": "time", "name": name, "count": count}:
            job = jobs[name]
            total_time = time_calls(job.method, job.calls[:count])
            return total_time, time_calls(job.overhead_method, job.overhead_calls[:count])
        case _:
            raise ValueError(f"unknown request type: {request['do']}")
    return None


def main() -> None:
    jobs: dict[str, DrawJob] = {}
    for line in sys.stdin:
        print(json.dumps(handle_request(json.loads(line), jobs)), flush=True)


if __name__ == "__main__":
    main()
