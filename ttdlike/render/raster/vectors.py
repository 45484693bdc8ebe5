"""Lets a kernel work on eight pixels at once.

numba does that by itself only in long loops, and a row of a sprite is short. In a kernel, `load`
gives a vector of 32-bit integers, and operators apply to each of them: `>>` shifts zeros in, and a
comparison is signed and gives 0 or 1. The other operand may be a plain integer.
"""

import operator
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.kernels import extension

Vector: TypeAlias = Any

WIDTH = 8
_INSTRUCTIONS = {
    operator.add: "add", operator.sub: "sub", operator.mul: "mul", operator.and_: "and_",
    operator.or_: "or_", operator.lshift: "shl", operator.rshift: "lshr",
}  # fmt: skip
_COMPARISONS = {operator.lt: "<", operator.le: "<=", operator.eq: "=="}


def load(array: Ints, index: int) -> Vector:
    return array[index : index + WIDTH].astype(np.int32)


def store(array: Ints, index: int, vector: Vector) -> None:
    array[index : index + WIDTH] = vector


@extension
def _teach_vectors(numba: Any, ir: Any) -> None:
    types, extending = numba.types, numba.extending
    word = ir.IntType(32)
    words = ir.VectorType(word, WIDTH)
    kind = type("vector", (types.Type,), {})
    vector = kind("vector")
    extending.register_model(kind)(partial(extending.models.PrimitiveModel, be_type=words))

    def teach(function: Any, result: Any, lowered: Any, *arguments: Any) -> None:
        def typer(*given: Any) -> Any:
            fits = len(given) == len(arguments) and all(map(isinstance, given, arguments))
            return result if fits else None

        typers = {2: lambda a, b: typer(a, b), 3: lambda a, b, c: typer(a, b, c)}
        extending.type_callable(function)(lambda _: typers[len(arguments)])
        extending.lower_builtin(function, *arguments)(lowered)

    def address(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, given[0])
        index = context.cast(builder, given[1], signature.args[1], types.intp)
        if context.enable_boundscheck:
            for end in (index, builder.add(index, index.type(WIDTH - 1))):
                numba.core.cgutils.do_boundscheck(context, builder, end, array.nitems)
        elements = ir.VectorType(context.get_data_type(signature.args[0].dtype), WIDTH)
        return builder.bitcast(builder.gep(array.data, [index]), elements.as_pointer())

    def loaded(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        return builder.sext(
            builder.load(address(context, builder, signature, given), align=1), words
        )

    def stored(context: Any, builder: Any, signature: Any, given: Any) -> None:
        elements = ir.VectorType(context.get_data_type(signature.args[0].dtype), WIDTH)
        narrowed = builder.trunc(given[2], elements)
        builder.store(narrowed, address(context, builder, signature, given), align=1)

    def applied(function: Any, context: Any, builder: Any, signature: Any, given: Any) -> Any:
        left, right = given
        if signature.args[1] != vector:
            number = context.cast(builder, right, signature.args[1], types.int32)
            right = builder.insert_element(words(None), number, word(0))
            right = builder.shuffle_vector(right, right, words(None))
        if function in _COMPARISONS:
            return builder.zext(builder.icmp_signed(_COMPARISONS[function], left, right), words)
        return getattr(builder, _INSTRUCTIONS[function])(left, right)

    teach(load, vector, loaded, types.Array, types.Integer)
    teach(store, types.void, stored, types.Array, types.Integer, kind)
    for function in (*_INSTRUCTIONS, *_COMPARISONS):
        for other in (kind, types.Integer):
            teach(function, vector, partial(applied, function), kind, other)
