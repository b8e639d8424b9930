"""Writes the fuzzers' first inputs, which are mostly files from NumPy, to a folder in corpus for each."""

import pathlib
import runpy
import struct
import types
import warnings
import zlib
import zipfile

files = types.SimpleNamespace(**runpy.run_path(pathlib.Path(__file__).parents[1] / "files" / "files.py"))
warnings.simplefilter("ignore")

arrays = [files.random_array(seed) for seed in range(60)]
whole = [files.npy(a) for a in arrays if a.nbytes < 500]
headers = [file[file.index(b"{") : file.index(b"\n")].rstrip() for file in whole] + [
    b"""{"descr": [(u'\\u00e9\\101', ('>V2', {'a': 1.5}), np.int64(2))], 'fortran_order': True, 'shape': (3L, 0x4)}""",
    b"{'descr': [(('t', r'a'), '<V1'), ('b', '<V4')], 'fortran_order': np.False_, 'shape': ()} # float8_e5m2 complex32",
]

renamed = zipfile.ZipInfo("a.npy")
renamed.extra = struct.pack("<HHBI", 0x7075, 10, 1, zlib.crc32(b"a.npy")) + b"b.npy"
archives = [files.npz({"a": 1, "é": 2}, i & 1, i & 2, i & 4, b"note" * (i // 8)) for i in range(16)]
archives += [files.npz({}), files.zip_of([(renamed, whole[0])])]

cells = ["-1.5e3", "(1+2j)", "1.234,5", "true", "2024-02-29T12:30:05.25+01:00", '"Jan 31, 2024 9:05 PM"', '"é""\r\n"']
texts = [bytes([dialect, 3]) + f"{cell};x, y\t# z\r\n\n1 2".encode() for cell in cells for dialect in range(0, 256, 8)]

for name, inputs in {"npy": whole + headers, "text": texts, "zip": archives}.items():
    folder = pathlib.Path("corpus", name)
    folder.mkdir(parents=True, exist_ok=True)
    for number, data in enumerate(inputs):
        (folder / f"seed-{number}").write_bytes(data)
