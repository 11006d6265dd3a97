"""The real detector and embedder, on an item's own clips. Other backbones are made on the spot."""

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from dressed_people import ANN, BEN, picture

from framegate.core.errors import FramegateError
from framegate.vision import people

pytestmark = pytest.mark.slow

TINY = {
    "hidden_size": 32,
    "num_hidden_layers": 4,
    "num_attention_heads": 2,
    "intermediate_size": 32,
}


@pytest.fixture(scope="module")
def tools():
    """Downloaded in a process of its own, since this one may not reach the hub."""
    fetch = (
        "import sys; from huggingface_hub import snapshot_download\n"
        "for name in sys.argv[1:]:\n"
        "    snapshot_download(name, allow_patterns=['*.json', '*.safetensors'])"
    )
    online = {**os.environ, "HF_HUB_OFFLINE": "0", "HF_HUB_DISABLE_TELEMETRY": "1"}
    command = [sys.executable, "-c", fetch, people.DETECTOR, people.EMBEDDER]
    subprocess.run(command, env=online, check=True)
    return people.load_detector(), people.load_embedder()


def test_the_default_models_match_the_true_people_and_fall_back_on_uniforms(
    tools, tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    clips, truth = import_module("identity_clips"), import_module("identity_truth")
    # The gate opens for about a third of all scenes.
    for scene in range(8):
        views = clips.own_views(1, scene, tmp_path)
        found = people.identify([view.clip for view in views], *tools)
        if found.coverage.is_open:
            break
    assert found.coverage.is_open
    really = [truth.people_in(*pair) for pair in zip(views, found.frames, strict=True)]
    assert set(truth.marks_of(found, really)["  where both gates open"]) == {True}
    alike = people.identify([view.clip for view in clips.hardened(views, "uniforms")], *tools)
    assert alike.identities and not alike.coverage.is_open


@pytest.mark.parametrize(
    ("name", "cause"),
    [("framegate/absent", "cannot be loaded as a detector"), (people.EMBEDDER, "as a detector")],
)
def test_an_unknown_or_unsuitable_model_is_one_line(tools, name, cause):
    with pytest.raises(FramegateError, match=rf"\A{name} .*{cause}.*\Z"):
        people.load_detector(name)


@pytest.mark.parametrize(
    ("kind", "sizes"),
    [("ViT", TINY), ("ResNet", {"hidden_sizes": [16, 32], "depths": [1, 1], "embedding_size": 16})],
)
def test_another_backbone_is_read_from_a_folder(tmp_path, kind, sizes):
    transformers = import_module("transformers")
    transformers.set_seed(0)
    config = getattr(transformers, f"{kind}Config")(**sizes)
    transformers.AutoModel.from_config(config).save_pretrained(tmp_path)
    transformers.ViTImageProcessor().save_pretrained(tmp_path)
    crops = [picture([who], light)[16:80, 16:48] for who, light in ((ANN, 1), (ANN, 0.9), (BEN, 1))]
    ann, dimmer, ben = np.asarray(people.load_embedder(str(tmp_path)).embed(crops))
    assert ann @ dimmer > ann @ ben
