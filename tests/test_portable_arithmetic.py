"""The state must come out the same on every processor, so its code may use only exact arithmetic.

IEEE 754 defines `+ - * /` and `sqrt` to the last bit. BLAS, LAPACK, sines, powers and the order of
a library's sums all vary with the processor or the version. This reads the source for them.
"""

import ast
from pathlib import Path

import pytest

import ttdlike

ROOT = Path(ttdlike.__file__).parent.parent
# These change the state. Whatever they import is read too.
LAYERS = "world", "sim", "commands", "actors", "worldgen"

BLAS = "linalg dot vdot inner matmul matvec vecmat vecdot tensordot einsum convolve correlate"
LIBM = """sin cos tan sinh cosh tanh asin acos atan atan2 arcsin arccos arctan arctan2 exp exp2
    expm1 log log2 log10 log1p logaddexp pow power float_power cbrt hypot dist erf cmath fft"""
STATISTICS = "mean average std var cov polyfit interp sumprod"
UNSTABLE_SORTS = "argpartition"
NEVER = set(f"{BLAS} {LIBM} {STATISTICS} {UNSTABLE_SORTS}".split())
# These are exact for integers, which a call among floats declares with `dtype=np.int64`.
SUMS = {"sum", "cumsum", "nansum", "prod", "cumprod", "reduce", "reduceat"}
LIBRARIES = {"np", "numpy", "math", "cmath", "scipy"}
METHODS = {"dot", "mean", "std", "var", "argpartition"}


def faults(source):
    """The line and text of each operation whose answer may depend on the machine."""
    tree = ast.parse(source)
    found = [node for node in ast.walk(tree) if is_never_portable(node)]
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    # There are no types to go by, so code is taken to hold floats where it shows a sign of them.
    imports_floats = any(getattr(node, "name", "") == "Floats" for node in ast.walk(tree))
    for scope in [tree] if imports_floats else filter(shows_floats, functions):
        found += [node for node in ast.walk(scope) if is_portable_only_for_integers(node)]
    return sorted({(node.lineno, ast.unparse(node)) for node in found})


def is_never_portable(node):
    match node:
        case ast.BinOp(op=ast.MatMult()) | ast.AugAssign(op=ast.MatMult()):
            return True
        case ast.BinOp(op=ast.Pow(), right=ast.Constant(float()) | ast.BinOp(op=ast.Div())):
            return True
        case ast.Constant(complex()):  # numpy fuses its multiplications on some processors.
            return True
        case ast.keyword("fastmath" | "parallel"):
            return True
        case ast.Attribute(ast.Name(library), name) if library in LIBRARIES:
            return name in NEVER
        case ast.Import(names):
            return any({*each.name.split(".")} & {*NEVER, "scipy"} for each in names)
        case ast.ImportFrom(str(module), names) if module.split(".")[0] in LIBRARIES:
            return bool({*module.split("."), *(each.name for each in names)} & {*NEVER, "scipy"})
        case ast.Call(ast.Name("pow"), [_, _]):
            return True
        case ast.Call(ast.Attribute(attr="argsort")):
            return option(node, "kind") not in ("'stable'", "'mergesort'")
        case ast.Call(ast.Attribute(attr=name)):
            return name in METHODS
    return False


def is_portable_only_for_integers(node):
    match node:
        case ast.BinOp(ast.Constant(int()), ast.Pow(), ast.Constant(int())):
            return False
        case ast.BinOp(op=ast.Pow()) | ast.AugAssign(op=ast.Pow()):
            return True
        case ast.Call(ast.Attribute(attr=name) | ast.Name(name)) if name in SUMS:
            return "int" not in option(node, "dtype")
    return False


def shows_floats(function):
    return any(
        isinstance(node, ast.Div)
        or isinstance(getattr(node, "value", None), float)
        or getattr(node, "id", getattr(node, "attr", "")).startswith(("float", "sqrt"))
        for node in ast.walk(function)
    )


def option(call, name):
    return next((ast.unparse(each.value) for each in call.keywords if each.arg == name), "")


def files_behind_the_state():
    files = [path for layer in LAYERS for path in (ROOT / "ttdlike" / layer).rglob("*.py")]
    for path in files:  # The list grows as imports are found.
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", None) or ""
                for name in (module, *(f"{module}.{each.name}" for each in node.names)):
                    imported = ROOT.joinpath(*name.split("."))
                    if (imported := Path(f"{imported}.py")).exists() and imported not in files:
                        files.append(imported)
    return {path.relative_to(ROOT).as_posix(): path for path in files}


def test_the_state_is_computed_with_portable_arithmetic():
    files = files_behind_the_state()
    assert {"ttdlike/geometry/lanes.py", "ttdlike/queries/travel/demand.py"} <= files.keys()
    found = [
        f"{name}:{line}: {text}"
        for name, path in files.items()
        for line, text in faults(path.read_text("utf-8"))
    ]
    assert found == []


@pytest.mark.parametrize(
    "source",
    [
        "sag = inverse @ loads",
        "sag @= loads",
        "np.linalg.solve(matrix, loads)",
        "from numpy.linalg import inv",
        "from math import sin",
        "import scipy.sparse",
        "inverse.dot(loads)",
        "np.einsum('ij,j', inverse, loads)",
        "math.hypot(x, y)",
        "np.exp(x)",
        "x ** 0.5",
        "pow(x, y)",
        "x * 1j",
        "sags.mean()",
        "np.argsort(due)",
        "@njit(fastmath=True)\ndef kernel(): pass",
        "def share(amps): return (amps / 3).sum()",
        "def square(x: float): return x**2",
        "from ttdlike.arrays import Floats\ntotal = sum(sags)",
    ],
)
def test_an_operation_that_varies_is_found(source):
    assert len(faults(source)) == 1


@pytest.mark.parametrize(
    "source",
    [
        "def speed(room): return np.sqrt(room * 2.0) / 10**3",
        "def count(loads): return (loads**2).sum()",
        "def mean(loads): return loads.sum(dtype=np.int64) / len(loads)",
        "np.argsort(due, kind='stable')",
        "pow(move, 5, 65_521)",
        "world.setup.power",
    ],
)
def test_exact_arithmetic_is_allowed(source):
    assert faults(source) == []
