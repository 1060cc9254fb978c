"""Writes numpy.zip with NumPy and ml_dtypes.

Each TYPE_DIMS_FORM.npy is as NumPy saved it, and TYPE_DIMS.raw holds the array that a reader should give.
"""

import io
import math
import zipfile
from pathlib import Path

import ml_dtypes
import numpy as np

NUMPY = {
    "pred": "?", "s8": "i1", "s16": "i2", "s32": "i4", "s64": "i8", "u8": "u1", "u16": "u2", "u32": "u4", "u64": "u8",
    "f16": "f2", "f32": "f4", "f64": "f8", "c64": "c8", "c128": "c16",
}
ML_DTYPES = {
    "bf16": ml_dtypes.bfloat16, "f8e5m2": ml_dtypes.float8_e5m2, "f8e4m3fn": ml_dtypes.float8_e4m3fn,
    "f4e2m1fn": ml_dtypes.float4_e2m1fn, "s4": ml_dtypes.int4, "u4": ml_dtypes.uint4, "s2": ml_dtypes.int2,
}


def add(archive: zipfile.ZipFile, name: str, dims: tuple[int, ...]) -> None:
    values = np.arange(math.prod(dims)).reshape(dims) - 5
    array = np.asarray(values * (1 + 2j) if name[0] == "c" else values).astype((NUMPY | ML_DTYPES)[name])
    stem = f"{name}_{'x'.join(map(str, dims))}"
    archive.writestr(zipfile.ZipInfo(f"{stem}.raw"), (array.astype("i1") if name in ("s4", "s2") else array).tobytes())
    forms = {"plain": (array, 1)}
    if len(dims) == 3:
        forms["fortran"] = (array.copy("F"), 2)
        if name in NUMPY:
            forms["big"] = (array.astype(array.dtype.newbyteorder(">")), 3)
    for form, (saved, version) in forms.items():
        out = io.BytesIO()
        np.lib.format.write_array(out, saved, (version, 0))
        archive.writestr(zipfile.ZipInfo(f"{stem}_{form}.npy"), out.getvalue(), zipfile.ZIP_DEFLATED)


def main() -> None:
    with zipfile.ZipFile(Path(__file__).parent / "numpy.zip", "w") as archive:
        for name in NUMPY | ML_DTYPES:
            add(archive, name, (2, 3, 4))
        for dims in [(), (5,), (0,), (2, 0, 3)]:
            add(archive, "f32", dims)


if __name__ == "__main__":
    main()
