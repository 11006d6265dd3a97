"""Published sets in their native shapes. The rows here are our own."""

import dataclasses
import hashlib
import json
import socket
import sys
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from click.testing import CliRunner

import framegate
from framegate.cli.generate import generate
from framegate.core.errors import UnreadableError, UsageError
from framegate.generators.math import solution_text
from framegate.generators.math.published.calculations import worked_lines
from framegate.generators.math.published.catalogue import DATA_SETS
from framegate.generators.math.published.download import cache_folder, is_pinned
from framegate.generators.math.published.locate import file_of
from framegate.generators.math.published.mending import bare_key, mended
from framegate.generators.math.published.rows import contents_of, read_rows

GSM8K = {
    "question": "Zoë has $3 and 50% of $2,400. How much?",
    "answer": "Half is $<<2400*.5=1200>>1,200.\nSo <<1200+3=1203>>1,203.\n#### 1,203",
}
FIGURE = {"problem": "Find $x$.\n[asy]draw((0,0)--(1,1));[/asy]", "answer": "4"}


def sums(count, **fields):
    return [{"problem": f"Add {n} to 1000.", "answer": 1000 + n, **fields} for n in range(count)]


def lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def saved(file, rows):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(lines(rows), encoding="utf-8")
    return file


def items(**options):
    return list(framegate.generate("math", **options))


def problems(**options):
    return [item.puzzle["problem"] for item in items(**options)]


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FRAMEGATE_CACHE", str(tmp_path / "cache"))


@pytest.mark.parametrize(
    ("row", "key", "level"),
    [
        (GSM8K, "1203", "easy"),
        ({"problem": "Halve $1$.", "answer": r"\frac12", "level": 2}, r"\frac12", "easy"),
        ({"problem": "Go.", "solution": r"$\boxed{2^{3}}$", "level": "Level 5"}, "2^{3}", "medium"),
        ({"ID": "2024-I-1", "Problem": "Square $5$.", "Answer": "025"}, "25", "medium"),
        ({"problem": "Go.", "answer": "\\[\n\\boxed{n}\n\\]", "difficulty": 4.5}, "n", "hard"),
        ({"problem": "Take $1$ from $1$.", "answer": 0, "difficulty": 1.5}, "0", "easy"),
    ],
)
def test_each_native_shape_is_read(tmp_path, row, key, level):
    (item,) = items(source=saved(tmp_path / "a.jsonl", [row]))
    assert (item.puzzle["answer"], item.level) == (key, level)
    assert item.settings == {"source": "files", "row": 1}


def test_gsm8k_is_plain_text_and_keeps_its_working(tmp_path):
    (item,) = items(source=saved(tmp_path / "a.jsonl", [GSM8K]))
    assert item.puzzle["problem"] == r"Zoë has \$3 and 50\% of \$2,400. How much?"
    assert item.prompts["text"].startswith(GSM8K["question"])
    assert solution_text(item).endswith(" 0.5 = 1200\n1200 + 3 = 1203\nAnswer: 1203\n")


def test_invisible_characters_do_not_cost_a_row(tmp_path):
    row = GSM8K | {"question": "\x1b[1mHow\x1b[0m mu\u200bch?\x00"}
    assert problems(source=saved(tmp_path / "a.jsonl", [row])) == ["How much?"]


def test_only_true_calculations_are_kept():
    notes = "<<10/3=3.33>> <<5=5>> <<1/0=0>> <<9**9**9=1>> <<2+2=5>> <<7-(1+2)=4>>"
    assert worked_lines(notes) == ("7 - (1 + 2) = 4",)


@pytest.mark.parametrize(
    ("damaged", "whole"),
    [
        ("$\frac{1}{2} \times 3$ to\tthe end", r"$\frac{1}{2} \times 3$ to the end"),
        (r"$a \equal{} b \plus{} c$.$", "$a = b + c$."),
        ("Find it. [hide=Hint]It is 4.[/hide]\n[i]", "Find it."),
        (r"\begin{cases}a & b \ c & d\end{cases}", r"\begin{cases}a & b \\ c & d\end{cases}"),
        (r"\begin{cases}a \ b \\ c\end{cases}", r"\begin{cases}a \ b \\ c\end{cases}"),
    ],
)
def test_scraping_damage_is_mended(damaged, whole):
    assert mended(damaged) == whole


@pytest.mark.parametrize(
    ("answer", "key"),
    [
        (r"$\boxed{ \frac{1}{7}} .$", r"\frac{1}{7}"),
        (r"\\frac{5}{9}", r"\frac{5}{9}"),
        ("\N{MINUS SIGN}3", "-3"),
        ("0.05", "0.05"),
        ("000", "0"),
        (r"\$36", r"\$36"),
        (r"2\boxed{3}", r"2\boxed{3}"),
    ],
)
def test_a_key_is_unwrapped_and_never_changed(answer, key):
    assert bare_key(answer) == key


@pytest.mark.parametrize(
    "spell",
    [
        lambda rows: lines(rows).encode("utf-8-sig"),
        lambda rows: lines(rows).encode("utf-16"),
        lambda rows: lines(rows).replace("\n", "\r\n\r\n").encode(),
        lambda rows: json.dumps(rows, indent=1).encode(),
        lambda rows: lines(rows[::-1] * 2).encode(),
    ],
)
def test_another_spelling_of_a_file_gives_the_same_items(tmp_path, spell):
    rows = [GSM8K, *sums(3)]
    (tmp_path / "b").write_bytes(spell(rows))
    clean, other = items(source=saved(tmp_path / "a.jsonl", rows)), items(source=tmp_path / "b")
    assert [(i.id, i.puzzle) for i in other] == [(i.id, i.puzzle) for i in clean]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"[]", "no problems"),
        (b'{"problem": "a", "answer": 1}\n{"problem": "b', "line 2"),
        (b'{"problem": "a", "answer": 1}\n{"answer": 2}', 'row 2: has no "problem"'),
        (b'{"problem": "a"}', 'row 1: has no "answer"'),
        (b'{"problem": "a", "answer": NaN}', 'row 1: has no "answer"'),
        (b'{"problem": "a", "answer": [1]}', "text or a number"),
        (b'{"problem": "a", "answer": 1, "answer": 2}', "two different values"),
        (b'{"problem": "\xe9"}', "UTF-8"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause):
    (tmp_path / "bad.jsonl").write_bytes(content)
    with pytest.raises(UnreadableError, match=f"bad.jsonl: .*{cause}"):
        items(source=tmp_path / "bad.jsonl")


def test_parquet_gives_the_same_items(tmp_path):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    file = tmp_path / "a.parquet"
    parquet.write_table(arrow.Table.from_pylist(sums(3)), file)
    assert items(source=file) == items(source=saved(tmp_path / "a.jsonl", sums(3)))
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(UnreadableError, match="damaged Parquet"):
        items(source=file)


def test_parquet_without_its_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    (tmp_path / "a.parquet").write_bytes(b"PAR1")
    with pytest.raises(UsageError, match=r"framegate\[parquet\]"):
        items(source=tmp_path / "a.parquet")


def test_rows_that_are_left_out_of_a_file_are_named(tmp_path):
    shown = {"problem": "In the diagram below, find $x$.", "answer": "4"}
    sentence = {"problem": "Who wins?", "answer": "Ann wins if $n$ is odd."}
    (item,) = items(source=saved(tmp_path / "a.jsonl", [FIGURE, *sums(1), shown, sentence]))
    assert item.settings["warning"] == (
        "Left out of a.jsonl: row 1 (it needs a figure), row 3 (it needs a figure), "
        "row 4 (its answer is a sentence)."
    )


def test_aime_keeps_a_problem_without_its_drawing(tmp_path):
    (item,) = items(source="AIME 2024", data=saved(tmp_path / "a.jsonl", [FIGURE]))
    assert (item.puzzle["problem"], item.level) == ("Find $x$.", "hard")
    assert "without its figure" in item.settings["warning"]
    assert "not the pinned copy of aime24" in item.settings["warning"]


@pytest.mark.thorough
def test_the_mix_has_the_papers_shares(tmp_path):
    for name in ("GSM8K/main", "MATH-500", "aime_2024", "aime25", "Omni-MATH"):
        saved(tmp_path / name / "test.jsonl", sums(170))
    saved(tmp_path / "GSM8K/main/train.jsonl", sums(1))
    mix = items(source="mmgr", data=tmp_path)
    shares = Counter(item.settings["source"] for item in mix)
    assert shares == {"gsm8k": 50, "math500": 50, "aime24": 30, "aime25": 30, "omni-math": 167}
    assert len({item.id for item in mix}) == 327
    assert {item.settings["source"] for item in mix[:5]} == set(shares)
    assert {item.id for item in items(source="gsm8k", data=tmp_path)} < {item.id for item in mix}


def test_the_seed_orders_the_standard_set_and_a_count_extends_it(tmp_path):
    chosen = {"source": "aime25", "data": saved(tmp_path / "a.jsonl", sums(40))}
    first, other = problems(**chosen), problems(**chosen, seed=1)
    assert first != other and sorted(first) == sorted(other)
    everything = problems(**chosen, count=40)
    assert everything[:30] == first and len(set(everything)) == 40
    with pytest.raises(UsageError, match="only 40"):
        items(**chosen, count=41)


def test_a_wrong_call_names_its_cause(tmp_path):
    file = saved(tmp_path / "gsm8k/a.jsonl", sums(2, level=1))
    saved(tmp_path / "gsm8k/b.jsonl", sums(2))
    for options, cause in [
        ({"source": "gsm9k"}, "is not gsm8k, math500"),
        ({"data": tmp_path}, "data needs a source"),
        ({"source": "gsm8k", "data": tmp_path / "none"}, "no such file"),
        ({"source": "gsm8k", "data": tmp_path}, "several files"),
        ({"source": "aime24", "data": tmp_path}, "no test file of aime24"),
        ({"source": "mmgr", "data": file}, "needs a folder"),
        ({"source": file, "level": "hard"}, "no hard problem"),
    ]:
        with pytest.raises(UsageError, match=cause):
            items(**options)


def test_another_sets_file_is_not_taken_for_the_one_asked_for(tmp_path):
    saved(tmp_path / "gsm8k/test.jsonl", sums(2))
    with pytest.raises(UsageError, match="no test file of aime24"):
        items(source="aime24", data=tmp_path)


def test_the_command_names_the_source(tmp_path):
    file = saved(tmp_path / "a.jsonl", [GSM8K])
    arguments = ["--source", "gsm8k", "--data", str(file), "--out", str(tmp_path / "out")]
    result = CliRunner().invoke(generate, ["math", *arguments])
    assert result.exit_code == 0 and "from gsm8k" in result.stdout
    (folder,) = (tmp_path / "out/math").iterdir()
    assert framegate.load_item(folder).puzzle["source"] == "gsm8k"


@pytest.fixture
def server(monkeypatch):
    """Stands in for the host of GSM8K, on the loopback interface."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            host.requests += 1
            self.send_response(host.status)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(host.content)

        def log_message(self, *_):
            pass

    content = lines([GSM8K]).encode()
    with HTTPServer(("127.0.0.1", 0), Handler) as host:
        host.content, host.status, host.requests = content, 200, 0
        pinned = dataclasses.replace(
            DATA_SETS["gsm8k"],
            address=f"http://127.0.0.1:{host.server_port}/test.jsonl",
            size=len(content),
            sha256=hashlib.sha256(content).hexdigest(),
        )
        monkeypatch.setitem(DATA_SETS, "gsm8k", pinned)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        yield host
        host.shutdown()


def cached():
    return [file for file in cache_folder().rglob("*") if file.is_file()]


def test_a_download_happens_once_and_again_if_its_copy_is_damaged(server):
    first = items(source="gsm8k")
    assert items(source="gsm8k") == first and server.requests == 1
    (file,) = cached()
    file.write_bytes(server.content.replace(b"1,203", b"1,204"))
    assert items(source="gsm8k") == first and server.requests == 2


@pytest.mark.parametrize(
    ("status", "damage", "cause"),
    [
        (200, bytes.upper, "wrong checksum"),
        (200, lambda content: content[:20], "wrong checksum"),
        (404, bytes, "HTTP 404"),
    ],
)
def test_a_bad_download_leaves_nothing(server, status, damage, cause):
    server.status, server.content = status, damage(server.content)
    with pytest.raises(UnreadableError, match=f"{cause}.*--data"):
        items(source="gsm8k")
    assert cached() == []


def test_offline_says_how_to_go_on(server, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{deaf.getsockname()[1]}/test.jsonl"
        monkeypatch.setitem(
            DATA_SETS, "gsm8k", dataclasses.replace(DATA_SETS["gsm8k"], address=address)
        )
        with pytest.raises(UnreadableError, match=r"could not be downloaded .*--data"):
            items(source="gsm8k")


def test_a_cache_that_cannot_be_written_says_so(server):
    cache_folder().write_text("a file")
    with pytest.raises(UnreadableError, match="FRAMEGATE_CACHE"):
        items(source="gsm8k")


@pytest.mark.parametrize("name", DATA_SETS)
def test_the_pins_are_those_of_the_published_files(shared, name):
    file = file_of(DATA_SETS[name], shared / "data", alone=False)
    assert is_pinned(file, DATA_SETS[name])
    assert contents_of(read_rows(file)) == DATA_SETS[name].contents


@pytest.mark.parametrize("name", ["aime24", "aime25"])
def test_every_aime_problem_is_posed_and_the_file_is_known_by_content(shared, name):
    file = shared / "data/aime" / name / "test.jsonl"
    assert [item.settings["source"] for item in items(source=file)] == [name] * 30
    with pytest.raises(UsageError, match=f"this is {name}, not gsm8k"):
        items(source="gsm8k", data=file)
