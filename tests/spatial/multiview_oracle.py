"""Answers a spatial-multiview question from its words and a `Sight`. It knows no template."""

import math
import re

from multiview_sight import MOMENTS, Sight, World, first_difference

DEEDS = {
    "wav": "wave",
    "overhead": "raise both arms",
    "squat": "squat",
    "bow": "bow",
    "kick": "kick",
    "sideways": "spread both arms",
}
VIEW = r"(View \d)"
COMPASS = ("front", "front-left", "left", "back-left", "back", "back-right", "right", "front-right")


class UnsettledError(Exception):
    """The views do not show all that the answer rests on."""


def from_its_views(question):
    """The letter that the designated views give within the window, or None."""
    return answer(question, Sight(World.of(question), _designated(question), _moments(question)))


def views_left_open(question):
    """Those in which a twin gives the same pixels throughout, and another answer in the window."""
    real, views, clip = World.of(question), _designated(question), question.media[0]
    moments = _moments(question)
    truth, found = answer(question, Sight(real, views, moments, all_knowing=True)), set()
    for twin in question.twins:
        world = World.of(question, twin)
        letter = answer(question, Sight(world, views, moments, all_knowing=True))
        differs = truth and letter == twin.letter != truth
        if differs and first_difference(real, world, twin.view, clip.frames, clip.fps) is None:
            found.add(twin.view)
    return found


def answer(question, sight):
    for pattern, solve in _FORMS:
        if match := re.fullmatch(pattern, question.text):
            try:
                is_right = solve(sight, question.options, *match.groups())
            except UnsettledError:
                return None
            right = [place for place, option in enumerate(question.options) if is_right(option)]
            return "ABCD"[right[0]] if len(right) == 1 else None
    raise ValueError(f"no reading of: {question.text}")


def _designated(question):
    return [medium.label for medium in question.media if medium.role == "clip"]


def _moments(question):
    return [one for one in MOMENTS if question.window.start < one < question.window.end]


def _sure(found):
    if not found:
        raise UnsettledError
    return found


def _deed_in(words):
    return next((deed for word, deed in DEEDS.items() if word in words), None)


def _find(sight, words):
    """A shirt and a moment, of "the person who ..." or "someone ..."."""
    view = next(iter(re.findall(VIEW, words)), None)
    if place := re.search(r"farthest to the (left|right) in View \d at (\d+) s", words):
        moment, outermost = int(place[2]), min if place[1] == "left" else max
        seen = _sure(sight.glimpses(view, moment))
        return outermost(seen, key=lambda shirt: seen[shirt].column), moment
    doers = sight.doers(_deed_in(words), view)
    _sure(len(doers) == 1)
    return doers[0]


def _located(sight, words, moment):
    """Its outline on the floor as (middle, half sizes, front), and the views that show it."""
    if camera := re.fullmatch(f"the camera of {VIEW}", words):
        _sure(camera[1] in sight.views)
        return (sight.world.cameras[camera[1]].position[:2], (0, 0), 0), {camera[1]}
    if words.startswith("the person"):
        named = re.fullmatch(r"the person in the (\w+) shirt", words)
        shirt = named[1] if named else _find(sight, words)[0]
        _sure(shirt in sight.people)
        return (sight.stop(shirt, moment).place, (0, 0), 0), sight.showing(shirt, moment)
    (thing,) = (t for t in sight.world.house.things if words == f"the {t.colour} {t.name}")
    half = thing.size[1] / 2, thing.size[0] / 2
    return (thing.base[:2], half, thing.front), sight.showing_thing(thing)


def _gap(one, other):
    (middle, half, front), (point, _, _) = sorted((one, other), key=lambda outline: -outline[1][0])
    turn, away = math.radians(_bearing(middle, point, front)), math.dist(middle, point)
    along, across = abs(away * math.cos(turn)), abs(away * math.sin(turn))
    return math.hypot(max(along - half[0], 0), max(across - half[1], 0))


def _bearing(start, end, heading):
    return (math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) - heading) % 360


def _nearest(sight, origin, rivals):
    _sure(sight.in_one_frame(origin[1], *(views for _, views in rivals.values())))
    return min(rivals, key=lambda option: _gap(origin[0], rivals[option][0])).__eq__


def _doing(sight, options, who, moment):
    deed = _sure(sight.deed(_find(sight, who)[0], int(moment)))
    return lambda option: _deed_in(option) == deed


def _fetching(sight, options, who):
    load = _sure(sight.fetched(_find(sight, who)[0]))
    return lambda option: option.split()[-1] == load


def _meanwhile(sight, options, cue, deed):
    moment = _find(sight, cue)[1]
    return [shirt for shirt, when in sight.doers(_deed_in(deed)) if when == moment].__contains__


def _where(sight, options, who, view):
    _sure(view in sight.views)
    shirt, moment = _find(sight, who)
    seen = sight.glimpses(view, moment).get(shirt)
    words = ("left", "middle", "right")[min(int(3 * seen.column), 2)] if seen else "not"
    return lambda option: words in option.split()


def _closest_then(sight, options, cue, mark):
    return _closest_at(sight, options, _find(sight, cue)[1], mark)


def _closest_at(sight, options, moment, mark):
    rivals = {option: _located(sight, option, int(moment)) for option in options}
    return _nearest(sight, _located(sight, mark, int(moment)), rivals)


def _closer_to_them(sight, options, who, moment):
    return _closest_at(sight, options, moment, who)


def _closer_when(sight, options, who, mark):
    rivals = {option: _located(sight, who, int(option.split()[1])) for option in options}
    return _nearest(sight, _located(sight, mark, None), rivals)


def _cameras(sight, *views):
    _sure(sight.in_one_frame(*({view} for view in views)))
    return [sight.world.cameras[view] for view in views]


def _direction(sight, options, *views):
    one, other = _cameras(sight, *views)
    return COMPASS[round(_bearing(one.position, other.position, one.yaw) / 45) % 8].__eq__


def _turn(sight, options, *views):
    one, other = _cameras(sight, *views)
    word = ("same", "left", "opposite", "right")[round((other.yaw - one.yaw) / 90) % 4]
    return lambda option: word in option.split()


def _from_person(sight, options, who, view):
    shirt, moment = _find(sight, who)
    _sure(sight.in_one_frame(sight.showing(shirt, moment), {view}))
    stop = sight.stop(shirt, moment)
    quarter = _bearing(stop.place, sight.world.cameras[view].position, stop.heading) // 90
    return COMPASS[1 + 2 * int(quarter)].__eq__


def _count(sight, options, what):
    _sure(list(MOMENTS) == sight.moments)
    if deed := _deed_in(what):
        shirts = {shirt for shirt, _ in sight.doers(deed)}
    else:
        shirts = {s for s in sight.present() if what == "appear" or sight.people[s].look.hat}
    return str(len(shirts)).__eq__


_STAND = rf"Stand at the camera of {VIEW} and face the way that it looks\. Seen from above, "
_FORMS = (
    (r"Find (.*)\. What is that person doing at (\d+) s\?", _doing),
    (r"Find (.*)\. What does that person pick up from the floor\?", _fetching),
    (r"At the moment when (.*), someone else (.*)\. What colour is .* shirt\?", _meanwhile),
    (rf"Find (.*)\. Where is that person in {VIEW} at the same moment\?", _where),
    (r"At the moment when (.*), who of these is close\w+ to (.*)\?", _closest_then),
    (r"At (\d+) s, who is closer to (.*)\?", _closest_at),
    (r"Find (.*)\. At (\d+) s, which of these is closer to them\?", _closer_to_them),
    (r"Find (.*)\. Are they closer to (.*) at \d+ s or at \d+ s\?", _closer_when),
    (rf"{_STAND}in which direction is the camera of {VIEW}\?", _direction),
    (rf"{_STAND}which way would you face to look as the camera of {VIEW} does\?", _turn),
    (rf"Stand where (.*) does so, .* In which direction is the camera of {VIEW}\?", _from_person),
    (r"In all the views together, how many different people (.*)\?", _count),
)
