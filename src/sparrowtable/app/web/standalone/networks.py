"""Stands in for `onnxruntime`, and runs the networks in onnxruntime-web (`page/networks.js`)."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparrowtable.app.web.standalone.darkroom import browser


class SessionOptions:
    def add_session_config_entry(self, _name: str, _value: str) -> None:
        """They concern threads, which the page's script sets up."""


class InferenceSession:
    """Of a network with one input, of floats or bytes, and one output, of floats."""

    def __init__(self, model: bytes, _options: SessionOptions, **_providers: object) -> None:
        self._run = browser().openNetwork(model)

    def get_inputs(self) -> list[SimpleNamespace]:
        return [SimpleNamespace(name="input")]

    def run(self, _outputs: None, inputs: dict[str, NDArray[Any]]) -> list[NDArray[np.float32]]:
        batch = inputs["input"]
        output = self._run(batch.tobytes(), batch.dtype == np.uint8, *batch.shape)
        return [np.frombuffer(output.bytes.to_memoryview(), np.float32).reshape(tuple(output.shape))]
