"""Writes the folder calls beside it: bytecode in which @main reaches @f in each of the ways.

In a file named *.recursive.mlirbc, @f then reaches itself. Run it with a Python that has JAX 0.10.2.
"""

import io
import pathlib

from jax._src.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

FOLDER = pathlib.Path(__file__).parent / "calls"
WAYS = {
    "call": "call @f(%x)",
    "composite": 'stablehlo.composite "my.op" %x {decomposition = @f}',
    "custom": "stablehlo.custom_call @target(%x) {called_computations = [@f]}",
}
# StableHLO 0.9.0 has the first version of the format, which keeps no properties apart from attributes.
TARGETS = {"call": ("0.9.0", "1.0.0"), "composite": ("1.0.0",), "custom": ("0.9.0", "1.0.0")}


def function(name: str, operation: str) -> str:
    typ = "(tensor<i32>) -> tensor<i32>"
    return f"func.func {name}(%x: tensor<i32>) -> tensor<i32> {{ %y = {operation} : {typ}\nreturn %y : tensor<i32> }}\n"


def write(name: str, text: str, targets: tuple[str, ...]) -> None:
    with mlir.make_ir_context():
        plain = io.BytesIO()
        ir.Module.parse(text).operation.write_bytecode(plain)
    (FOLDER / f"plain.{name}.mlirbc").write_bytes(plain.getvalue())
    for target in targets:
        (FOLDER / f"{target}.{name}.mlirbc").write_bytes(stablehlo.serialize_portable_artifact_str(text, target))


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for way, operation in WAYS.items():
        write(f"{way}.recursive", function("@main", operation) + function("private @f", operation), TARGETS[way])
    # A custom call's target is no function, even if one has its name.
    namesake = function("@main", WAYS["call"]) + function("private @f", "stablehlo.custom_call @f(%x)")
    write("namesake", namesake, TARGETS["custom"])


main()
