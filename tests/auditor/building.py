"""Where the phrases about corridors, walls and furniture lead."""

import math

from tests.auditor.floor import ahead, all_shut, doors_of, offsets, squared, ways_off
from tests.auditor.meaning import SIGNS, Fault, the_one
from worlds.geometry import Pose, heading_to, middle_of, tile_of
from worlds.model import WALL

ALONG, STRAIGHT_ON, ANY_WAY = 40, 30, 45
"""How many degrees off a line of the floor the player may face."""
FARTHEST_BRANCH = 8
ABREAST = 0.4
PASSING, IN_THE_WAY, BEYOND = 1.6, 0.6, 0.7


def check_in(world, pose, kind):
    if world.rooms[world.room_at(pose.at)].kind != kind:
        raise Fault("false", f"the player is in no {kind}")


def along_corridor(sight, state, pose, skew):
    """The player turned squarely along their corridor, and how far it runs."""
    check_in(sight.world, pose, "corridor")
    line = squared(pose, skew)
    length = sight.cast(pose.at, line.heading, all_shut(state))
    if length < 1:
        raise Fault("false", "the player is not facing along the corridor")
    return line, length


def turning(sight, state, pose, side, rank):
    """The middle of the tile where the corridor opens on a side for the first or second time."""
    line, length = along_corridor(sight, state, pose, ALONG)
    start, last = Pose(*middle_of(tile_of(pose.at)), line.heading), WALL
    for tiles in range(min(math.floor(length), FARTHEST_BRANCH) + 1):
        there = Pose(*ahead(start, tiles), line.heading)
        aside = ahead(there._replace(heading=line.heading + 90 * side), 1)
        edge = sight.world.edge(tile_of(there.at), tile_of(aside))
        if edge != WALL and (edge or not tiles):
            raise Fault("ambiguous", "a door comes first, or the player is at an opening")
        if edge is None and last == WALL:
            rank -= 1
            if not rank:
                return there
        last = edge
    raise Fault("false", "the corridor has no such opening on that side")


def counted_door(sight, state, pose, side, rank):
    """The door that "the second door on your left" means. A rank of −1 is the last one."""
    world, line, shut = sight.world, squared(pose, ALONG), all_shut(state)
    length, found = sight.cast(pose.at, line.heading, shut), []
    for door, way in doors_of(world, world.room_at(pose.at)).items():
        at = world.doors[door].at
        on, right = offsets(line, at)
        beside = way.heading == (line.heading + 90 * SIGNS[side]) % 360 and right * SIGNS[side] >= 0
        if beside and -ABREAST < on < length and sight.clear(ahead(line, on), at, shut):
            if on < ABREAST and rank > 0:
                raise Fault("ambiguous", f"{door} is abreast of the player, and may be counted")
            found.append((on, door))
    if len(found) < (rank if rank > 0 else 2):  # A lone door is not "the last".
        raise Fault("false", f"there are {len(found)} doors ahead on the {side}")
    return sorted(found)[rank - (rank > 0)][1]


def far_door(sight, state, pose, name):
    """The door that "the door in the far wall" means, or "the left-hand door" of two there."""
    world, line = sight.world, squared(pose, STRAIGHT_ON)
    ways = doors_of(world, world.room_at(pose.at))
    doors = [door for door, way in ways.items() if way.heading == line.heading % 360]
    doors = [door for door in doors if door in state.open_doors or not name.open]
    length = sight.cast(pose.at, line.heading, all_shut(state))
    for door in doors:
        if offsets(line, world.doors[door].at)[0] < length - ABREAST:
            raise Fault("false", f"{door} is in a nearer wall than the far one")
        if door not in sight.visible(pose, state):
            raise Fault("false", f"{door} is not in view")
    if not name.place:
        return the_one(doors, "door")
    if len(doors) != 2:
        raise Fault("false", f"the far wall has {len(doors)} such doors, and not a pair")
    return max(
        doors, key=lambda door: SIGNS[name.place[0]] * offsets(line, world.doors[door].at)[1]
    )


def followed(world, state, pose):
    """The tiles that following a corridor passes, and what it ends at: room, junction or end."""
    check_in(world, pose, "corridor")
    line = Pose(*middle_of(tile_of(pose.at)), squared(pose, ANY_WAY).heading)
    tiles, on, back = [tile_of(pose.at)], tile_of(ahead(line, 1)), tile_of(ahead(line, -1))
    ways = [tile for tile in ways_off(world, tiles[0], state.open_doors) if tile != back]
    ways = [on] if on in ways else ways
    if len(ways) != 1:
        raise Fault("ambiguous" if ways else "false", f"{len(ways)} ways lead on from here")
    while len(ways) == 1:
        if ways[0] in tiles:
            raise Fault("false", "the corridor leads round in a ring")
        tiles.append(ways[0])
        if world.floor[tiles[-1]] != world.floor[tiles[0]]:
            return tiles, world.rooms[world.floor[tiles[-1]]].kind
        ways = [tile for tile in ways_off(world, tiles[-1], state.open_doors) if tile != tiles[-2]]
    return tiles, "junction" if ways else "end"


def arriving(tiles):
    """The pose of a player who has walked these tiles."""
    return Pose(*middle_of(tiles[-1]), heading_to(*tiles[-2:]))


def far_end(sight, state, pose):
    """The middle of the last tile straight on before a wall or a door."""
    line = Pose(*middle_of(tile_of(pose.at)), squared(pose, ALONG).heading)
    tiles = math.floor(sight.cast(line.at, line.heading, all_shut(state)))
    if not tiles:
        raise Fault("false", "the player is there already")
    return Pose(*ahead(line, tiles), line.heading)


def by_furniture(sight, state, pose, piece, passing):
    """Where the player stops who walks straight on past a piece of furniture, or else up to it."""
    line, at = squared(pose, STRAIGHT_ON), sight.world.position(piece)
    on, right = offsets(line, at)
    if on <= 0 or abs(right) > PASSING:
        raise Fault("false", f"straight on does not lead by {piece}")
    distance = on + BEYOND if passing else max(0, on - 1) if abs(right) <= IN_THE_WAY else on
    end = ahead(line, distance)
    if sight.cast(pose.at, line.heading, state) <= distance:
        raise Fault("false", f"a wall stops the walk by {piece}")
    if not sight.clear(ahead(line, min(on, distance)), at, state):
        raise Fault("false", f"{piece} is behind a wall when the player comes by")
    return Pose(*end, line.heading)
