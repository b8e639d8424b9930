"""Makes pickles, and spells a Python value as pickle.test.js spells the JavaScript value that it should become."""

import argparse
import collections
import datetime
import io
import os
import pathlib
import pickle
import runpy
import sys
import types

import ml_dtypes
import numpy as np

files = types.SimpleNamespace(**runpy.run_path(str(pathlib.Path(__file__).with_name("files.py"))))
# Python 2's files name this class.
sys.modules["__main__"].Classic = type("Classic", (), {"__module__": "__main__"})


def objects(items, shape, order="C"):
    a = np.empty(len(items), object)
    for i, item in enumerate(items):
        a[i] = item
    return a.reshape(shape).copy(order)


def cycles():
    ring, table, holder, array = [], {}, argparse.Namespace(), objects([1, 2], 2)
    pair = (ring, 1)
    ring.append(pair)
    table["self"] = holder.table = table
    holder.me = holder
    array[1] = array
    return [pair, table, holder, array, {1: table}]


def sharing():
    weights, names = np.arange(3.0), ["a"]
    return {"encoder": weights, "decoder": weights, "names": [names, names, ["a"]]}


CUBE = np.arange(24, dtype=">i4").reshape(2, 3, 4)
VALUES = {
    "integers": [0, 255, 256, 65535, 65536, -1, 2**31 - 1, -(2**31), 2**31, 2**53 - 1, 2**53, -(2**53), 2**64, -(10**700)],
    "other numbers": [0.1, -0.0, float("inf"), float("nan"), 5e-324, 1 - 2j, True, False, None],
    "strings": ["", "a", "\ufeffé温🙂\0\n", "x" * 300, "y" * 70000],
    "bytes": [b"", b"\0\x80\xff", bytes(range(256)) * 300, bytearray(), bytearray(b"\xe9")],
    "sequences": [[], (), (1,), (1, 2), (1, 2, 3), (1, 2, 3, 4), [[[1]]], list(range(2500))],
    "sets": [set(), {1, "a", None}, frozenset({2.5}), set(range(1100))],
    "dicts": [{}, {"b": 1, "a": {"c": []}}, {1: "x", "y": 2}, {(1, 2): 3, None: 4, b"k": 5}, {np.str_("k"): 1}],
    "a long dict": {f"k{i}": [i] for i in range(1100)},
    "kinds of dict": [collections.OrderedDict(z=1, a=2), collections.defaultdict(list, a=[1]), {np.int64(3): 1}],
    "hostile keys": {"__proto__": {"polluted": 1}, "constructor": {"prototype": 2}, "then": 3, "toString": 4},
    "scalars": [np.dtype(code).type(1.5) for code in "?bBhHiIqQefdFD"] + [np.uint64(2**64 - 1), np.int64(-(2**63)), np.int32(-7), np.float32("nan")],
    "other scalars": [np.str_("é🙂"), np.str_(""), np.bytes_(b"\xff"), np.datetime64("2020-01-02"), np.timedelta64(3, "5m")],
    "layouts": [CUBE, CUBE.T, CUBE.transpose(1, 2, 0), CUBE[::-1, :, ::2], CUBE[:0], np.array(1.5), np.zeros(1, "m8")],
    "subclasses": [np.matrix([[1, 2]]), np.rec.array([(1, 2.5)], names="a,b")],
    "records": [np.ones(2, [("a", "u1"), ("b", [("c", ">f4", (2, 2))], 2)]), np.ones(2, "u1,f8,u2")[["f1"]]],
    "object arrays": [
        objects([np.arange(1), np.arange(2.0), "x", {"a": 1}, None, [1]], (2, 3), "F"),
        objects([], (2, 0)),
        objects([{"a": 1}], ()),
        objects([None], ()),
    ],
    "records with objects": np.array([(1, ["x"], (2.5, None))], [("a", "i2"), ("__proto__", "O"), ("c", "f4,O")]),
    "strings of any length": np.array([["a", "longer"]], "T"),
    "an instance": {"args": argparse.Namespace(rate=0.1, weights=np.ones(2)), "after": 1},
    "shared values": sharing(),
    "cycles": cycles(),
}


def value_of(source):
    """The tests' expressions use the modules above too."""
    return eval(source, dict(globals()))


def spelled(root):
    seen = {}

    def spell(value):
        if isinstance(value, np.generic) and value.dtype.kind not in "mM":
            value = value.item().decode("latin-1") if value.dtype.kind == "S" else value.item()
        if value is None or isinstance(value, (bool, int, float, complex, str)):
            return value
        if isinstance(value, (bytes, bytearray)):
            return ["bytes", value.hex()]
        is_listed = isinstance(value, np.ndarray) and (value.dtype.hasobject or value.dtype.kind == "T")
        if is_listed and value.ndim == 0:
            return spell(value.item())
        # Python has only one empty tuple, so empty sequences never count as shared.
        if not ((is_listed or isinstance(value, (list, tuple))) and len(value) == 0):
            if id(value) in seen:
                return ["seen", seen[id(value)][0]]
            seen[id(value)] = len(seen), value
        if is_listed:
            return ["list", *map(spell, listed(value.tolist(), value.ndim, value.dtype))]
        if isinstance(value, (np.ndarray, np.generic)):
            return ["tensor", files.npy(files.normal(np.asarray(value))).hex()]
        if isinstance(value, (list, tuple)):
            return ["list", *map(spell, value)]
        if isinstance(value, (set, frozenset)):
            return ["set", *sorted(value, key=lambda item: "null" if item is None else str(item))]
        if isinstance(value, dict):
            kind = "object" if all(isinstance(key, str) for key in value) else "map"
            return [kind, *([spell(key), spell(item)] for key, item in value.items())]
        return ["instance", f"{type(value).__module__}.{type(value).__name__}", spell(vars(value))]

    return spell(root)


def listed(value, depth, dtype):
    """Nested lists with their records as dicts."""
    if depth > 0:
        return [listed(item, depth - 1, dtype) for item in value]
    return {name: listed(item, 0, dtype[name]) for name, item in zip(dtype.names, value)} if dtype.names else value


def as_numpy_reads(data):
    value = np.load(io.BytesIO(data), allow_pickle=True, encoding="latin1")
    return spelled(dict(value) if isinstance(value, np.lib.npyio.NpzFile) else value)


def random_value(seed):
    rng = np.random.default_rng(seed)
    made = [None, 1, "a"]
    for _ in range(12):
        parts = [made[i] for i in rng.integers(len(made), size=rng.integers(4))]
        array = files.random_array(rng.integers(2**32))
        table = {f"k{i}": part for i, part in enumerate(parts)}
        choices = [array, array.transpose(rng.permutation(array.ndim)), parts, tuple(parts), table, objects(parts, len(parts))]
        made.append(choices[rng.integers(len(choices))])
    return made
