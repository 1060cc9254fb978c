"""JAX from a cold start: writes x + x to out/0.npy."""

import os

import jax
import numpy as np

np.save("out/0.npy", np.asarray(jax.jit(lambda x: x + x)(np.load("x.npy"))))
os._exit(0)  # the other programs tear nothing down either
