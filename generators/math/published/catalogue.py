"""The published sets, each pinned to one file. None of them ships with framegate."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

MIX: Final = "mmgr"
"""Every set, in the MMGR paper's proportions."""
FILES: Final = "files"
"""The source that an item names if it comes from a file that is none of these sets."""
_GITHUB: Final = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class DataSet:
    name: str
    share: int
    """Its items in the paper's mix."""
    address: str
    size: int
    sha256: str
    contents: str
    """`rows.contents_of` its problems, which knows it in any file format."""
    folder_names: str
    """A pattern for its paths, in lower case and without punctuation."""
    figures_only_illustrate: bool = False
    """Its problems are worded to be solved without their drawings."""


_SETS: Final = (
    DataSet(
        "gsm8k",
        50,
        f"{_GITHUB}/openai/grade-school-math/3101c7d5072418e28b9008a6636bde82a006892c"
        "/grade_school_math/data/test.jsonl",
        749_738,
        "3730d312f6e3440559ace48831e51066acaca737f6eabec99bccb9e4b3c39d14",
        "6ad7dc6d759d340c",
        "gsm8k|gradeschoolmath",
    ),
    DataSet(
        "math500",
        50,
        # Byte for byte the file of openai/prm800k, which keeps it in Git LFS.
        f"{_GITHUB}/KbsdJames/omni-math-rule/4793415ef37d31c9cdb4e5b82dbe172f76f8cf08"
        "/evaluation/data/math/test.jsonl",
        446_564,
        "35dc41080a3680858b27fa7e0533d2d547825316fc5dafe5d316f4ccc5a06132",
        "18be983bbf9ba51e",
        "math500|mathsplits",
    ),
    DataSet(
        "aime24",
        30,
        f"{_GITHUB}/QwenLM/Qwen2.5-Math/a45202bd16f1ec06f433442dc1152d0074773465"
        "/evaluation/data/aime24/test.jsonl",
        156_944,
        "af2b8bd2aa911b6333ad0df32f3ca05c7ae8ed10f1731f4372c8ae26990bf7ac",
        "6d54e74557bd655e",
        "aime(20)?24",
        figures_only_illustrate=True,
    ),
    DataSet(
        "aime25",
        30,
        f"{_GITHUB}/Utaotao/Simple-OPD/48234d0b9cabf9d0e01a4e8f0e5b965ab751cde6"
        "/data/aime25/test.jsonl",
        15_523,
        "e995bec399cc171f79bdf0c8d103575beb2b394bd2b20c964b9ec909491b3a30",
        "e17cee817d8614a6",
        "aime(20)?25",
        figures_only_illustrate=True,
    ),
    DataSet(
        "omni-math",
        167,
        f"{_GITHUB}/KbsdJames/omni-math-rule/4793415ef37d31c9cdb4e5b82dbe172f76f8cf08"
        "/omni_math_rule.jsonl",
        3_998_868,
        "d566d5b5a9865a04b507fdc4c0669cf0ff391748e13f190ecc925e78b584b172",
        "cb26b47142367ba8",
        "omnimath",
    ),
)
DATA_SETS: Final = {data_set.name: data_set for data_set in _SETS}
