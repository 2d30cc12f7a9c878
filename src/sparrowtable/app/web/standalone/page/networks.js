// Runs ONNX networks in onnxruntime-web. Its JavaScript only gives promises, for which Python cannot wait, so
// this calls the C functions beneath it. They may change with its version, which is pinned.

import { bytesOf, runtime, unpacked } from "./python.js";

const [FLOATS, BYTES, ON_THE_CPU, ALL_OPTIMISATIONS, ONLY_ERRORS, WORD] = [1, 2, 1, 99, 3, 4];
const THREADS = crossOriginIsolated ? Math.min(4, navigator.hardwareConcurrency) : 1;

/** @type {any} */
let ort;

export async function loadNetworks() {
  const wasmBinary = await (await unpacked("runtime/ort-wasm-simd-threaded.wasm.packed")).arrayBuffer();
  ort ??= await (await runtime("ort-wasm-simd-threaded.mjs")).default({ wasmBinary, numThreads: THREADS });
  check(ort._OrtInit(THREADS, ONLY_ERRORS) === 0);
}

/** @param {any} model */
export function openNetwork(model) {
  const options = ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, ONLY_ERRORS, 0, 0);
  const file = bytesOf(model);
  const session = withCopy(file, (at) => ort._OrtCreateSession(at, file.length, options));
  ort._OrtReleaseSessionOptions(options);
  check(session);
  const [inputName, outputName] = [0, 1].map(
    (index) => filled(2, ([name, metadata]) => ort._OrtGetInputOutputMetadata(session, index, name, metadata))[0],
  );
  return (/** @type {any} */ batch, /** @type {boolean} */ isOfBytes, /** @type {number[]} */ ...shape) => {
    const content = bytesOf(batch);
    return withCopy(content, (at) => {
      const input = withWords(shape, ([sides]) =>
        ort._OrtCreateTensor(isOfBytes ? BYTES : FLOATS, at, content.length, sides, shape.length, ON_THE_CPU),
      );
      const [output] = withWords([inputName, input, outputName], ([names, inputs, wanted]) =>
        filled(1, ([outputs]) => ort._OrtRun(session, names, inputs, 1, wanted, 1, outputs, 0)),
      );
      const result = contentOf(output);
      for (const tensor of [input, output]) ort._OrtReleaseTensor(tensor);
      return result;
    });
  };
}

/** @param {number} tensor */
function contentOf(tensor) {
  const [, data, sides, rank] = filled(4, (places) => ort._OrtGetTensorData(tensor, ...places));
  const shape = Array.from({ length: rank }, (_, axis) => ort.getValue(sides + axis * WORD, "i32"));
  ort._OrtFree(sides);
  return { shape, bytes: ort.HEAPU8.slice(data, data + shape.reduce((size, side) => size * side, WORD)) };
}

/**
 * The words that a C function writes through its pointers.
 * @param {number} count
 * @param {(places: number[]) => number} call Gives 0 for success.
 * @returns {number[]}
 */
function filled(count, call) {
  return withWords(Array(count).fill(0), (places) => {
    check(call(places) === 0);
    return places.map((place) => ort.getValue(place, "*"));
  });
}

/**
 * @template T
 * @param {number[]} words
 * @param {(places: number[]) => T} use
 */
function withWords(words, use) {
  return withCopy(new Uint8Array(Uint32Array.from(words).buffer), (at) => use(words.map((_, n) => at + n * WORD)));
}

/**
 * @template T
 * @param {Uint8Array} bytes
 * @param {(at: number) => T} use
 */
function withCopy(bytes, use) {
  const at = ort._malloc(bytes.length);
  try {
    ort.HEAPU8.set(bytes, at);
    return use(at);
  } finally {
    ort._free(at);
  }
}

/** @param {unknown} succeeded */
function check(succeeded) {
  if (succeeded) return;
  const [, message] = filled(2, (places) => ort._OrtGetLastError(...places));
  throw new Error(ort.UTF8ToString(message));
}
