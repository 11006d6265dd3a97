"""The manual's links lead somewhere and reach every page, and its commands exist."""

import re
import runpy
import shlex
import sys
from pathlib import Path

import click
import pytest

from framegate.cli.main import framegate
from framegate.tasks.table import TASKS

ROOT = Path(__file__).resolve().parents[2]
README, INDEX = ROOT / "README.md", ROOT / "docs/reference/README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def links_of(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose_of(page))):
        name, _, anchor = link.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def commands_of(page):
    code = "".join(re.findall(r"^```\w*\n(.*?)^```", page.read_text("utf-8"), re.S | re.M))
    return re.findall(r"^\s*framegate (.*)", code.replace("\\\n", " "), re.MULTILINE)


def unknown_words(line):
    name, *words = shlex.split(line, comments=True)
    if name not in framegate.commands:
        return [name]
    parameters = framegate.commands[name].get_params(click.Context(framegate.commands[name]))
    known = {flag for each in parameters for flag in (*each.opts, *each.secondary_opts)}
    flags = [word.strip("[]").partition("=")[0] for word in words]
    return [flag for flag in flags if re.match(r"--?[a-z]", flag) and flag not in known]


@each_page
def test_every_link_leads_to_a_file_and_one_heading(page):
    for target, anchor in links_of(page):
        assert target.exists(), target
        assert not anchor or anchors_of(target).count(anchor) == 1, f"{target}#{anchor}"


def test_every_page_is_linked_from_the_readme_or_the_index():
    in_readme, in_index = ({target for target, _ in links_of(page)} for page in (README, INDEX))
    reference = set(INDEX.parent.glob("*.md")) - {INDEX}
    assert reference - in_index == set()
    assert set(PAGES) - reference - in_readme == {README}


@each_page
def test_every_documented_command_and_flag_exists(page):
    assert {line: words for line in commands_of(page) if (words := unknown_words(line))} == {}


def test_a_wrong_command_or_flag_is_noticed(tmp_path):
    (page := tmp_path / "page.md").write_text(
        "```sh\nframegate scores x\nframegate score x [--no-media] \\\n  --outt=y  # --no\n```\n"
    )
    assert [unknown_words(line) for line in commands_of(page)] == [["scores"], ["--outt"]]


def test_the_gallery_shows_every_task():
    shown = re.findall(r"gallery/([\w-]+)\.webp", prose_of(ROOT / "docs/tasks.md"))
    assert sorted(shown) == sorted(TASKS)


@pytest.mark.skipif(sys.platform == "win32", reason="The README's commands are for a POSIX shell")
@pytest.mark.parametrize(
    ("readme", "complaint"),
    [
        ("```sh\ntouch made\nrm made\nrm made\n```\n", "exited 1, not 0"),
        ("```sh\nfalse  # exits 1\ntrue  # exits 3\n```\n", "exited 0, not 3"),
        ("```python\nimport os\nos.environ['SOME_API_KEY']\n```\n", "exited 1, not 0"),
        ("```sh\nmake test\n```\n", "Nothing runs"),
        ("```\ntrue\n```\n", "cannot be run"),
        ("```sh\ntrue\n```\n- Then:\n  ```sh\n  false\n  ```\n", "unindented"),
    ],
)
def test_the_readme_check_lets_nothing_slip(readme, complaint, tmp_path, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "dummy")
    check = runpy.run_path(str(ROOT / ".ci/check_readme.py"))
    with pytest.raises(SystemExit, match=complaint):
        check["run_steps"](list(check["steps_of"](readme)), tmp_path, ci_lines=[])
