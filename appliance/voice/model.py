"""Fetches Whisper from its maker, adds the box's own training, and converts it for CTranslate2 without torch."""

import json
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from safetensors.numpy import load_file

from appliance.voice.checks import ADAPTER, ADAPTER_MARK, sha256
from engine.values import Refused

REPOSITORY = "openai/whisper-base.en"
REVISION = "911407f4214e0e1d82085af863093ec0b66f9cd6"
WEIGHTS_SHA256 = "d4dd5542fd6a1d35639e21384238f3bfe6c557c849d392b5905d33ee29e71db5"
FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
_ROWS_AT_ONCE = 2048


def fetch_model(folder: Path, adapter: Path | None = ADAPTER) -> None:
    """Downloads and converts the model into a folder, which appears only once it is whole.

    With no adapter it is stock Whisper, for training and the benchmark.
    """
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".download", dir=folder.parent) as scratch:
            for name in FILES:
                hf_hub_download(REPOSITORY, name, revision=REVISION, local_dir=scratch)
            if sha256(Path(scratch, "model.safetensors")) != WEIGHTS_SHA256:
                raise Refused("the model's checksum is wrong: try again")
            convert(Path(scratch), Path(scratch, "converted"), adapter)
            shutil.rmtree(folder, ignore_errors=True)
            Path(scratch, "converted").rename(folder)
    except Refused:
        raise
    except Exception as error:  # the hub's client raises those of whichever HTTP library it uses
        raise Refused(f"{REPOSITORY} could not be fetched from huggingface.co: {error}") from None


def convert(source: Path, target: Path, adapter: Path | None) -> None:
    shape, generation, tokenizer = (json.loads((source / name).read_text("utf-8")) for name in FILES[:3])
    spec = WhisperSpec(*(shape[f"{s}_{n}"] for s in ("encoder", "decoder") for n in ("layers", "attention_heads")))
    _fill(spec, _Weights(source / "model.safetensors", shape["d_model"], adapter))
    tokens = {index: text for text, index in tokenizer["model"]["vocab"].items()}
    tokens |= {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
    known = len(tokens)
    spec.register_vocabulary([tokens.get(n, f"<|{(n - known) * 0.02:.2f}|>") for n in range(shape["vocab_size"])])
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.validate()
    spec.optimize()
    target.mkdir()
    spec.save(str(target))
    shutil.copy(source / "tokenizer.json", target)
    if adapter:
        (target / ADAPTER_MARK).write_text(sha256(adapter))


class _Weights:
    """Whisper's weights, read a little at a time: CTranslate2's own quantiser would overfill a Zero 2 W's memory.

    The file is opened for each read, since what has been read stays in memory for as long as it is open.
    """

    def __init__(self, path: Path, width: int, adapter: Path | None = None) -> None:
        self._open: Callable[[], Any] = lambda: safe_open(path, "numpy")
        self._width = width
        self._added = load_file(adapter) if adapter else {}
        with self._open() as file:
            names = file.keys()
            self._rows = {name.removeprefix("model."): file.get_slice(name).get_shape()[0] for name in names}

    def tensor(self, name: str) -> Any:
        if name not in self._rows:
            return np.zeros(self._width, np.float32)  # Whisper's key projections have no bias
        return np.concatenate(list(self._blocks(name)))

    def quantised(self, *names: str) -> tuple[Any, Any]:
        """Returns these tensors' rows as int8, and the scale that took each row's largest value to 127."""
        rows, scales = [], []
        for block in (block for name in names for block in self._blocks(name)):
            flat = block.reshape(len(block), -1)
            largest = np.abs(flat).max(axis=1)
            scales.append(127 / np.where(largest > 0, largest, np.float32(127)))
            rows.append(np.rint(flat * scales[-1][:, None]).astype(np.int8).reshape(block.shape))
        return np.concatenate(rows), np.concatenate(scales)

    def _blocks(self, name: str) -> Iterator[Any]:
        for start in range(0, self._rows[name], _ROWS_AT_ONCE):
            rows = slice(start, min(start + _ROWS_AT_ONCE, self._rows[name]))
            with self._open() as file:
                block = file.get_slice(f"model.{name}")[rows]
            if f"{name}.up" in self._added:
                block += np.matmul(self._added[f"{name}.up"][rows], self._added[f"{name}.down"], dtype=np.float32)
            yield block


def _fill(spec: Any, weights: _Weights) -> None:
    tensor = weights.tensor

    def dense(part: Any, *names: str) -> None:
        part.weight, part.weight_scale = weights.quantised(*(f"{name}.weight" for name in names))
        part.bias = np.concatenate([tensor(f"{name}.bias") for name in names])

    def norm(part: Any, name: str) -> None:
        part.gamma, part.beta = tensor(f"{name}.weight"), tensor(f"{name}.bias")

    def attention(part: Any, name: str, *groups: str) -> None:
        """Fills an attention block, whose query, key and value projections CTranslate2 wants fused in `groups`."""
        for linear, group in zip(part.linear, groups, strict=False):
            dense(linear, *(f"{name}.{letter}_proj" for letter in group))
        dense(part.linear[-1], f"{name}.out_proj")
        norm(part.layer_norm, f"{name}_layer_norm")

    dense(spec.encoder.conv1, "encoder.conv1")
    dense(spec.encoder.conv2, "encoder.conv2")
    embeddings = spec.decoder.embeddings
    embeddings.weight, embeddings.weight_scale = weights.quantised("decoder.embed_tokens.weight")
    spec.decoder.projection.weight = embeddings.weight  # stored as an alias, which shares the scale too
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = tensor(f"{side}.embed_positions.weight")
        norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{side}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", "qkv")
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", "q", "kv")
            dense(layer.ffn.linear_0, f"{name}.fc1")
            dense(layer.ffn.linear_1, f"{name}.fc2")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
