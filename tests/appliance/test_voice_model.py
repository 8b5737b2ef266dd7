"""The model's conversion, a little at a time, beside CTranslate2's own of the whole."""

import numpy as np
from ctranslate2.specs.common_spec import LinearSpec
from safetensors.numpy import save_file

from appliance.voice.model import _ROWS_AT_ONCE, _Weights


def test_weights_that_are_quantised_in_blocks_are_those_of_the_librarys_quantiser(tmp_path):
    random = np.random.default_rng(1)
    long, short = (random.standard_normal((rows, 8), np.float32) for rows in (2 * _ROWS_AT_ONCE + 5, 3))
    short[1] = 0
    save_file({"model.long": long, "model.short": short}, tmp_path / "weights")
    whole = LinearSpec()
    whole.weight = np.concatenate([long, short])
    whole.validate()
    whole.optimize("int8")
    rows, scales = _Weights(tmp_path / "weights", 8).quantised("long", "short")
    assert (rows.tobytes(), scales.tobytes()) == (whole.weight.to_bytes(), whole.weight_scale.to_bytes())
