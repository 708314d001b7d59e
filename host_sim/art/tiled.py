"""Maps from the Tiled editor, in the form that ninepin/engine/tilemap.py reads.

That is the columns, the rows and a tile's side in 16 bits each, the length of a JSON object in 32,
the picture's CRC-32, that object, a JSON list for each of the map's objects, a byte for each place
of the map, and a picture of all the bitmaps. That is eight pixels wide, and has each tile's columns
one below another. A line of text for each colour then says where it came from.

A board draws one layer, with no flips. So each different stack of tiles gets a slot with a bitmap
of its own. Slot 0 is empty.
"""

import json
import struct
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import numpy as np
import pytiled_parser as tiled

from host_sim.art.png import CLEAR, Colours, compile_colours, read_colours
from ninepin.formats.picture import KEY

MOST_PLACES = 32_768
_MOST_IDS = 4096
_SLOTS = 256
_SIZES = (8, 16, 32)
_FLIP_X, _FLIP_Y, _TRANSPOSE = 1 << 31, 1 << 30, 1 << 29
_GID = (1 << 28) - 1

Stack = tuple[int, ...]
"""The global IDs at one place, with their flips, from the lowest layer up."""


@dataclass
class _Tile:
    colours: Colours
    file: Path
    corner: tuple[int, int]
    kind: str = ""
    frames: list[tuple[int, int]] = field(default_factory=list)  # global ID, ticks


def compile_map(path: Path) -> bytes:
    level = _parse(path)
    size = level.tile_size.width
    layers = list(_flattened(level.layers))
    tiles = _tiles(level, path)
    places = _stacks(level, layers, tiles, path)
    slots = _slots(set(places), tiles, path)
    numbers = {stack: slot for slot, stack in enumerate(slots)}
    kinds = [_kind(stack, tiles) for stack in slots]
    kind_names = ["", *sorted(set(kinds) - {""})]
    paper = _rgb(level.background_color) if level.background_color else CLEAR
    bitmaps = np.concatenate([_bitmap(stack, tiles, int(size), paper) for stack in slots])
    columns = bitmaps.reshape(len(slots), int(size), -1, 8).swapaxes(1, 2).reshape(-1, 8)
    picture, colours = compile_colours(columns, f"{path}: its tileset")
    ids = [(stack[-1] & _GID) - 1 if stack else -1 for stack in slots]
    if max(ids) >= _MOST_IDS:
        raise ValueError(f"{path}: its tilesets have over {_MOST_IDS:,} tiles")
    objects = [_json(fields) for fields in _objects(layers, tiles)]
    about = {
        "ids": ids,
        "plain": [numbers.get((gid + 1,), 0) for gid in range(max(ids) + 1)],
        "kinds": [kind_names.index(kind) for kind in kinds],
        "kind_names": kind_names,
        "animations": [_steps(stack, tiles, numbers) for stack in slots if _frames(stack, tiles)],
        "objects": [len(text) for text in objects],  # apart, so that a board needs no long string
        "properties": _properties(level.properties),
    }
    described = _json(about)
    header = struct.pack("<3H2I", *level.map_size, size, len(described), zlib.crc32(picture))
    grid = bytes(numbers[stack] for stack in places)
    origins = "\n".join(_origin(colour, tiles, path) for colour in colours).encode()
    return b"".join([header, described, *objects, grid, picture, origins])


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()


def _parse(path: Path) -> tiled.TiledMap:
    try:
        level = tiled.parse_map(path, "utf-8-sig")
    except OSError as error:
        raise ValueError(f"{path} needs {error.filename}: {error.strerror}") from error
    except KeyError as error:
        raise ValueError(f"{path} lacks {error}, which Tiled always writes") from error
    except (
        ParseError,
        tiled.UnknownFormat,
        zlib.error,
        ValueError,
        TypeError,
        IndexError,
        AttributeError,
    ) as error:
        raise ValueError(f"{path} cannot be read: {error.__context__ or error}") from error
    if level.orientation != "orthogonal":
        raise ValueError(f"{path}: the map must be orthogonal, not {level.orientation}")
    if level.infinite:
        raise ValueError(f"{path}: untick Infinite in the map's properties")
    width, height = level.tile_size
    if width != height or width not in _SIZES:
        raise ValueError(f"{path}: tiles must be 8x8, 16x16 or 32x32, not {width}x{height}")
    if min(level.map_size) < 1 or level.map_size.width * level.map_size.height > MOST_PLACES:
        raise ValueError(f"{path}: a map has from 1 to {MOST_PLACES:,} tiles")
    return level


def _flattened(
    layers: Iterable[tiled.Layer], x: float = 0, y: float = 0
) -> Iterator[tuple[tiled.Layer, float, float]]:
    """The layers that count, each with its offset. Objects count even in a hidden layer."""
    for layer in layers:
        left, top = x + layer.offset.x, y + layer.offset.y
        if isinstance(layer, tiled.LayerGroup):
            for inner in _flattened(layer.layers or [], left, top):
                if layer.visible or isinstance(inner[0], tiled.ObjectLayer):
                    yield inner
        elif layer.visible or isinstance(layer, tiled.ObjectLayer):
            yield layer, left, top


def _tiles(level: tiled.TiledMap, path: Path) -> dict[int, _Tile]:
    """Every tile of every tileset, by global ID."""
    tiles = {}
    for first, tileset in level.tilesets.items():
        width, height = tileset.tile_width, tileset.tile_height
        if tileset.image:
            file = path.parent / tileset.image
            sheet = read_colours(file)
            key = _rgb(tileset.transparent_color) if tileset.transparent_color else KEY
            sheet[sheet == key] = CLEAR
            for number in range(min(tileset.tile_count, sheet.size)):
                row, column = divmod(number, max(1, tileset.columns))
                x = tileset.margin + column * (width + tileset.spacing)
                y = tileset.margin + row * (height + tileset.spacing)
                tiles[first + number] = _Tile(sheet[y : y + height, x : x + width], file, (x, y))
        for number, about in (tileset.tiles or {}).items():
            if about.image:
                file = path.parent / about.image
                tiles[first + number] = _Tile(read_colours(file), file, (0, 0))
            if tile := tiles.get(first + number):
                tile.kind = about.class_ or ""
                tile.frames = [
                    (first + frame.tile_id, max(1, round(frame.duration * 60 / 1000)))
                    for frame in about.animation or []
                ]
    return tiles


def _stacks(
    level: tiled.TiledMap,
    layers: list[tuple[tiled.Layer, float, float]],
    tiles: dict[int, _Tile],
    path: Path,
) -> list[Stack]:
    columns, rows = map(int, level.map_size)
    shape = (level.tile_size.height, level.tile_size.width)
    places: list[Stack] = [()] * (columns * rows)
    for layer, x, y in layers:
        if isinstance(layer, tiled.ObjectLayer):
            continue
        where = f"{path}, layer '{layer.name}'"
        if not isinstance(layer, tiled.TileLayer):
            raise ValueError(f"{where}: only tile layers can be shown, so hide this one")
        if x or y:
            raise ValueError(f"{where}: a tile layer cannot have an offset")
        gids = [gid for line in layer.data or [] for gid in line]
        if len(gids) != len(places):
            raise ValueError(f"{where}: it has {len(gids)} tiles, and the map {len(places)}")
        for at, gid in enumerate(gids):
            if gid:
                tile = tiles.get(gid & _GID)
                looks = [tiles.get(frame) for frame, _ in tile.frames] if tile else []
                if any(not look or look.colours.shape != shape for look in (tile, *looks)):
                    raise ValueError(
                        f"{where}, column {at % columns}, row {at // columns}: "
                        f"no tileset has a tile {(gid & _GID) - 1} of the map's tile size"
                    )
                places[at] = _stacked(places[at], gid, tiles)
    size = int(level.tile_size.width)
    for gid in [gid for gid, tile in tiles.items() if tile.colours.shape != (size, size)]:
        tiles[gid].colours = tiles[gid].colours[:0]  # only an object can show it
    return places


def _stacked(below: Stack, gid: int, tiles: dict[int, _Tile]) -> Stack:
    """A tile that hides all below it stands alone, unless that would lose their class."""
    tile = tiles[gid & _GID]
    if below and not tile.frames and (tile.kind or not _kind(below, tiles)):
        return (gid,) if tile.colours.min() != CLEAR else (*below, gid)
    return (*below, gid)


def _slots(used: set[Stack], tiles: dict[int, _Tile], path: Path) -> list[Stack]:
    """The stacks that get a slot. Unused tiles come too, for `set_tile`, if they fit."""

    def with_frames(stacks: set[Stack]) -> set[Stack]:
        return stacks | {look for stack in stacks for look, _ in _frames(stack, tiles)}

    needed = with_frames(used | {()})
    if len(needed) > _SLOTS:
        raise ValueError(
            f"{path} has {len(needed) - 1} different tiles, and the most is {_SLOTS - 1}. "
            "Each flip of a tile, and each stack of tiles from several layers, counts as one."
        )
    drawable = {gid for gid, tile in tiles.items() if tile.colours.size}
    spare = [
        gid
        for gid in drawable
        if (tiles[gid].kind or tiles[gid].colours.max() != CLEAR)
        and all(frame in drawable for frame, _ in tiles[gid].frames)
    ]
    for gid in sorted(spare, key=lambda gid: (not tiles[gid].kind, gid)):
        if len(more := needed | with_frames({(gid,)})) <= _SLOTS:
            needed = more
    return sorted(needed)


def _kind(stack: Stack, tiles: dict[int, _Tile]) -> str:
    return next((kind for gid in reversed(stack) if (kind := tiles[gid & _GID].kind)), "")


def _frames(stack: Stack, tiles: dict[int, _Tile]) -> list[tuple[Stack, int]]:
    """The looks of a stack as its topmost animated tile runs, each with its ticks."""
    for at in reversed(range(len(stack))):
        if frames := tiles[stack[at] & _GID].frames:
            flips = stack[at] & ~_GID
            return [((*stack[:at], gid | flips, *stack[at + 1 :]), ticks) for gid, ticks in frames]
    return []


def _steps(stack: Stack, tiles: dict[int, _Tile], numbers: dict[Stack, int]) -> list[int]:
    frames = _frames(stack, tiles)
    steps = [numbers[stack]]
    for (look, _), end in zip(frames, accumulate(ticks for _, ticks in frames), strict=True):
        steps += [numbers.get(look, numbers[stack]), min(end, 0xFFFF)]
    return steps


def _bitmap(stack: Stack, tiles: dict[int, _Tile], size: int, paper: int) -> Colours:
    bitmap = np.full((size, size), paper, np.int32)
    for gid in stack:
        colours = tiles[gid & _GID].colours
        colours = colours.T if gid & _TRANSPOSE else colours
        colours = colours[:: -1 if gid & _FLIP_Y else 1, :: -1 if gid & _FLIP_X else 1]
        np.copyto(bitmap, colours, where=colours != CLEAR)
    return bitmap


def _origin(colour: int, tiles: dict[int, _Tile], path: Path) -> str:
    """Where an author finds a colour."""
    for tile in tiles.values():
        for y, x in np.argwhere(tile.colours == colour)[:1]:
            return f"{tile.file.name} at x={tile.corner[0] + x}, y={tile.corner[1] + y}"
    return f"the background of {path.name}"


def _objects(
    layers: list[tuple[tiled.Layer, float, float]], tiles: dict[int, _Tile]
) -> Iterator[list[object]]:
    for layer, left, top in layers:
        for thing in layer.tiled_objects if isinstance(layer, tiled.ObjectLayer) else ():
            x, y = left + thing.coordinates.x, top + thing.coordinates.y
            kind = thing.class_
            if isinstance(thing, tiled.tiled_object.Tile):  # Tiled gives its bottom left corner.
                y -= thing.size.height
                tile = tiles.get(thing.gid & _GID)
                kind = kind or (tile.kind if tile else "")
            box = map(round, (x, y, *thing.size))
            yield [thing.name or "", kind or "", *box, _properties(thing.properties)]


def _properties(properties: dict[str, Any] | None) -> dict[str, object]:
    """A colour becomes 0xRRGGBB, and a file its name."""

    def plain(value: object) -> object:
        if isinstance(value, tiled.Color):
            return _rgb(value)
        return value.as_posix() if isinstance(value, Path) else value

    return {name: plain(value) for name, value in (properties or {}).items()}


def _rgb(colour: tiled.Color) -> int:
    return colour.red << 16 | colour.green << 8 | colour.blue
