"""Writes one small table in the formats that the reader's tests cannot write themselves."""

import datetime
from pathlib import Path

import pyarrow
import pyarrow.parquet
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

CRATES = Path(__file__).resolve().parent.parent / "crates"
FOLDER = CRATES / "data/tests/fixtures"

Cell = str | float | datetime.date | None

ROWS: list[list[Cell]] = [
    ["Homes sold"],
    [],
    ["town", "area", "sold"],
    ["Vic", 1.234, datetime.date(2024, 2, 1)],
    ["Reus", None, datetime.date(2024, 3, 2)],
    ["Vic", 80.0, datetime.date(2024, 4, 3)],
]


def write_xls(path: Path) -> None:
    book = xlwt.Workbook()
    sheet = book.add_sheet("Homes")
    as_date = xlwt.easyxf(num_format_str="DD/MM/YYYY")
    for row, cells in enumerate(ROWS):
        for column, cell in enumerate(cells):
            if isinstance(cell, datetime.date):
                sheet.write(row, column + 1, cell, as_date)
            elif cell is not None:
                sheet.write(row, column + 1, cell)
    book.save(path)


def ods_cell(cell: Cell) -> TableCell:
    if isinstance(cell, datetime.date):
        return TableCell(valuetype="date", datevalue=cell.isoformat())
    if isinstance(cell, float):
        return TableCell(valuetype="float", value=cell)
    if cell is None:
        return TableCell()
    text = TableCell(valuetype="string")
    text.addElement(P(text=cell))
    return text


def write_ods(path: Path) -> None:
    sheet = Table(name="Homes")
    for cells in ROWS:
        row = TableRow()
        for cell in [None, *cells]:
            row.addElement(ods_cell(cell))
        sheet.addElement(row)
    book = OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(sheet)
    book.save(str(path))


def write_parquet(path: Path) -> None:
    noon = [datetime.datetime(2024, 2, day, 12) for day in (1, 2, 3)]
    table = pyarrow.table(
        {
            "town": pyarrow.array(['Vic, "old"', None, "Reus"]).dictionary_encode(),
            "area": [1.234, None, -80.0],
            "rooms": pyarrow.array([1, 2, 6], pyarrow.int8()),
            "sold": [time.date() for time in noon],
            "seen": pyarrow.array(noon, pyarrow.timestamp("ns")),
            "paid": pyarrow.array(noon, pyarrow.timestamp("us", "UTC")),
        }
    )
    compression = {"town": "snappy", "area": "zstd", "rooms": "gzip"}
    pyarrow.parquet.write_table(table, path, compression=compression, row_group_size=2, store_schema=False)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    write_xls(FOLDER / "homes.xls")
    write_ods(FOLDER / "homes.ods")
    write_parquet(CRATES / "cli/tests/command/homes.parquet")
