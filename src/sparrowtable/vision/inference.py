"""Runs an ONNX network, by onnxruntime or, where that cannot be had, by OpenCV."""

import importlib
from pathlib import Path
from typing import Any, Literal, Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

Backend = Literal["onnxruntime", "opencv"]
Floats = NDArray[np.floating[Any]]
Bytes = NDArray[np.uint8]


class Network(Protocol):
    def run(self, batch: Floats | Bytes) -> Floats: ...


def default_backend() -> Backend:
    try:
        importlib.import_module("onnxruntime")
    except ImportError:  # On Windows it may be installed, and lack Microsoft's C++ runtime.
        return "opencv"
    return "onnxruntime"


def open_network(path: Path, backend: Backend | None = None) -> Network:
    # Read here, because neither library opens a path with Chinese in it on every system.
    model = path.read_bytes()
    return _OnnxRuntime(model) if (backend or default_backend()) == "onnxruntime" else _OpenCv(model)


class PictureNetwork:
    def __init__(self, path: Path, backend: Backend | None = None) -> None:
        self._network, self._is_quantised = open_network(path, backend), ".int8" in path.suffixes

    def run(self, pictures: Bytes) -> Floats:
        """Takes a stack of RGB pictures. A quantised network reads their bytes as they lie."""
        if self._is_quantised:
            return self._network.run(pictures)
        return self._network.run(np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32))


class _OnnxRuntime:
    def __init__(self, model: bytes) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(4, cv2.getNumberOfCPUs())
        # Each picture has a size of its own, so memory kept for one seldom suits the next.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def run(self, batch: Floats | Bytes) -> Floats:
        return np.asarray(self._session.run(None, {self._session.get_inputs()[0].name: batch})[0])


class _OpenCv:
    def __init__(self, model: bytes) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))

    def run(self, batch: Floats | Bytes) -> Floats:
        self._net.setInput(batch)
        return np.array(self._net.forward(), np.float32)
