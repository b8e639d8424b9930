# -*- coding: utf-8 -*-
"""Writes the files in this folder. It needs Python 2.7 with NumPy 1.16, which the toolchain does not have."""

import collections
import cPickle

import numpy as np


class Classic:
    pass


classic = Classic()
classic.rate = 0.5
shared = np.arange(6, dtype=">i2").reshape(2, 3).copy("F")
value = {
    "text": ["plain", "caf\xe9\x80", u"温度🙂", "", bytearray("\x00\xff")],
    "numbers": (1, -(2**40), 2**62 + 1, long(7), 10**30, 2.5, 1 - 2j, True, None),
    "ordered": collections.OrderedDict([("b", 1), ("a", [2])]),
    "sets": [{1, 2}, frozenset(["x"])],
    "arrays": [shared, shared, np.linspace(-1, 1, 40), np.array(["ab", "\xff"]), np.array([u"é"]), np.zeros((0, 2))],
    "times": np.array(["2016-02-29"], "M8[D]"),
    "records": np.array([(1, [2, 3], "x")], [("a", "u1"), ("b", "f4", 2), ("c", "S2")]),
    "scalars": [np.float32(0.1), np.int64(-3), np.bool_(True), np.string_("s"), np.unicode_(u"u")],
    "ragged": np.array([np.arange(1), np.arange(2)]),
    "classic": classic,
    "by number": {1: "one"},
}
np.save("dict.npy", value)
np.savez_compressed("archive.npz", meta={"epoch": 3}, plain=shared)
with open("bare.pkl", "wb") as target:
    cPickle.dump(value, target, 2)
