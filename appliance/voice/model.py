"""Fetches Whisper from its maker, and converts it for CTranslate2 without torch."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from engine.values import Refused

REPOSITORY = "openai/whisper-base"
REVISION = "e37978b90ca9030d5170a5c07aadb050351a65bb"
WEIGHTS_SHA256 = "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"
_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")


def is_model(folder: Path) -> bool:
    return all((folder / name).is_file() for name in ("model.bin", "config.json", "tokenizer.json"))


def fetch_model(folder: Path) -> None:
    """The folder appears only once it is whole."""
    from huggingface_hub import hf_hub_download

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".download", dir=folder.parent) as scratch:
            for name in _FILES:
                hf_hub_download(REPOSITORY, name, revision=REVISION, local_dir=scratch)
            with open(Path(scratch, "model.safetensors"), "rb") as weights:
                if hashlib.file_digest(weights, "sha256").hexdigest() != WEIGHTS_SHA256:
                    raise Refused("the model's checksum is wrong: try again")
            convert(Path(scratch), Path(scratch, "converted"))
            shutil.rmtree(folder, ignore_errors=True)
            Path(scratch, "converted").rename(folder)
    except Refused:
        raise
    except Exception as error:  # the hub's client raises those of whichever HTTP library it uses
        raise Refused(f"{REPOSITORY} could not be fetched from huggingface.co: {error}") from None


def convert(source: Path, target: Path) -> None:
    from ctranslate2.specs import WhisperSpec
    from safetensors import safe_open

    shape, generation, tokenizer = (json.loads((source / name).read_text("utf-8")) for name in _FILES[:3])
    spec = WhisperSpec(*(shape[f"{s}_{n}"] for s in ("encoder", "decoder") for n in ("layers", "attention_heads")))
    with safe_open(source / "model.safetensors", "numpy") as weights:
        names = set(weights.keys())

        def tensor(name: str) -> Any:
            if f"model.{name}" in names:
                return weights.get_tensor(f"model.{name}")
            return np.zeros(shape["d_model"], np.float32)  # Whisper's key projections have no bias

        _fill(spec, tensor)
    tokens = {index: text for text, index in tokenizer["model"]["vocab"].items()}
    tokens |= {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
    known = len(tokens)
    spec.register_vocabulary([tokens.get(n, f"<|{(n - known) * 0.02:.2f}|>") for n in range(shape["vocab_size"])])
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.validate()
    spec.optimize("int8")
    target.mkdir()
    spec.save(str(target))
    shutil.copy(source / "tokenizer.json", target)


def _fill(spec: Any, tensor: Callable[[str], Any]) -> None:
    def dense(part: Any, *names: str) -> None:
        part.weight = np.concatenate([tensor(f"{name}.weight") for name in names])
        part.bias = np.concatenate([tensor(f"{name}.bias") for name in names])

    def norm(part: Any, name: str) -> None:
        part.gamma, part.beta = tensor(f"{name}.weight"), tensor(f"{name}.bias")

    def attention(part: Any, name: str, *groups: str) -> None:
        """CTranslate2 wants the query, key and value projections fused in these groups."""
        for linear, group in zip(part.linear, groups, strict=False):
            dense(linear, *(f"{name}.{letter}_proj" for letter in group))
        dense(part.linear[-1], f"{name}.out_proj")
        norm(part.layer_norm, f"{name}_layer_norm")

    dense(spec.encoder.conv1, "encoder.conv1")
    dense(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = tensor("decoder.embed_tokens.weight")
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
