"""Writes the Zarr stores that the tests read, and reads them with Python's zarr."""

import warnings

import numcodecs
import numpy as np
import zarr
from zarr import codecs

# zarr warns of each data type and codec that is not in the specification yet.
warnings.simplefilter("ignore")

SHAPE, CHUNKS = (7, 5, 6), (3, 2, 4)


def values(dtype):
    numbers = np.random.default_rng(0).integers(1, 120, SHAPE)
    dtype = np.dtype(dtype)
    # One chunk of zeros, which must not be taken for a missing one.
    a = (numbers % 2 if dtype.kind == "b" else numbers * (1 + 0.5j) if dtype.kind == "c" else numbers).astype(dtype)
    a[:3, :2, :4] = np.zeros((), dtype)
    return a


def write(folder, version, options):
    """`options` is the source of keywords for create_array. The last rows are never written."""
    keywords = eval(f"dict({options})", {"np": np, "codecs": codecs, "numcodecs": numcodecs})
    keywords = {"dtype": "i4", "chunks": CHUNKS, **keywords}
    array = zarr.create_array(folder, shape=SHAPE, zarr_format=version, overwrite=True, **keywords)
    array[:3] = values(keywords["dtype"])[:3]
    array[3:6, 2:] = values(keywords["dtype"])[3:6, 2:]
    return np.asarray(zarr.open_array(folder)[...])


def write_plain(folder, version, shape, chunks, place):
    """An array of any size, with the value 7 at one place."""
    array = zarr.create_array(folder, shape=shape, chunks=chunks, dtype="u1", zarr_format=version, fill_value=1)
    if place is not None:
        array[place] = 7


def write_group(folder, version, consolidate):
    group = zarr.create_group(folder, zarr_format=version, attributes={"missing": float("nan")})
    for name in ["labels", "images/0"]:
        group.create_array(name, data=np.arange(3, dtype="i2"), attributes={"limit": float("inf")})
    if consolidate:
        zarr.consolidate_metadata(folder)
