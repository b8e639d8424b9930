"""The files that the command line and the viewer are tested on."""

from pathlib import Path

import ml_dtypes
import numpy as np

MARKUP = '<img src=x onerror="throw 1">'
ESCAPE = "\x1b[2J"


def write(folder):
    folder = Path(folder)
    rng = np.random.default_rng(0)
    volume = rng.normal(size=(6, 20, 30)).astype("f4")
    volume[0, 0, 1:4] = [np.nan, np.inf, np.nan]
    nudged = volume.copy()
    nudged[1, 2, 3] += 0.001
    nudged[4, 5, 6] += 0.5
    spike = np.zeros(3_000_001, "i2")
    spike[1_234_567] = 900
    arrays = {
        "volume": volume,
        "nudged": nudged,
        "wider": volume.astype("f8"),
        "big-endian": np.asfortranarray(np.arange(6).reshape(2, 3)).astype(">i2"),
        "ramp": np.arange(256, dtype="u1").reshape(16, 16),
        "photo": rng.integers(0, 256, (12, 16, 3), "u1"),
        "spike": spike,
        "huge-values": np.array([-1.7e308, 0, 1.7e308, 1.7e308]),
        "uint64": np.array([2**64 - 1, 2**64 - 2], "u8"),
        "uint64-next": np.array([2**64 - 2, 2**64 - 2], "u8"),
        "complex": np.array([3 + 4j, -5 + 12j, 1j], "c8"),
        "scalar": np.array(2.5),
        "empty": np.zeros((0, 3)),
        "text": np.array([MARKUP, ESCAPE + "two\nlines"]),
        "records": np.array([("ant", 6, (1, 2)), ("cat", 4, (3, 4))], [("name", "U5"), ("legs", "i4"), (MARKUP, "f4", 2)]),
        "raw": np.array([1, 2.5], ml_dtypes.float8_e4m3fn),
    }
    for name, array in arrays.items():
        np.save(folder / name, array)
    np.savez_compressed(folder / "model", weights=volume, **{MARKUP + ESCAPE: np.arange(3)})
    np.savez(folder / "retrained", weights=nudged, bias=np.zeros(2))
    np.savez(folder / "mixed", meta=arrays["raw"], ramp=arrays["ramp"])
    damaged = bytearray((folder / "retrained.npz").read_bytes())
    damaged[5000] ^= 1
    (folder / "damaged.npz").write_bytes(damaged)
    (folder / "cut.npy").write_bytes((folder / "volume.npy").read_bytes()[:500])
    (folder / "archive-in-disguise.npy").write_bytes((folder / "retrained.npz").read_bytes())

    # These are holes on the disk, but for their last page.
    for name, shape, fortran in [("giant", (5000, 512, 512), False), ("large", (70, 1000, 1000), True)]:
        mapped = np.lib.format.open_memmap(folder / f"{name}.npy", "w+", "f4", shape, fortran)
        mapped[-1, -1, -1] = 7
        mapped.flush()
