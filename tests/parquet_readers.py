"""Other programs read our Parquet and compressed CSV, and `verify table` audits theirs.

Usage: python parquet_readers.py PATH_TO_WHOWINS SCRATCH_FOLDER
"""

import json
import os
import subprocess
import sys
from decimal import Decimal

import duckdb
import pandas
import polars
import pyarrow.parquet

WHOWINS = sys.argv[1]
TABLES = [
    "cards 20..31 --deck 1-6x4 --with moves,distance,grundy",
    "wythoff 200 --band 2 --with moves,grundy",
    "wythoff --pairs 999999999999999990..1e18 --band 1000",
]


def run(command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([WHOWINS, *command.split()], capture_output=True, text=True)


def whowins(command: str, status: int = 0) -> str:
    ran = run(command)
    assert ran.returncode == status, ran
    return ran.stdout


def plain(value: object) -> object:
    """JSON has large numbers as text, and Parquet as decimals."""
    if isinstance(value, Decimal) or (isinstance(value, str) and value.isdigit()):
        return int(value)
    return value


def check_readers(table: str) -> None:
    lines = whowins(f"table {table} --json").splitlines()
    expected = [[plain(value) for value in json.loads(line).values()] for line in lines]
    whowins(f"table {table} -o t.parquet")

    arrow = pyarrow.parquet.read_table("t.parquet")
    assert [[plain(value) for value in row.values()] for row in arrow.to_pylist()] == expected
    assert json.loads(arrow.schema.metadata[b"whowins"])["game"] == table.split()[0]

    rows = duckdb.sql("select * from 't.parquet'").fetchall()
    assert [[plain(value) for value in row] for row in rows] == expected


def check_that_sums_do_not_wrap() -> None:
    whowins("table wythoff 100 --with moves -o s.parquet")
    for frame in [pandas.read_parquet("s.parquet"), polars.read_parquet("s.parquet")]:
        assert (frame["n"] + frame["m"]).max() == 200
        assert (frame["n"] * frame["m"]).max() == 10_000
    moves = polars.read_parquet("s.parquet")["moves"]
    assert moves.dtype == polars.List(polars.List(polars.Int64))


def check_compressed_text() -> None:
    for name in ["t.csv.gz", "t.csv.zst", "t.tsv"]:
        whowins(f"table wythoff 999 -o {name}")
        counts = duckdb.sql(f"select count(*), sum(n) from '{name}'").fetchall()
        assert counts == [(1000 * 1000, 1000 * sum(range(1000)))], name


def check_audit_of_their_files() -> None:
    whowins("table wythoff 99 --with moves,grundy -o ours.parquet")
    pyarrow.parquet.write_table(pyarrow.parquet.read_table("ours.parquet"), "arrow.parquet")
    assert json.loads(whowins("verify table arrow.parquet --json"))["checked"] == 100 * 100

    spoiled = "grundy + (n = 3 and m = 4)::int as grundy, date '2000-01-01' as made"
    duckdb.sql(f"copy (select n, m, moves, {spoiled} from 'ours.parquet') to 'duck.parquet'")
    verdict = json.loads(whowins("verify table duck.parquet --json", status=1))
    assert (verdict["counterexample"]["n"], verdict["counterexample"]["m"]) == (3, 4)
    assert verdict["unchecked"] == ["made"]


def check_other_ways_to_write_parquet() -> None:
    table = pyarrow.table({"n": [1, 2], "m": [2, 2], "outcome": [False, True]})
    pyarrow.parquet.write_table(table, "lz4.parquet", compression="lz4")
    assert json.loads(whowins("verify table lz4.parquet --json"))["checked"] == 2
    pyarrow.parquet.write_table(table, "brotli.parquet", compression="brotli")
    assert "Brotli" in run("verify table brotli.parquet").stderr
    ragged = pyarrow.table({"n": [5], "m": [8], "moves": [[[4, 7, 5], [3]]]})
    pyarrow.parquet.write_table(ragged, "ragged.parquet")
    assert "no list of moves" in run("verify table ragged.parquet").stderr


os.chdir(sys.argv[2])
for each_table in TABLES:
    check_readers(each_table)
check_that_sums_do_not_wrap()
check_compressed_text()
check_audit_of_their_files()
check_other_ways_to_write_parquet()
