"""Times native NumPy as measure.mjs times the libraries, and writes the files that the rows load."""

import json
import sys
import timeit

import numpy as np

WITH_TEMPORARIES = {
    "steps": lambda a, b: np.tanh(a * b + 1),
    "addition": np.add,
    "product": np.matmul,
    "copyIn": np.array,
    "copyInAndSteps": lambda a, b: np.tanh(np.array(a) * b + 1),
    "updates": lambda a, b: sum([b] * 10, a),
    "writtenBack": lambda a, b: np.subtract((a + b) * 0.5, 1, out=a),
}
OPERATIONS = {
    "add": np.add,
    "multiply": np.multiply,
    "exp": np.exp,
    "sin": np.sin,
    "tanh": np.tanh,
    "log": np.log,
    "sum": np.sum,
    "sumColumns": lambda a: a.sum(0),
    "sumRows": lambda a: a.sum(1),
    "std": np.std,
    "argmaxRows": lambda a: a.argmax(1),
    "transposedCopy": lambda a: a.T.copy(),
    "toFloat32": lambda a: a.astype(np.float32),
    "matmul": np.matmul,
    "sort": np.sort,
    "argsort": np.argsort,
    "fft": np.fft.fft,
    "solve": np.linalg.solve,
    "svd": lambda a: np.linalg.svd(a).S,
    "load": np.load,
    "loadtxt": lambda file: np.loadtxt(file, delimiter=","),
    **{name + way: work for name, work in WITH_TEMPORARIES.items() for way in ["InScope", "Undisposed"]},
    **dict.fromkeys(["chain", "fusedChain", "plainChain", "expression"], lambda a, b: (a * b + a - 0.5) * b + 1),
}
VIEWS = {"transposed": lambda a: a.T, "reversed": lambda a: a[::-1], "stepped": lambda a: a[::2], None: lambda a: a}
CHECKED_ITEMS = 10**6


def values_of(spec, count, seed):
    low, high = spec["range"]
    hashes = (np.arange(count, dtype=np.uint32) + np.uint32(seed * 0x1234567)) * np.uint32(0x9E3779B1)
    hashes = (hashes ^ (hashes >> 15)) * np.uint32(0x85EBCA6B)
    return (low + (hashes ^ (hashes >> 13)) / 2**32 * (high - low)).astype(spec["dtype"])


def make(spec, seed):
    if "file" not in spec:
        return VIEWS[spec.get("view")](values_of(spec, np.prod(spec["shape"]), seed).reshape(spec["shape"]))
    values = np.resize(values_of(spec, CHECKED_ITEMS, seed), spec["shape"])
    if "fmt" in spec:
        np.savetxt(spec["file"], values, spec["fmt"], ",")
    else:
        np.save(spec["file"], values)
    return spec["file"]


def checksum_of(result):
    flat = np.ravel(result)[:CHECKED_ITEMS]
    values = np.abs((flat.view(flat.real.dtype) if np.iscomplexobj(flat) else flat).astype(float))
    return float(values @ (1 + np.arange(len(values)) % 7))


def measure(row):
    inputs = [make(spec, seed) for seed, spec in enumerate(row["inputs"])]
    run = OPERATIONS[row["op"]]
    checksum = checksum_of(run(*inputs))
    timer = timeit.Timer(lambda: run(*inputs))
    once = min(timer.repeat(2, 1))
    count = int(0.004 / once) + 1
    seconds = np.median(timer.repeat(max(3, int(0.25 / once / count)), count)) / count
    return {"checksum": checksum, "milliseconds": 1000 * seconds}


json.dump({row["name"]: measure(row) for row in json.load(sys.stdin)}, sys.stdout)
