"""Files in the formats besides .npy and .npz, as Python writes and reads them."""

import argparse
import csv
import json
import pathlib
import pickle

import numpy as np
import safetensors.numpy

WEIGHTS = {"w": np.arange(6, dtype="f4").reshape(2, 3) / 7, "b": np.array([1, -2], "i2")}
FORMULAS = ["=1+1", "+a", "-a", "@a", "\t=a", " =a", 'say "a,b"\nnow', "plain"]


def write(folder):
    folder = pathlib.Path(folder)
    safetensors.numpy.save_file(WEIGHTS, folder / "model.safetensors", {"format": "np"})
    np.savez(folder / "model", **WEIGHTS)
    np.save(folder / "model", WEIGHTS)
    np.save(folder / "matrix", np.array([[0.1, -1e-300], [np.nan, np.inf]]))
    np.save(folder / "thousandths", np.array([[1.234, 2.345], [1.111, 3.333]]))
    np.save(folder / "cities", np.array(["New York", "San Jose"]))
    np.save(folder / "models", np.array([["Pixel 7", "a, b, c"], ["Pixel 8", "d"]]))
    np.save(folder / "cube", np.zeros((2, 2, 2)))
    np.save(folder / "notes", np.array([(text, -1.5, (1, 2)) for text in FORMULAS], [("=name", "U20"), ("x", "f8"), ("v", "i1", 2)]))
    run = {"args": argparse.Namespace(rate=0.5), "loss": [3.0, 2.0], "layers": [WEIGHTS], "note": None}
    run["self"] = run
    np.savez(folder / "run", config=np.array({"seed": 7, "name": "a"}), steps=np.arange(3))
    (folder / "run.pkl").write_bytes(pickle.dumps(run))
    np.save(folder / "scalars", {"row": np.array([(1, 2.5)], "i4,f8")[0], "z": 1 + 2j})
    doubling = [None]
    for _ in range(60):
        doubling = [doubling, doubling]
    (folder / "doubling.pkl").write_bytes(pickle.dumps(doubling))
    texts = {
        "rain.csv": "city,day,mm\nOslo,2024-02-01,1.5\nRome,2024-02-03,\n",
        "rain-export": "Rainfall\ncity;day;mm\nOslo;01.02.2024;1,5\nRome;03.02.2024;NA\n",
        "more-rain.tsv": "city\tday\tmm\nOslo\t2024-02-01\t2.5\nRome\t2024-02-03\t\n",
        "text.npy": "1,2\n",
    }
    for name, text in texts.items():
        (folder / name).write_text(text)


def read(path):
    """As JSON: the rows of a CSV, or the dtype and values of each array."""
    if path.endswith(".csv"):
        with open(path, newline="", encoding="utf-8") as file:
            return json.dumps(list(csv.reader(file)))
    arrays = safetensors.numpy.load_file(path) if path.endswith(".safetensors") else np.load(path)
    arrays = {"": arrays} if isinstance(arrays, np.ndarray) else arrays
    return json.dumps({name: f"{a.dtype} {a.tolist()}" for name, a in arrays.items()})
