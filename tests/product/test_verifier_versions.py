"""A verifier's version covers all the code that it imports, so no stale verdict is kept."""

import ast
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
VERIFIERS = sorted(ROOT.glob("verifiers/*/verifier.py"))


@cache
def nodes_of(file):
    return list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))


@cache
def imports_of(file):
    """Lazy ones too."""
    modules = []
    for node in nodes_of(file):
        if isinstance(node, ast.ImportFrom) and node.level:
            module = file.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            modules += [module, *(module / name.name for name in node.names)]
    files = (path for one in modules for path in (one.with_suffix(".py"), one / "__init__.py"))
    return {path for path in files if path.is_file()}


def digested_by(verifier):
    """The folders that it names as its `code`."""
    for node in nodes_of(verifier):
        if isinstance(node, ast.keyword) and node.arg == "code":
            return [ROOT / folder for folder in ast.literal_eval(node.value)]


@pytest.mark.parametrize("verifier", VERIFIERS, ids=lambda file: file.parent.name)
def test_the_version_covers_every_module_that_the_verifier_imports(verifier):
    reached, new = set(), {verifier}
    while new:
        reached |= new
        new = set().union(*map(imports_of, new)) - reached
    assert ROOT / "core/verdict.py" in reached
    folders = digested_by(verifier)
    shared = set(ROOT.glob("verifiers/*.py"))
    assert [f for f in reached - shared if not any(map(f.is_relative_to, folders))] == []
