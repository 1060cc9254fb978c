"""Checks package weights against Python's safetensors, both ways.

It writes python.safetensors and the set in sharded/, for the Go tests to load. It also loads
go.safetensors, which the Go tests hold Save to byte for byte, and compares it with its own.
After a change to Save, run go test ./weights -update and then this script.
"""

import json
from pathlib import Path

import ml_dtypes
import numpy as np
import safetensors

HERE = Path(__file__).parent
METADATA = {"format": "np", "note": "déjà vu"}
TYPES = {
    "pred": np.bool_, "s8": np.int8, "s16": np.int16, "s32": np.int32, "s64": np.int64,
    "u8": np.uint8, "u16": np.uint16, "u32": np.uint32, "u64": np.uint64,
    "f16": np.float16, "bf16": ml_dtypes.bfloat16, "f32": np.float32, "f64": np.float64, "c64": np.complex64,
    "f8e5m2": ml_dtypes.float8_e5m2, "f8e4m3fn": ml_dtypes.float8_e4m3fn, "f8e8m0fnu": ml_dtypes.float8_e8m0fnu,
    "f8e5m2fnuz": ml_dtypes.float8_e5m2fnuz, "f8e4m3fnuz": ml_dtypes.float8_e4m3fnuz,
}


def arrays() -> dict[str, np.ndarray]:
    """Each tensor is named for its type and holds 1, 2, 4, 1, 2, 4, ..., which every type can."""
    values = np.resize([1, 2, 4], (4, 2))
    result = {name: values.astype(t) for name, t in TYPES.items()}
    nibbles = values.astype(ml_dtypes.float4_e2m1fn).view(np.uint8)
    result["f4e2m1fn"] = nibbles[:, ::2] | nibbles[:, 1::2] << 4
    return result | {"scalar <é>": np.array(1, np.float32), "empty": np.zeros((2, 0, 3), np.float32)}


def write(tensors: dict[str, np.ndarray], path: Path) -> None:
    specs = {
        name: safetensors.TensorSpec(
            dtype="float4_e2m1fn_x2" if name == "f4e2m1fn" else a.dtype.name, shape=a.shape, data_ptr=a.ctypes.data, data_len=a.nbytes
        )
        for name, a in tensors.items()
    }
    path.write_bytes(safetensors.serialize(specs, METADATA))


def main() -> None:
    tensors = arrays()
    write(tensors, HERE / "python.safetensors")
    locations = {name: f"model-{i % 2 + 1:05}-of-00002.safetensors" for i, name in enumerate(tensors)}
    for file in set(locations.values()):
        write({name: a for name, a in tensors.items() if locations[name] == file}, HERE / "sharded" / file)
    index = {"metadata": {"total_size": sum(a.nbytes for a in tensors.values())}, "weight_map": locations}
    (HERE / "sharded" / "model.safetensors.index.json").write_text(json.dumps(index, indent=2) + "\n")

    theirs, ours = (dict(safetensors.deserialize((HERE / f"{side}.safetensors").read_bytes())) for side in ("python", "go"))
    assert ours == theirs
    with safetensors.safe_open(HERE / "go.safetensors", "numpy") as opened:
        assert opened.metadata() == METADATA
        np.testing.assert_array_equal(opened.get_tensor("f64"), tensors["f64"])
    print(f"Python reads the same {len(ours)} tensors from both files")


if __name__ == "__main__":
    main()
