"""NumPy's and Python's side of the tests of text files."""

import csv
import io
import json
import random
import re
import warnings

import numpy as np


def keywords_of(options, source=""):
    keywords = {re.sub("[A-Z]", lambda m: "_" + m[0].lower(), key): value for key, value in json.loads(options).items()}
    if isinstance(keywords.get("dtype"), list) and isinstance(keywords["dtype"][0], list):
        keywords["dtype"] = [tuple(field) for field in keywords["dtype"]]
    return {**keywords, **eval(f"dict({source})")}


def described(a):
    return f"{a.dtype} {a.shape} {a.tolist()!r}"


def difference(reader, data, options, source, ours):
    """How our arrays, or the name of our error, differ from what NumPy makes of the file. Empty if they do not."""
    try:
        with warnings.catch_warnings(action="ignore"):
            result = getattr(np, reader)(io.TextIOWrapper(io.BytesIO(data), "utf-8"), **keywords_of(options, source))
        expected = [described(a) for a in (result if isinstance(result, list) else [result])]
    except (ValueError, TypeError, OverflowError) as error:
        expected = type(error).__name__
    found = ours if isinstance(ours, str) else [described(np.load(io.BytesIO(file))) for file in ours]
    return "" if found == expected else f"NumPy gives {expected}, and we give {found}"[:2000]


def saved(source, options):
    """What np.savetxt writes, or the name of its error."""
    file = io.StringIO()
    try:
        np.savetxt(file, eval(source), **keywords_of(options))
    except (ValueError, TypeError, OverflowError) as error:
        return type(error).__name__
    return file.getvalue()


def hard_floats():
    """Random bit patterns, and decimals at and beside the midpoints between floats, which test the rounding."""
    from decimal import Decimal, localcontext

    values = np.random.default_rng(0).integers(0, 0x7FE << 52, 1500).view(float).tolist() + [0.0, 5e-324, 2.0**53]
    texts = [format(x, style) for x in values for style in ("", ".18e", ".6g")]
    scaled = np.random.default_rng(1).normal(size=3000) * 10.0 ** (np.arange(3000) % 16 - 4)
    texts += [f"{x:.{i % 15}f}" for i, x in enumerate(scaled)]
    with localcontext(prec=1200):
        for x in values[-200:]:
            middle = (Decimal(x) + Decimal(np.nextafter(x, np.inf))) / 2
            texts += [str(middle), str(middle.next_plus()), str(middle.next_minus())]
    return "\n".join(texts)


def random_csv(seed):
    """A file from Python's csv module, and its rows as JSON."""
    draw = random.Random(seed)
    cell = lambda: "x" + "".join(draw.choices(['"', ",", ";", "\t", "\n", " ", "é", "😀", "#", "a"], k=draw.randrange(5))) + "y"
    rows = [["n", "first", "second"]] + [[i / 2, cell(), cell()] for i in range(draw.randrange(3, 12))]
    file = io.StringIO()
    ending, quoting = draw.choice(["\n", "\r\n"]), draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(file, delimiter=draw.choice(",;\t"), lineterminator=ending, quoting=quoting).writerows(rows)
    return file.getvalue(), json.dumps(rows)
