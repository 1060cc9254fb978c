"""JAX's side of the benchmark: one JSON request a line in, nanoseconds out."""

import json
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import jax
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec, Sharding, SingleDeviceSharding


@dataclass
class Workload:
    """The workload of workload.go."""

    kind: str
    args: int
    results: int
    elements: int
    devices: int
    copies: bool


Results = Sequence[jax.Array | np.ndarray]


def host_arrays(w: Workload) -> np.ndarray:
    """Returns a row for each argument.

    JAX aliases host memory that is aligned, so only no-copy workloads get that.
    """
    size = w.args * w.elements
    room = np.empty(size + 32, np.float32)
    start = -room.ctypes.data % 64 // 4 + (0 if w.kind == "no-copy" else 1)
    data = room[start : start + size]
    period = np.arange(1, 65522, dtype=np.float32)
    for i in range(0, size, period.size):
        data[i : i + period.size] = period[: size - i]
    return data.reshape(w.args, w.elements)


def placement(devices: int) -> Sharding:
    """Returns an even split of a vector."""
    if devices == 1:
        return SingleDeviceSharding(jax.devices()[0])
    return NamedSharding(Mesh(jax.devices()[:devices], ("x",)), PartitionSpec("x"))


class Trial:
    """A workload, ready to be timed."""

    def __init__(self, w: Workload) -> None:
        self.w = w
        self.host = host_arrays(w)
        self.split = placement(w.devices)
        self.args: list[jax.Array] = []
        if w.kind in ("execute", "gather"):
            self.args = jax.block_until_ready(jax.device_put(list(self.host), self.split))
        self.step = self.make_step()

    def make_step(self) -> Callable[[], Results]:
        """Returns one step. It holds no reference to the trial, which is thus freed at once."""
        w, args, split, x = self.w, self.args, self.split, self.host[0]
        out = np.empty_like(x)

        def program(*xs: jax.Array) -> list[jax.Array]:
            return [v.copy() if w.copies else v + xs[-1] for v in xs[: w.results]]

        compiled = jax.jit(program, keep_unused=True)

        def execute() -> Results:
            results = compiled(*args)
            results[0].block_until_ready()
            return results

        on_host = jax.default_backend() == "cpu"

        def round_trip() -> Results:
            if not on_host:  # asarray is the copy out
                return (np.asarray(compiled(x)[0]),)
            out[:] = np.asarray(compiled(x)[0])
            return (out,)

        def no_copy() -> Results:
            return (np.asarray(compiled(x)[0]),)

        def distribute() -> Results:
            return (jax.device_put(x, split).block_until_ready(),)

        def gather() -> Results:
            return (np.asarray(args.pop()),)

        steps = (execute, round_trip, no_copy, distribute, gather)
        return {step.__name__: step for step in steps}[w.kind.replace("-", "_")]

    def stock(self, steps: int) -> None:
        """Makes a new array over the same shards for each gather, as an array caches its host copy."""
        if self.w.kind == "gather":
            whole = self.args[0]
            shards = [shard.data for shard in whole.addressable_shards]
            for _ in range(steps):
                self.args.append(jax.make_array_from_single_device_arrays(whole.shape, self.split, shards))

    def check(self) -> None:
        """Compares all results of one step with NumPy's."""
        self.stock(1)
        adds = self.w.kind not in ("distribute", "gather") and not self.w.copies
        for i, (got, x) in enumerate(zip(self.step(), self.host[: self.w.results], strict=True)):
            if not np.array_equal(got, x + self.host[-1] if adds else x):
                raise ValueError(f"result {i} is wrong")

    def run(self, steps: int) -> int:
        """Returns the nanoseconds that the steps take."""
        self.stock(steps)
        step = self.step
        start = time.perf_counter_ns()
        for _ in range(steps):
            step()
        return time.perf_counter_ns() - start


def main() -> None:
    """Answers requests until the input ends."""
    for line in sys.stdin:
        reply: dict[str, int | str] = {}
        try:
            match json.loads(line):
                case {"do": "prepare", "workload": fields}:
                    trial = Trial(Workload(**fields))
                case {"do": "check"}:
                    trial.check()
                case {"do": "run", "steps": steps}:
                    reply["took"] = trial.run(steps)
                case {"do": "release"}:
                    del trial
                case _:
                    raise ValueError(f"unknown request: {line}")
        except Exception as error:  # one row's failure does not end the run
            reply["error"] = f"{type(error).__name__}: {error}"
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
