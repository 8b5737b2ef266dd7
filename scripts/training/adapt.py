"""Trains a low-rank addition to Whisper's matrices, which `fetch-model` merges. Run `make voice-adapter`."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import Any, NamedTuple

import numpy as np
import torch
from huggingface_hub import snapshot_download
from peft import LoraConfig, get_peft_model
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch.nn.functional import cross_entropy, gelu
from transformers import WhisperForConditionalGeneration

from appliance.voice import checks, model, recogniser
from hardware.sound.microphone import RATE
from scripts.speech.corpus import CACHE
from scripts.speech.speechocean import FOLDER
from scripts.training.answers import Answers
from scripts.training.rooms import Rooms

STEPS, BATCH, LEARNING_RATE, SEED = 2400, 16, 1e-3, 1
ENCODER_RANK, DECODER_RANK = 16, 4
STRENGTH = 0.75
"""At full strength the adapter hears the corpus's children a little better, but unfamiliar voices worse."""
_WRONG_HINT = 0.2
_SORTED_TOGETHER = 12
_IGNORED = -100


class Batch(NamedTuple):
    features: torch.Tensor
    tokens: torch.Tensor
    labels: torch.Tensor


def batches(rooms: Rooms, tokenizer: Tokenizer) -> Iterator[Batch]:
    """Groups sounds of like length into batches, so that little time goes on padding."""
    chance, end = Random(SEED), tokenizer.token_to_id("<|endoftext|>")
    while True:
        pool = sorted((rooms.any() for _ in range(BATCH * _SORTED_TOGETHER)), key=lambda said: len(said.sound))
        for start in chance.sample(range(0, len(pool), BATCH), _SORTED_TOGETHER):
            group = pool[start : start + BATCH]
            length = len(group[-1].sound) + int(RATE * chance.uniform(0.1, 0.4))
            length += -length % (RATE // 5)  # PyTorch keeps a kernel for each size
            tokens, labels = [], []
            for said in group:
                is_true = said.text and chance.random() > _WRONG_HINT
                hint = len(said.text.split()) if is_true else chance.choice((1, 1, 2, 3))
                prompt, text = (
                    tokenizer.encode(part, add_special_tokens=False).ids
                    for part in (recogniser.prompt_for(hint), said.text and f" {said.text}")
                )
                tokens.append(torch.tensor(prompt + text))
                labels.append(torch.tensor([_IGNORED] * (len(prompt) - 1) + text + [end]))
            yield Batch(
                torch.from_numpy(np.stack([recogniser.features_of(s.sound, length - len(s.sound)) for s in group])),
                torch.nn.utils.rnn.pad_sequence(tokens, True, end),
                torch.nn.utils.rnn.pad_sequence(labels, True, _IGNORED),
            )


def first_letters(tokenizer: Tokenizer, size: int) -> torch.Tensor:
    """Gives each token that begins a word its first letter's place in the alphabet, and the others 26."""
    texts = tokenizer.decode_batch([[number] for number in range(size)])
    starts = {f" {letter}": place for place, letter in enumerate(ascii_lowercase)}
    return torch.tensor([starts.get(text[:2].lower(), 26) for text in texts])


def encoded(encoder: Any, features: torch.Tensor) -> torch.Tensor:
    """Runs the encoder on a short sound. Its own `forward` takes nothing shorter than 30 s."""
    states = gelu(encoder.conv2(gelu(encoder.conv1(features)))).transpose(1, 2)
    states = states + encoder.embed_positions.weight[: states.shape[1]]
    for layer in encoder.layers:
        states = layer(states, None)
    return encoder.layer_norm(states)


def losses(whisper: Any, batch: Batch, letters: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Returns the loss on the tokens, and that on each word's first letter, which is what most cards ask about."""
    with torch.autocast("cpu", torch.bfloat16):
        heard = encoded(whisper.model.encoder, batch.features)
        states = whisper.model.decoder(batch.tokens, encoder_hidden_states=heard, use_cache=False).last_hidden_state
        logits = whisper.proj_out(states[counted := batch.labels != _IGNORED]).float()
    labels = batch.labels[counted]
    chances = torch.zeros(len(labels), 27).index_add(1, letters, logits.softmax(1))
    return cross_entropy(logits, labels), cross_entropy((chances + 1e-9).log(), letters[labels])


def save(whisper: Any, target: Path) -> None:
    parts = {}
    for name, layer in whisper.model.named_modules():
        if hasattr(layer, "lora_A"):
            parts[f"{name}.weight.up"] = layer.lora_B["default"].weight * layer.scaling["default"] * STRENGTH
            parts[f"{name}.weight.down"] = layer.lora_A["default"].weight
    save_file({name: part.detach().half() for name, part in parts.items()}, target)


def main(target: Path = checks.ADAPTER, steps: int = STEPS) -> None:
    torch.manual_seed(SEED)
    source = snapshot_download(
        model.REPOSITORY, revision=model.REVISION, allow_patterns=list(model.FILES), local_dir=CACHE / "whisper"
    )
    tokenizer = Tokenizer.from_file(f"{source}/tokenizer.json")
    whisper = WhisperForConditionalGeneration.from_pretrained(source, dtype=torch.bfloat16)
    ranks = {r"model\.decoder\..*": DECODER_RANK}
    matrices = ["q_proj", "k_proj", "v_proj", "out_proj", "fc1", "fc2"]
    get_peft_model(
        whisper,
        LoraConfig(r=ENCODER_RANK, lora_alpha=16, rank_pattern=ranks, alpha_pattern=ranks, target_modules=matrices),
    )
    learnt = [weights for weights in whisper.parameters() if weights.requires_grad]
    optimiser = torch.optim.AdamW(learnt, LEARNING_RATE, (0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 50, 1 - step / steps))
    letters, recent, began = first_letters(tokenizer, whisper.config.vocab_size), [], time.monotonic()
    for step, batch in zip(range(1, steps + 1), batches(Rooms(Answers(), SEED), tokenizer), strict=False):
        on_tokens, on_letters = losses(whisper, batch, letters)
        (on_tokens + on_letters).backward()
        torch.nn.utils.clip_grad_norm_(learnt, 1)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        recent.append((on_tokens.item(), on_letters.item()))
        if step % 50 == 0 or step == steps:
            tokens, initials = np.mean(recent[-50:], axis=0)
            minutes = (time.monotonic() - began) / 60
            print(f"Step {step} of {steps}, {minutes:.0f} min: loss {tokens:.3f} on tokens, {initials:.3f} on letters")
            save(whisper, target)


if __name__ == "__main__":
    if not FOLDER:
        sys.exit("Set SPEECHOCEAN to the folder of the corpus speechocean762.")
    main()
