"""JAX's side of the benchmark: a worker that answers the requests of remote.go.

Its arguments are the folder of export.py, the coordinator's address, the number of processes and its index.
"""

import functools
import json
import math
import os
import socket
import sys
import time
import timeit
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, BinaryIO

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental.compilation_cache import compilation_cache
from jax.sharding import Mesh, NamedSharding, PartitionSpec, SingleDeviceSharding

Results = Sequence[jax.Array | np.ndarray]
Step = Callable[[], Results]
Function = Callable[..., Results]

TYPES = {4: np.int32, 11: np.float32}  # by PJRT_Buffer_Type
LAUNCHES_TOGETHER = 4096  # as in workload.go


class Trial:
    """A workload of workload.go, ready to be timed."""

    def __init__(self, w: dict[str, Any], folder: str, stream: BinaryIO) -> None:
        self.w, self.kind, self.folder = w, w["Kind"], folder
        self.host = self.receive(stream)
        self.trace: list[np.ndarray] = []  # what the last step read after each launch
        self.stock: list[jax.Array] = []
        self.pool = ThreadPoolExecutor(w["Threads"] or 1)

    def receive(self, stream: BinaryIO) -> list[np.ndarray]:
        """Reads the arguments. JAX aliases host memory that is aligned, so only no-copy workloads get that."""
        arrays = []
        for shape in self.w["Args"]:
            dims = shape["Dims"] or []
            size = 4 * math.prod(dims) * self.w["Devices"]
            room = np.empty(size + 128, np.uint8)
            start = -room.ctypes.data % 64 + (0 if self.kind == "no-copy" else 4)
            stream.readinto(room[start : start + size])
            arrays.append(room[start : start + size].view(TYPES[shape["DType"]]).reshape([-1, *dims[1:]] if dims else []))
        return arrays

    def prepare(self) -> None:
        """Compiles nothing yet: the first step, which is not timed, does."""
        self.mesh = Mesh(jax.devices()[: self.w["Devices"]], ("x",))
        self.split = NamedSharding(self.mesh, PartitionSpec("x")) if self.mesh.size > 1 else SingleDeviceSharding(jax.devices()[0])
        self.args: list[jax.Array] = []
        if self.kind not in ("round-trip", "no-copy", "distribute", "weights"):
            self.args = jax.block_until_ready([jax.make_array_from_callback(x.shape, self.split, x.__getitem__) for x in self.host])
        self.function = jax.jit(self.program(), donate_argnums=tuple(range(self.w["Donated"])), keep_unused=True)
        self.step = getattr(self, self.kind.replace("-", "_"), self.execute)()
        if self.kind == "cache":
            use_cache(os.path.join(self.folder, "jax"))
            self.function.lower(*self.args).compile()

    def release(self) -> None:
        self.pool.shutdown()
        if self.kind == "cache":
            use_cache(None)
        vars(self).clear()

    def program(self) -> Function:
        if model := self.w["Model"]:
            sys.dont_write_bytecode = True
            sys.path.append(sys.argv[1])
            import export

            return export.transformer() if model == "transformer" else export.decode
        if self.kind == "kernel":
            return lambda x: [jax.pure_callback(lambda v: np.add(v, v), jax.ShapeDtypeStruct(x.shape, x.dtype), x)]
        if op := self.w["Op"]:
            n = self.mesh.size
            local = {
                "all-reduce": lambda x: jax.lax.psum(x, "x"),
                "barrier": lambda x: jax.lax.psum(x, "x"),
                "reduce-scatter": lambda x: jax.lax.psum_scatter(x, "x", tiled=True),
                "all-gather": lambda x: jax.lax.all_gather(x, "x", tiled=True),
                "all-to-all": lambda x: jax.lax.all_to_all(x, "x", 0, 0, tiled=True),
                "broadcast": lambda x: jax.lax.psum(jnp.where(jax.lax.axis_index("x") == 0, x, 0), "x"),
                "permute": lambda x: jax.lax.ppermute(x, "x", [(i, (i + 1) % n) for i in range(n)]),
            }[op]
            spec = PartitionSpec("x")
            return jax.shard_map(lambda x: [local(x)], mesh=self.mesh, in_specs=spec, out_specs=spec, check_vma=False)
        count, copies = len(self.w["Results"]), self.w["Copies"]
        return lambda *xs: [x.copy() if copies else x + xs[-1] for x in xs[:count]]

    # Each method below returns the step of the kind that it is named for.

    def execute(self, function: Function | None = None) -> Step:
        function, args, trace = function or self.function, self.args, self.trace
        chain, carry, donated, read = (self.w[name] for name in ("Chain", "Carry", "Donated", "Read"))

        def once() -> Results:
            results = function(*args)
            results[0].block_until_ready()
            return results

        def chained() -> Results:
            trace.clear()
            results, fixed = args, args[carry:]
            for _ in range(chain):
                results = function(*results[:carry], *fixed)
                if read:
                    trace.append(np.asarray(results[read]))
            if not read:
                results[0].block_until_ready()
            args[:donated] = results[:donated]
            return results

        return chained if carry else once

    def round_trip(self) -> Step:
        function, x, out = self.function, self.host[0], np.empty_like(self.host[0])

        def step() -> Results:
            out[:] = np.asarray(function(x)[0])
            return (out,)

        return step if jax.default_backend() == "cpu" else self.no_copy()  # on an accelerator, asarray is the copy out

    def no_copy(self) -> Step:
        function, x = self.function, self.host[0]
        return lambda: (np.asarray(function(x)[0]),)

    def distribute(self) -> Step:
        x, split = self.host[0], self.split
        return lambda: (jax.device_put(x, split).block_until_ready(),)

    def gather(self) -> Step:
        stock = self.stock
        return lambda: (np.asarray(stock.pop()),)

    def gather_into(self) -> Step:
        whole, out = self.args[0], np.empty_like(self.host[0])

        def step() -> Results:
            for shard in whole.addressable_shards:
                out[shard.index] = shard.data
            return (out,)

        return step

    def reshard(self) -> Step:
        """Takes the faster of JAX's two ordinary ways."""
        x, to = self.args[0], NamedSharding(self.mesh, PartitionSpec(None, "x" if self.w["Op"] == "all-to-all" else None))
        identity = jax.jit(lambda v: v, out_shardings=to)
        ways = (lambda: (jax.device_put(x, to).block_until_ready(),), lambda: (identity(x).block_until_ready(),))
        return min(ways, key=lambda way: min(timeit.repeat(way, number=1, repeat=8)))

    def weights(self) -> Step:
        path, split = os.path.join(self.folder, "weights.safetensors"), self.split

        def step() -> Results:
            file = np.asarray(np.memmap(path, mode="r"))
            start = 8 + int(file[:8].view("<u8")[0])
            header, data = json.loads(file[8:start].tobytes()), file[start:]
            tensors = [data[slice(*t["data_offsets"])].view(np.float32) for t in header.values()]
            return jax.block_until_ready(jax.device_put(tensors, split))

        return step

    def time_compile(self, keep: bool) -> tuple[int, Results]:
        """Leaves out tracing and lowering, since the other contenders start from StableHLO."""
        jax.clear_caches()
        lowered = self.function.lower(*self.args)
        events.clear()
        start = time.perf_counter_ns()
        compiled = lowered.compile()
        took = time.perf_counter_ns() - start
        if ("/jax/compilation_cache/cache_hits" in events) != (self.kind == "cache"):
            raise RuntimeError(f"the persistent cache is not used as the row says: {events}")
        return took, self.execute(compiled)() if keep else ()

    def run(self, steps: int, keep: bool) -> tuple[int, Results]:
        """Returns the nanoseconds that the steps take, and with keep the results of one."""
        if self.kind in ("compile", "cache"):
            runs = [self.time_compile(keep) for _ in range(steps)]
            return sum(took for took, _ in runs), runs[0][1]
        if self.kind == "gather":  # an array caches its host copy, so each step gets a new one over the same shards
            whole = self.args[0]
            shards = [shard.data for shard in whole.addressable_shards]
            self.stock += [jax.make_array_from_single_device_arrays(whole.shape, self.split, shards) for _ in range(steps)]
        step, threads = self.step, self.w["Threads"]

        def loop(n: int) -> Results:
            for _ in range(n - keep):
                step()
            return step() if keep else ()

        start = time.perf_counter_ns()
        results = list(self.pool.map(loop, [steps * LAUNCHES_TOGETHER // threads] * threads))[0] if threads else loop(steps)
        return time.perf_counter_ns() - start, results

    def shards(self, results: Results) -> list[np.ndarray]:
        """Returns this process's part of the results, in the order that remote.go reads them."""
        parts = []
        for result, shape in zip(results, self.w["Results"], strict=True):
            own = [result] if isinstance(result, np.ndarray) else [
                np.asarray(s.data) for s in sorted(result.addressable_shards, key=lambda s: s.device.id)
            ]
            if sum(p.nbytes for p in own) * jax.process_count() != 4 * math.prod(shape["Dims"] or []) * self.w["Devices"]:
                raise ValueError(f"a result has the shape {result.shape}, want shards of {shape['Dims']}")
            parts += own
        return parts + self.trace


events: list[str] = []


def use_cache(folder: str | None) -> None:
    jax.config.update("jax_compilation_cache_dir", folder)
    jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)
    compilation_cache.reset_cache()


def join(coordinator: str, processes: int, index: int) -> None:
    """Joins a job that listens on loopback only. JAX has no option for Gloo's address."""
    from jaxlib import _jax

    _jax.make_gloo_tcp_collectives = functools.partial(_jax.make_gloo_tcp_collectives, hostname="127.0.0.1")
    jax.config.update("jax_cpu_collectives_implementation", "gloo")
    jax.distributed.initialize(coordinator, processes, index, cluster_detection_method="deactivate", coordinator_bind_address=coordinator)


def main() -> None:
    """Answers requests until they end."""
    coordinator, processes, index = sys.argv[2], int(sys.argv[3]), int(sys.argv[4])
    if processes > 1:
        join(coordinator, processes, index)
    use_cache(None)
    jax.monitoring.register_event_listener(lambda event, **_: events.append(event))
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(os.environ["BENCH_SOCKET"])
    stream = connection.makefile("rb")
    while line := stream.readline():
        reply: dict[str, int | str] = {"Process": index}
        parts: list[np.ndarray] = []
        try:
            match json.loads(line):
                case {"Do": "prepare", "Workload": w} as request:
                    trial = Trial(w, request.get("Dir", ""), stream)
                    trial.prepare()
                case {"Do": "run", "Steps": steps} as request:
                    reply["Took"], results = trial.run(steps, "Keep" in request)
                    parts = trial.shards(results) if "Keep" in request else []
                    del results
                case {"Do": "release"}:
                    trial.release()
                case _:
                    raise ValueError(f"unknown request: {line!r}")
        except Exception as error:  # one row's failure does not end the run
            reply["Error"] = f"{type(error).__name__}: {error}"
        connection.sendall(json.dumps(reply).encode() + b"\n")
        while parts:
            connection.sendall(parts.pop(0).tobytes())


if __name__ == "__main__":
    main()
