"""The files that only the viewer is tested on."""

import pickle
from pathlib import Path

import numpy as np
import safetensors.numpy

ESSAY = "".join(f"word{i} " for i in range(600))


def pictures(rng):
    overshoot = rng.random((12, 16, 3))
    overshoot[0, 0, 0] = 1.004
    night = np.arange(12 * 16 * 3).reshape(12, 16, 3) % 20
    night[0, 0] = 255
    scene = rng.uniform(10, 30, (40, 50))
    scene[:10] = -9999
    sparse = np.zeros((1500, 1500), "i1")
    sparse[[301, 1001], [1202, 503]] = [100, -100]
    corner = np.zeros((1591, 1591), "i1")
    corner[-1, -1] = 1
    return {
        "corner": corner,
        "islands": np.where(sparse, sparse, np.nan).astype("f2"),
        "overshoot": overshoot,
        "night": night.astype("u1"),
        **{f"outlier{value}": np.where(overshoot > 1, value, overshoot) for value in (200, 10**6, -50)},
        "bright": np.linspace(0, 3, 12 * 16 * 3).reshape(12, 16, 3),
        "mask": rng.integers(0, 2, (12, 16, 3), "u1"),
        "faint": np.dstack([rng.integers(0, 256, (12, 16, 3), "u1"), np.zeros((12, 16), "u1")]),
        "planes": rng.integers(0, 256, (3, 12, 16), "u1"),
        "batch": rng.integers(0, 256, (4, 3, 12, 16), "u1"),
        "scene": scene,
        "decades": 10.0 ** np.arange(-2, 4).reshape(2, 3),
        "subnormal": np.array([[-3e-310, 0], [1e-310, 2e-310]]),
        "sparse": sparse,
        "ribbon": np.arange(20_000 * 6, dtype="f4").reshape(20_000, 6),
    }


def write(folder):
    folder = Path(folder)
    rng = np.random.default_rng(1)
    gappy = np.ones(400)
    gappy[1::2] = np.nan
    fields = [("id", "u1"), ("ok", "?"), ("x", "f4"), ("y", "f4"), ("day", "M8[D]"), ("n", "i2"), ("v", "i2", 40), ("note", "U5000")]
    arrays = {
        **pictures(rng),
        "faces": rng.random((200, 25, 25)),
        "gappy": gappy,
        "survey": np.array([(i, i % 2, i / 2, -i, i, 7, np.arange(40) + i, ESSAY[i:]) for i in range(30)], fields),
        "raw4": np.array([1.5, -2], "f4").view("V4"),
        "pickled": {"rate": 0.5, "loss": np.array([3.0, 2.0, 1.5])},
    }
    for name, array in arrays.items():
        np.save(folder / name, array)
    np.savez(folder / "crowd", **{f"layer{i}": np.full((20, 20), i, "i2") for i in range(1000)})
    np.savez(folder / "run", config=np.array({"seed": 7}), faces=arrays["faces"])
    (folder / "run.pkl").write_bytes(pickle.dumps({"layers": [{"w": np.eye(2)}], "name": "<b>first</b>"}))
    safetensors.numpy.save_file({"w": arrays["decades"]}, folder / "model.safetensors", {"format": "<b>np</b>"})
    (folder / "rain.csv").write_text("city,mm\nOslo,1.5\nRome,4.25\nLima,0\n")
    (folder / "days.csv").write_text("day,mm\n01/02/2024,1\n03/04/2024,2\n")
    (folder / "years.csv").write_text("day,mm\n24-01-15,1\n24-02-17,2\n")
    (folder / "unnamed.csv").write_text("ND,1,2\n0.5,4,5\n0.7,7,8\n")
    (folder / "results").mkdir()

    # These are holes on the disk, but for one page.
    for name, shape, position in [("tall", (250_000, 1000), (-1, -1)), ("long", (70_000_000,), 50_000_123)]:
        mapped = np.lib.format.open_memmap(folder / f"{name}.npy", "w+", "f4", shape)
        mapped[position] = 7
        mapped.flush()
