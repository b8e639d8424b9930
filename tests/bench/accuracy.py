"""Prints the largest error of each function in ulps, against NumPy in extended precision. Arguments: node, a folder."""

import subprocess
import sys
from pathlib import Path

import numpy as np

COUNT = 1_000_000
ANY, POSITIVE, UNIT, GROWTH = (-1e6, 1e6), (0, 1e30), (-1, 1), (-85, 85)
DOMAINS = {
    **dict.fromkeys(["exp", "exp2", "expm1", "sinh", "cosh", "tanh"], [GROWTH]),
    **dict.fromkeys(["log", "log2", "log10", "sqrt"], [POSITIVE]),
    "log1p": [(-1, 1e6)],
    **dict.fromkeys(["cbrt", "sin", "cos", "tan", "arctan", "arcsinh"], [ANY]),
    **dict.fromkeys(["arcsin", "arccos", "arctanh"], [UNIT]),
    "arccosh": [(1, 1e6)],
    **dict.fromkeys(["arctan2", "hypot"], [ANY, ANY]),
    "power": [(0, 100), (-4, 4)],
}
APPLY = """
const nd = require(process.argv[1]);
nd.loadNpz(process.argv[2]).then((inputs) => nd.save(process.argv[3], nd[process.argv[4]](...Object.values(inputs))));
"""

node, folder = sys.argv[1], Path(sys.argv[2])
rng = np.random.default_rng(0)


def draw(low, high, dtype):
    """A third spread evenly over the domain, a third over its magnitudes, and a third near zero or its low end."""
    magnitudes = np.exp(rng.uniform(np.log(1e-8), np.log(high), COUNT))
    start = max(low, 0) if low >= 0 else 0
    signs = rng.choice([-1, 1], COUNT) if low < 0 else 1
    parts = [rng.uniform(low, high, COUNT), start + signs * magnitudes, start + signs * rng.uniform(0, 4, COUNT)]
    values = np.concatenate(parts).astype(dtype)
    return np.where((values > low) & (values < high), values, dtype((low + high) / 2 + 0.25))


def largest_error(name, dtype):
    inputs = [draw(*domain, dtype) for domain in DOMAINS[name]]
    np.savez(folder / "in.npz", *inputs)
    package = Path(__file__).parents[2]
    subprocess.run([node, "-e", APPLY, package, folder / "in.npz", folder / "out.npy", name], check=True)
    exact = getattr(np, name)(*[values.astype(np.longdouble) for values in inputs])
    return float(np.max(np.abs(np.load(folder / "out.npy") - exact) / np.spacing(np.abs(exact).astype(dtype))))


print("| Function | float32 | float64 |\n| --- | --- | --- |")
for name in DOMAINS:
    print(f"| `{name}` | {largest_error(name, np.float32):.1f} | {largest_error(name, np.float64):.1f} |", flush=True)
