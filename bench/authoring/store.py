"""The database of an authoring folder. It holds no absolute path, and nothing in it is deleted."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from ...core.errors import UsageError
from ..database import AUTHORED_FILE
from ..labels.label import reviewer_name
from ..shared_store import SharedStore, time_now
from .history import Action, History, Step, person_key
from .scene import Footage, Scene
from .wording import Wording


class AuthoringStore(SharedStore):
    FILE = AUTHORED_FILE
    HOLDS = "authored questions"
    APPLICATION_ID = int.from_bytes(b"fgau")
    VERSION = 1
    TABLES = (
        "CREATE TABLE scenes (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE)",
        # `times` are those of its frames, or null where the rate gives them.
        """CREATE TABLE cameras (
            scene INTEGER NOT NULL REFERENCES scenes,
            place INTEGER NOT NULL,
            footage TEXT NOT NULL,
            times TEXT NOT NULL,
            PRIMARY KEY (scene, place)
        )""",
        """CREATE TABLE alignments (
            id INTEGER PRIMARY KEY,
            scene INTEGER NOT NULL REFERENCES scenes,
            person TEXT NOT NULL,
            time TEXT NOT NULL,
            offsets TEXT NOT NULL
        )""",
        "CREATE TABLE questions (id INTEGER PRIMARY KEY, scene INTEGER NOT NULL REFERENCES scenes)",
        """CREATE TABLE steps (
            id INTEGER PRIMARY KEY,
            question INTEGER NOT NULL REFERENCES questions,
            action TEXT NOT NULL,
            person TEXT NOT NULL,
            time TEXT NOT NULL,
            note TEXT NOT NULL,
            wording TEXT
        )""",
    )

    def scenes(self, id: int | None = None) -> list[Scene]:
        cameras: dict[int, list[Footage]] = defaultdict(list)
        chosen, scenes = "WHERE ?1 IS NULL OR scene = ?1", []
        with self.transaction(writes=False) as database:
            query = f"SELECT scene, footage FROM cameras {chosen} ORDER BY scene, place"
            for scene, footage in database.execute(query, (id,)):
                cameras[scene].append(Footage.model_validate_json(footage))
            query = f"SELECT scene, max(id), offsets FROM alignments {chosen} GROUP BY scene"
            aligned = {scene: rest for scene, *rest in database.execute(query, (id,))}
            names = dict(database.execute("SELECT id, name FROM scenes"))
        for scene, footage in cameras.items():
            stamp, saved = aligned.get(scene, (0, "[]"))
            offsets = (*json.loads(saved), *[0.0] * len(footage))[: len(footage)]
            scenes.append(Scene(scene, names[scene], tuple(footage), offsets, stamp))
        return scenes

    def scene(self, id: int) -> Scene:
        if not (found := self.scenes(id)):
            raise UsageError(f"there is no scene {id}")
        return found[0]

    def frame_times(self, scene: int) -> list[list[float] | None]:
        with self.transaction(writes=False) as database:
            query = "SELECT times FROM cameras WHERE scene = ? ORDER BY place"
            return [json.loads(times) for (times,) in database.execute(query, (scene,))]

    def add_scene(self, name: str) -> int:
        with self.transaction() as database:
            return database.execute("INSERT INTO scenes (name) VALUES (?)", (name,)).lastrowid or 0

    def keep_camera(
        self, scene: int, place: int, footage: Footage, times: Sequence[float] | None
    ) -> None:
        with self.transaction() as database:
            values = scene, place, footage.model_dump_json(), json.dumps(times)
            database.execute("INSERT OR REPLACE INTO cameras VALUES (?, ?, ?, ?)", values)

    def add_alignment(self, scene: int, person: str, offsets: Sequence[float]) -> None:
        with self.transaction() as database:
            values = scene, person, time_now(), json.dumps(offsets)
            database.execute("INSERT INTO alignments VALUES (NULL, ?, ?, ?, ?)", values)

    def add_question(self, scene: int) -> int:
        with self.transaction() as database:
            added = database.execute("INSERT INTO questions (scene) VALUES (?)", (scene,))
            return added.lastrowid or 0

    def add_step(
        self, id: int, action: Action, person: str, note: str = "", wording: Wording | None = None
    ) -> None:
        with self.transaction() as database:
            values = id, action, person, time_now(), note, wording and wording.model_dump_json()
            database.execute("INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?)", values)

    def histories(self, *, id: int | None = None, scene: int | None = None) -> list[History]:
        """In the order in which they were first submitted."""
        query = """
            SELECT question, scene, steps.id, action, person, time, note, wording
            FROM steps JOIN questions ON questions.id = question
            WHERE (?1 IS NULL OR question = ?1) AND (?2 IS NULL OR scene = ?2)
            ORDER BY question, steps.id
        """
        with self.transaction(writes=False) as database:
            rows = database.execute(query, (id, scene)).fetchall()
        return [
            History(question, home, tuple(_step(*row[2:]) for row in steps))
            for (question, home), steps in groupby(rows, key=lambda row: row[:2])
        ]

    def history(self, id: int) -> History:
        if not (found := self.histories(id=id)):
            raise UsageError(f"there is no question {id}")
        return found[0]

    def people(self) -> list[str]:
        with self.transaction(writes=False) as database:
            query = "SELECT person FROM steps UNION SELECT person FROM alignments"
            return [person for (person,) in database.execute(query)]

    def person(self, typed: str) -> str:
        """Under the spelling that the folder knows."""
        name = reviewer_name(typed)
        if not (key := person_key(name)):
            raise UsageError("a name needs a letter or a digit")
        return next((known for known in self.people() if person_key(known) == key), name)

    def revision(self) -> int:
        """Grows with every change."""
        counts = (f"(SELECT count(*) FROM {table})" for table in ("cameras", "alignments", "steps"))
        with self.transaction(writes=False) as database:
            return int(database.execute(f"SELECT {' + '.join(counts)}").fetchone()[0])


def holds_authoring(folder: Path) -> bool:
    return (folder / AUTHORED_FILE).is_file()


def _step(id: int, action: Action, person: str, time: str, note: str, words: str | None) -> Step:
    wording = Wording.model_validate_json(words) if words else None
    return Step(id, action, person, time, note, wording)
