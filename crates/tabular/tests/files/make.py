"""Writes the files beside it with the programs that users write theirs with."""

from datetime import date, datetime, time
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from openpyxl.utils.datetime import CALENDAR_MAC_1904

matrix = np.array([[1, -2], [3, 4], [5, 6]])
np.save("rows.npy", matrix.astype("<f8"))
np.save("columns.npy", np.asfortranarray(matrix.astype(">i2")))
np.save("cube.npy", np.zeros((2, 2, 2)))

typed = pa.table({
    "float": [1.5, None, 3.0],
    "unsigned": pa.array([4_000_000_000, 1, 2], pa.uint32()),
    "decimal": pa.array([Decimal("-1.25"), Decimal("300.10"), None], pa.decimal128(9, 2)),
    "day": [date(1970, 1, 3), None, date(2024, 1, 31)],
    "moment": pa.array([datetime(1970, 1, 2, 12)] * 3, pa.timestamp("ns")),
    "list": [[1], [2, 3], []],
    "word": ["b", "a", None],
})
codecs = {"float": "snappy", "unsigned": "zstd", "decimal": "gzip", "day": "lz4"}
pq.write_table(typed, "typed.parquet", row_group_size=2, compression=codecs, store_schema=False)
pd.DataFrame({"y": [0.5, 1.5]}, index=[7, 3]).to_parquet("indexed.parquet", index=True)

book = openpyxl.Workbook()
book.epoch = CALENDAR_MAC_1904
book.active.title = "Notes"
book.active.append(["Exported by hand"])
sheet = book.create_sheet("Sales")
for row in [
    ["Spring sales"],
    [],
    [None, "day", "clock", "price", "town"],
    [None, date(2024, 1, 31), time(6), 1.234, "Oslo"],
    [],
    [None, datetime(1970, 1, 2, 12), time(18), "2,5", "OSLO "],
    [None, date(1970, 1, 1), time(12), "#N/A", 7],
]:
    sheet.append(row)
book.create_sheet("Other").append(["z"])
book.save("sales.xlsx")

book = openpyxl.Workbook()
book.active["A1"] = book.active["XFD1000000"] = 1
book.save("far_corner.xlsx")
