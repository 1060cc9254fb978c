"""Trains a small classifier on Fashion-MNIST and exports it for main.go.

Run it with JAX 0.10.2: python export.py FOLDER, where FOLDER holds the data
set's four .gz files (Debian's dataset-fashion-mnist puts them in /usr/share/datasets/fashion-mnist).

Fashion-MNIST is by Han Xiao, Kashif Rasul and Roland Vollgraf of Zalando Research, under the MIT
licence. images.bin holds the first eight of its test images.
"""

import gzip
import json
import sys
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from jax.example_libraries import optimizers

HERE = Path(__file__).parent
SHAPES = [(3, 3, 1, 8), (3, 3, 8, 16), (3, 3, 16, 16), (256, 10)]
Layers = list[tuple[jax.Array, jax.Array]]


def read(split: str) -> tuple[np.ndarray, np.ndarray]:
    def content(name: str, header: int) -> np.ndarray:
        return np.frombuffer(gzip.decompress(Path(sys.argv[1], f"{split}-{name}-ubyte.gz").read_bytes()), np.uint8, offset=header)

    return content("images-idx3", 16).reshape(-1, 28, 28), content("labels-idx1", 8)


def logits(layers: Layers, images: jax.Array) -> jax.Array:
    x = images[..., None] / 255
    for w, b in layers[:-1]:
        x = jax.nn.relu(jax.lax.conv_general_dilated(x, w, (2, 2), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC")) + b)
    w, b = layers[-1]
    return x.reshape(len(x), -1) @ w + b


def loss(layers: Layers, images: jax.Array, labels: jax.Array) -> jax.Array:
    return -jnp.mean(jax.nn.log_softmax(logits(layers, images))[jnp.arange(len(labels)), labels])


def train(images: np.ndarray, labels: np.ndarray) -> Layers:
    start, update, layers_of = optimizers.adam(optimizers.polynomial_decay(0.01, 2000, 0))
    state = start([(jax.nn.initializers.he_normal()(jax.random.key(i), s), jnp.zeros(s[-1])) for i, s in enumerate(SHAPES)])
    step = jax.jit(lambda i, state, x, y: update(i, jax.grad(loss)(layers_of(state), x, y), state))
    for i, batch in enumerate(np.random.default_rng(0).integers(len(images), size=(2000, 64))):
        state = step(i, state, images[batch], labels[batch])
    return layers_of(state)


def main() -> None:
    layers = train(*read("train"))

    @jax.jit
    def classify(images: jax.Array) -> tuple[jax.Array, jax.Array]:
        probabilities = jax.nn.softmax(logits(layers, images))
        return probabilities.argmax(-1), probabilities.max(-1)

    images, labels = read("t10k")
    print("test accuracy:", np.mean(classify(images)[0] == labels))
    classes, confidences = classify(images[:8])
    (HERE / "model.mlir").write_text(classify.lower(images[:8]).as_text())  # the weights become constants
    (HERE / "images.bin").write_bytes(images[:8].tobytes())
    (HERE / "testdata" / "jax.json").write_text(json.dumps({"classes": classes.tolist(), "confidences": confidences.tolist()}) + "\n")


if __name__ == "__main__":
    main()
