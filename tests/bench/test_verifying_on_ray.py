"""On a real cluster of two nodes, verdicts are the local ones, whatever dies on the way."""

import os
import pickle
import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import pytest
from click.testing import CliRunner
from foreign_folders import media
from raycluster import open_cluster, wait_for
from scored_folders import mazes, rows, serving, write_untidy

import framegate
from framegate.bench import ray_node, ray_pool
from framegate.bench.jobs import Job, job_versions, score_output
from framegate.bench.pool import ClusterFault
from framegate.bench.ray_driver import TRIES
from framegate.bench.transfer import Parcel
from framegate.bench.verifying import open_pool
from framegate.cli.main import framegate as command
from framegate.core.media import write_clip
from framegate.generators import maze
from framegate.workflows import score as workflow

pytestmark = pytest.mark.skipif(
    find_spec("ray") is None or sys.platform != "linux", reason="needs Ray, on Linux"
)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with open_cluster(private=tmp_path_factory.getbasetemp()) as cluster:
        yield cluster


@pytest.fixture
def cluster(running):
    running.forget()
    return running


@pytest.fixture
def root(tmp_path):
    write_untidy(tmp_path)
    return tmp_path


def score(root, run, outputs=None, **options):
    outputs = outputs or root / "outputs"
    return workflow.score(outputs, items=root / "items", out=root / run, **options)


def in_process(function, jobs, *, workers):
    yield from ((key, function(job)) for key, job in jobs)


def text_job(name="answer.txt"):
    return Job(Parcel(name, maze.solution_text(mazes()[0]).encode()), mazes()[0], frozenset())


def is_gone(pid):
    with suppress(OSError):
        return "zombie" in Path(f"/proc/{pid}/status").read_text()
    return True


@pytest.mark.thorough
def test_a_lists_input_pictures_travel_with_its_outputs(cluster, tmp_path, monkeypatch):
    (tmp_path / "in.png").write_bytes(media("puzzle"))
    (tmp_path / "out.png").write_bytes(media("solved"))
    (listed := tmp_path / "list.csv").write_text("output,input,task\nout.png,in.png,maze")
    monkeypatch.setattr(workflow, "run_jobs", in_process)
    here = workflow.score(listed, out=tmp_path / "here")
    assert workflow.score(listed, out=tmp_path / "run", ray=cluster.address) == here
    assert [row["outcome"] for row in rows(tmp_path / "run")] == ["pass"]


@pytest.mark.thorough
def test_verdicts_are_the_local_ones_though_a_worker_and_a_node_die(cluster, root, monkeypatch):
    cluster.add_node("second")
    item = mazes()[0]
    clips = [f"{item.id}_{sample}.mp4" for sample in "ab"]
    frames = list(maze.solution_frames(item))
    write_clip(root / "outputs" / clips[0], frames[::2] + frames[-1:])
    write_clip(root / "outputs" / clips[1], frames[:20])
    shutil.rmtree(root / "outputs" / f"{item.id}_frames")
    (root / "outputs" / f"{item.id}_link.mp4").symlink_to("nowhere")
    monkeypatch.setattr(workflow, "run_jobs", in_process)
    here = score(root, "here")
    with ThreadPoolExecutor(1) as background, cluster.holding(*clips):
        run = background.submit(score, root, "run", ray=cluster.address)
        busy = {visit.node: visit for visit in map(cluster.visitor, clips)}
        os.kill(busy["head"].pid, signal.SIGKILL)
        cluster.kill_node("second")
    assert run.result() == here
    assert rows(root / "run") == rows(root / "here")
    assert [row["outcome"] for row in rows(root / "run") if row["output"] in clips] == [
        *("pass", "fail")
    ]
    assert [sum(visit.output == clip for visit in cluster.visits()) for clip in clips] == [2, 2]


@pytest.mark.thorough
def test_a_poisonous_output_is_one_error_and_a_resumed_run_sends_no_other(
    cluster, root, monkeypatch
):
    monkeypatch.setattr(workflow, "run_jobs", in_process)
    here = score(root, "run")
    poison = root / "outputs" / f"{mazes()[2].id}_poison.txt"
    poison.write_text("Answer: U")
    frames = root / "outputs" / f"{mazes()[0].id}_frames"
    shutil.copy(frames / "10.png", frames / "11.png")
    resumed = score(root, "run", ray=cluster.address)
    assert (resumed.scored, resumed.reused) == (2, here.scored - 1)
    assert sorted(visit.output for visit in cluster.visits()) == sorted(
        [frames.name, *[poison.name] * TRIES]
    )
    score(root, "here")
    differing = [row for row in rows(root / "run") if row not in rows(root / "here")]
    assert [(row["output"], row["outcome"]) for row in differing] == [(poison.name, "error")]
    assert differing[0]["reason"].startswith(f"its worker died {TRIES} times")


@pytest.mark.thorough
def test_a_url_is_read_by_the_nodes(cluster, root, monkeypatch):
    def files_need_a_login(request):
        return None if request.path.endswith("/") or request.headers["Authorization"] else 401

    (cluster.home / ".netrc").write_text("machine 127.0.0.1 login node password dummy\n")
    monkeypatch.setattr(workflow, "run_jobs", in_process)
    with serving(root / "outputs", files_need_a_login) as host:
        assert score(root, "run", f"http://{host}", ray=cluster.address) == score(root, "here")
    assert rows(root / "run") == rows(root / "here")


@pytest.mark.thorough
def test_ctrl_c_ends_the_jobs_on_the_nodes(cluster, root):
    name = f"{mazes()[0].id}.txt"
    archive = shutil.make_archive(root / "one", "zip", root / "outputs", name)
    call = [sys.executable, "-c", "from framegate.cli.main import main; main()", "score"]
    call += [f"zip://::{archive}", "--items", root / "items", "--out", root / "run"]
    call += ["--ray", cluster.address]
    with (
        cluster.holding(name),
        subprocess.Popen(call, stderr=subprocess.PIPE, text=True, start_new_session=True) as run,
    ):
        worker = cluster.visitor(name)
        os.killpg(run.pid, signal.SIGINT)
        assert run.communicate()[1].splitlines()[-1] == "Interrupted."
        assert run.returncode == 130
        wait_for(lambda: is_gone(worker.pid))


@pytest.mark.thorough
def test_signals_stay_the_callers_and_a_lost_cluster_ends_every_job(cluster):
    numbers = (signal.SIGINT, signal.SIGTERM)
    handlers = [signal.getsignal(number) for number in numbers]
    with cluster.holding("answer.txt"), open_pool(1, cluster.address) as pool:
        assert [signal.getsignal(number) for number in numbers] == handlers
        assert not signal.pthread_sigmask(signal.SIG_BLOCK, []) & set(numbers)
        for key in range(3):
            pool.submit(key, text_job())
        assert pool.collect(0) == []
        pool._driver.kill()  # As Ray does once it has lost the head.
        ended = {}
        while pool.pending:
            ended.update(pool.collect(None))
    lost = ClusterFault(f"the Ray cluster at {cluster.address} was lost")
    assert ended == dict.fromkeys(range(3), lost)


@pytest.mark.thorough
def test_another_framegate_on_a_node_is_refused_and_nothing_is_lost(cluster, root, monkeypatch):
    monkeypatch.setattr(workflow, "run_jobs", in_process)
    score(root, "run")
    monkeypatch.setattr(ray_pool, "build", lambda: "9.9 (0)")
    with pytest.raises(framegate.UsageError, match=r"node .+ has framegate .+ this machine 9\.9"):
        score(root, "run", ray=cluster.address)
    assert rows(root / "run")


@pytest.mark.thorough
def test_bench_verifies_on_the_cluster(cluster, root):
    def bench(run, *more):
        arguments = ["bench", str(root / "items"), "--model", "scripted/cheater@0.5"]
        arguments += ["--modality", "text", "--samples", "3", "--price", "0.01", "--budget", "1"]
        call = CliRunner().invoke(command, [*arguments, "--out", str(root / run), *more])
        assert call.exit_code == 0, call.output
        return rows(root / run)

    there = bench("there", "--ray", cluster.address)
    assert cluster.visits()
    assert there == bench("here", "--verifiers", "1")
    assert {row["outcome"] for row in there} == {"pass", "fail"}


@pytest.mark.thorough
def test_a_record_with_pictures_travels_apart_and_arrives_whole(cluster, tmp_path):
    item = next(framegate.generate("nav-top-down", count=1, seed=0))
    picture = framegate.save_item(item, tmp_path) / "input.png"
    job = Job(Parcel("idle.png", picture.read_bytes()), item, frozenset())
    with open_pool(1, cluster.address) as pool:
        there = [result for _, result in pool.stream([(0, job), (1, job)])]
    assert there == [score_output(job)] * 2


class TestUnfitNodes:
    def answer(self, job, **changed):
        cargo = pickle.dumps((job, {**job_versions(job), **changed}))
        return ray_node.make_entry(ray_node.build())(cargo)

    @pytest.fixture(autouse=True)
    def keep_threads(self, monkeypatch):
        monkeypatch.setattr(ray_node, "use_one_thread", lambda: None)

    def test_another_library(self):
        assert pickle.loads(self.answer(text_job())).status == "pass"
        assert self.answer(text_job(), av="1.0").endswith("and this machine av 1.0")

    def test_no_weights(self, monkeypatch, tmp_path):
        item = next(framegate.generate("math", count=1, seed=0))
        cargo = pickle.dumps((Job(Parcel("a.mp4", b"clip"), item, frozenset()), {}))
        monkeypatch.setenv("FRAMEGATE_OCR_MODELS", str(tmp_path))
        complaint = ray_node.make_entry(ray_node.build())(cargo)
        assert "is not set up" in complaint and str(tmp_path) in complaint

    def test_no_framegate(self):
        from ray import cloudpickle

        node = "import pickle, sys; sys.modules['framegate'] = None; "
        node += "print(pickle.load(sys.stdin.buffer)(b'never unpickled'))"
        entry = cloudpickle.dumps(ray_node.make_entry("1.2"))
        said = subprocess.check_output([sys.executable, "-c", node], input=entry)
        assert b"has no framegate; install 1.2 there" in said

    def test_score_stops_at_the_first_complaint(self, root, monkeypatch):
        def complain(function, jobs, *, workers):
            yield from ((key, ClusterFault("the node is unfit")) for key, _ in jobs)

        monkeypatch.setattr(workflow, "run_jobs", complain)
        with pytest.raises(framegate.UsageError, match="unfit; the results so far are kept"):
            score(root, "run")


class TestWrongAddresses:
    def refused(self, address, cause):
        with pytest.raises(framegate.UsageError, match=cause), open_pool(None, address):
            pass

    @pytest.mark.parametrize(
        "address", ["", "local", "ray://head", "http://127.0.0.1:1", "127.0.0.1:x"]
    )
    def test_not_an_address(self, address):
        self.refused(address, "HOST:PORT, ray://HOST:PORT or auto")

    def test_nothing_listens(self):
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            self.refused(f"127.0.0.1:{closed.getsockname()[1]}", "no Ray cluster answers there")

    def test_something_else_listens(self, cluster, monkeypatch):
        monkeypatch.setattr(ray_pool, "CONNECT_SECONDS", 0.5)
        with socket.create_server(("127.0.0.1", 0)) as silent:
            self.refused(f"127.0.0.1:{silent.getsockname()[1]}", "no answer within")

    def test_ray_is_not_installed(self, monkeypatch):
        monkeypatch.setitem(sys.modules, "ray", None)
        self.refused("auto", r"pip install 'framegate\[ray\]'")
