"""Hands the text of an expression to Python itself."""

import ast
import builtins

import numpy as np

NAMES = {**{name: getattr(np, name) for name in np.__all__}, "np": np, "numpy": np, "abs": builtins.abs}


def _as_result(value):
    """Scalars and lists of them become arrays, as the results of an expression do."""
    if isinstance(value, tuple) or (isinstance(value, list) and any(isinstance(x, np.ndarray) for x in value)):
        return tuple(_as_result(item) for item in value)
    return np.asarray(str(value) if isinstance(value, np.dtype) else value)


def _run(run, text, variables):
    try:
        return run(text, {**NAMES, **variables})
    except ZeroDivisionError as error:
        raise ValueError(error) from None


def evaluate(text, **variables):
    return _as_result(_run(eval, text, variables))


def evaluate_valid(text, **variables):
    """An error in Python is a fault of the test, since it would hide the other parts of a tuple."""
    try:
        return evaluate(text, **variables)
    except Exception as error:
        raise AssertionError(f"Python refuses {text}") from error


def execute(a, text, **variables):
    _run(exec, text, {"a": a, **variables})


def parses(text):
    try:
        ast.parse(text)
    except SyntaxError:
        return False
    return True
