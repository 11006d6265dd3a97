"""The built-in rubrics, and the user's own."""

import pytest
from judged_samples import RUBRIC, frames

import framegate
from framegate.core.errors import UnreadableError
from framegate.rubrics.rubric import built_in, read_rubric
from framegate.tasks.judging import has_rubric
from framegate.tasks.table import TASKS

WALK = {"scene_kept", "goal_kept", "single_agent", "no_collision", "goal_reached"}


def asked(rubric, task, still=False):
    return {question.gate: question for question in rubric.questions(task, still=still)}


def test_only_navigation_and_judged_physics_have_a_rubric():
    assert {task for task in TASKS if has_rubric(task)} == {
        *("nav-top-down", "nav-3d", "nav-slag", "nav-last-mile"),
        *("physics-concepts", "physics-sports"),
    }


@pytest.mark.parametrize("task", ["nav-top-down", "nav-3d", "nav-slag", "nav-last-mile"])
def test_navigation_asks_the_gates_that_apply(task):
    rubric = built_in("navigation")
    gates = WALK | ({"views_agree"} if task == "nav-slag" else set())
    clip, picture = asked(rubric, task), asked(rubric, task, still=True)
    assert (set(clip), set(picture)) == (gates | {"heading_consistent"}, gates)
    assert all(clip[gate].text != picture[gate].text for gate in gates)
    assert (clip["scene_kept"].kind, clip["heading_consistent"].kind) == ("integrity", "process")
    assert rubric.about(task) != rubric.about("other")


def test_physics_asks_the_verifier_s_gates():
    from framegate.verifiers.physics.verifier import GATES

    questions = asked(built_in("physics"), "physics-sports")
    assert {gate: question.kind for gate, question in questions.items()} == GATES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_how_a_rubric_was_saved_changes_nothing(rubric, tmp_path, encoding):
    respelt = RUBRIC.replace('"Is the lid off?"', '"""\n  Is the lid\n  off?\n"""')
    respelt = "# Déjà vu\n" + respelt.replace("= 3", '= "3"').replace("integrity", "Integrity")
    (tmp_path / "other.txt").write_bytes(respelt.replace("\n", "\r\n").encode(encoding))
    assert read_rubric(tmp_path / "other.txt").digest == read_rubric(rubric).digest


def test_a_changed_word_changes_the_digest_under_the_same_version(rubric):
    before = read_rubric(rubric)
    rubric.write_text(RUBRIC.replace("shape", "colour"))
    assert read_rubric(rubric).version == before.version
    assert read_rubric(rubric).digest != before.digest


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (RUBRIC, " ", "empty"),
        (RUBRIC, "version = 1", "holds no gate"),
        (RUBRIC, "version = 1\n[[gates]]\nquestion = 'Is it?'", r"headed \[gates.NAME\]"),
        (RUBRIC, "version = 1\n[gates]\nlid = 'Is it?'", r"headed \[gates.NAME\]"),
        ("version = 3", "", "version: Field required"),
        ("version = 3", "version = 3\nfps = 60", "fps: .* 24"),
        ("version = 3", "version = 3\nfps = nan", "fps"),
        ("version = 3", "version: 3", "not valid TOML.*line 1"),
        ("lid_off", "jar_kept", "not valid TOML.*twice"),
        ("lid_off", '"Lid off"', "cannot name a gate"),
        ("lid_off", "writing_to_grader", "cannot name a gate"),
        ("[gates.lid", "[gate.lid", "no field 'gate'; did you mean gates"),
        ('question = "Is', 'qestion = "Is', "gates.lid_off has no field 'qestion'; did you mean"),
        ("Is the lid off at the end?", " ", "lid_off.question: it is empty"),
        ('"Is the lid off?"', "true", "lid_off.picture: a question, or false"),
        ("integrity", "final", "kind: .*'outcome'"),
        ("[gates.lid", "[tasks.maze.gates.lid", "'maze' is no task that a judge sees"),
        ("[gates.", "[tasks.nav-3d.gates.", "no question without a --task"),
    ],
    ids=range(18),
)
def test_a_faulty_rubric_is_refused_with_its_cause(rubric, old, new, message):
    rubric.write_text(RUBRIC.replace(old, new))
    with pytest.raises(UnreadableError, match=f"jar.toml: .*{message}"):
        framegate.verify(frames(2), rubric=rubric)
