"""Makes the files that the tests read, and reads the ones that they write."""

import io
import pathlib
import struct
import subprocess
import sys
import zipfile

import numpy as np

PLAIN_TYPES = "? i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8 c8 c16 U1 U5 S1 S7 M8[ns] M8[D] M8[3h] m8[s] m8[Y]".split()
FIELD_NAMES = ["x", "y", "it's", 'a "b"', "'\"\\", "tab\t\n", "é", "温度", "🙂", "__proto__", "0", "#)]", "\x9b\u200b"]
CHARACTERS = list("az' \\\0é温🙂")


def random_dtype(rng, depth=0):
    if depth == 2 or rng.random() < 0.7:
        return np.dtype(rng.choice(["<", ">"]) + rng.choice(PLAIN_TYPES))
    names = rng.choice(FIELD_NAMES, rng.integers(1, 5), replace=False).tolist()
    shapes = [(), (), (), (2,), (2, 3), (0,)]
    fields = [(name, random_dtype(rng, depth + 1), shapes[rng.integers(len(shapes))]) for name in names]
    return np.dtype(fields, align=bool(rng.integers(2)))


def fill(a, rng):
    if a.dtype.names:
        for name in a.dtype.names:
            fill(a[name], rng)
    elif a.dtype.kind == "U":
        texts = ["".join(rng.choice(CHARACTERS, rng.integers(6))) for _ in range(a.size)]
        a[...] = np.array(texts, "U5").reshape(a.shape)
    elif a.dtype.kind == "b":
        a[...] = rng.integers(2, size=a.shape)
    else:
        a[...] = np.frombuffer(rng.bytes(a.size * a.itemsize), a.dtype).reshape(a.shape)


def random_array(seed):
    rng = np.random.default_rng(seed)
    shape = rng.choice([0, 1, 2, 3, 3, 4, 5, 5, 7], rng.integers(5))
    a = np.zeros(shape, random_dtype(rng), order=rng.choice(["C", "F"]))
    fill(a, rng)
    return a


def npy(a, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, np.asanyarray(a), version)
    return file.getvalue()


def read(data):
    return np.load(io.BytesIO(data), max_header_size=2**21)


def normal(a):
    """Little-endian and in C order, with padding that is zero."""
    result = np.zeros(a.shape, a.dtype.newbyteorder("<"))

    def copy(target, source):
        if target.dtype.names is None:
            target[...] = source
        for name in target.dtype.names or ():
            copy(target[name], source[name])

    copy(result, a)
    return result


def normal_file(data):
    """The same array as we would save it. NumPy leaves padding undefined, and so it is cleared."""
    return npy(normal(read(data)))


def with_header(text, data=b"", version=1):
    encoded = text.encode("utf-8" if version == 3 else "latin-1")
    return b"\x93NUMPY" + bytes([version, 0]) + struct.pack("<H" if version == 1 else "<I", len(encoded)) + encoded + data


def xxh128(data):
    program = pathlib.Path(sys.executable).with_name("xxhsum")
    return subprocess.run([program, "-H2"], input=data, capture_output=True, check=True).stdout.split()[0].decode()


class Pipe(io.RawIOBase):
    """A file that cannot seek, so that sizes and CRCs follow each member."""

    def __init__(self):
        self.data = bytearray()

    def writable(self):
        return True

    def write(self, data):
        self.data += data
        return len(data)


def npz(arrays, compress=False, pipe=False, zip64=False, comment=b""):
    file = Pipe() if pipe else io.BytesIO()
    limit = zipfile.ZIP64_LIMIT
    # With no limit, every size and offset takes the form that it would have beyond 4 GiB.
    zipfile.ZIP64_LIMIT = 0 if zip64 else limit
    try:
        (np.savez_compressed if compress else np.savez)(file, **arrays)
    finally:
        zipfile.ZIP64_LIMIT = limit
    data = bytes(file.data) if pipe else file.getvalue()
    return data[:-2] + struct.pack("<H", len(comment)) + comment


def zip_of(members, method=zipfile.ZIP_STORED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in members:
            archive.writestr(name, data)
    return file.getvalue()


def with_extensible_data(data, count):
    """A ZIP64 archive whose end record carries a block of this many bytes (APPNOTE 4.3.14)."""
    at = data.rindex(b"PK\6\6")
    block = struct.pack("<HI", 0x9999, count) + bytes(count)
    return data[: at + 4] + struct.pack("<Q", 44 + len(block)) + data[at + 12 : at + 56] + block + data[at + 56 :]


def with_disk_numbers(data, number):
    at = data.rindex(b"PK\5\6")
    return data[: at + 4] + struct.pack("<HH", number, number) + data[at + 8 :]


def without_stub(arrays):
    """An archive whose offsets still count a program that once stood before it."""
    file = io.BytesIO(bytes(100))
    with zipfile.ZipFile(file, "a") as archive:
        for name, a in arrays.items():
            archive.writestr(f"{name}.npy", npy(a))
    return file.getvalue()[100:]


def members(data):
    """Pairs of a name and the file that we would save for that member."""
    archive = read(data)
    assert archive.zip.testzip() is None
    return [(name, npy(normal(archive[name]))) for name in archive.files]


def indexed(data, index):
    """The file of a part of an array, for an index as `get` takes it, or the name of the error."""

    def convert(part):
        if isinstance(part, str):
            return ... if part == "..." else slice(*(int(bound) if bound else None for bound in part.split(":")))
        return np.array(part) if isinstance(part, tuple) else part

    a, parts = read(data), tuple(map(convert, index))
    try:
        # A lone string or time would come back as a scalar, which has lost some of its dtype.
        return npy(normal(np.asarray(a[parts], a.dtype)))
    except IndexError:
        return "IndexError"


def write_sparse(path, length, values):
    a = np.lib.format.open_memmap(path, "w+", np.uint8, (length,))
    for position, value in values.items():
        a[position] = value
    a.flush()


def write_every_kind(folder, a):
    np.save(f"{folder}/a.npy", a)
    np.savez(f"{folder}/stored.npz", a=a)
    # Level 0 takes the same path through a reader, and is written many times faster.
    with zipfile.ZipFile(f"{folder}/deflated.npz", "w", zipfile.ZIP_DEFLATED, compresslevel=0) as archive:
        archive.write(f"{folder}/a.npy", "a.npy")
    return a
