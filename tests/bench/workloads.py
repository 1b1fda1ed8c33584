"""The benchmarks' data and jobs, and the way that one run is timed and its output summed up."""
import csv
import dataclasses
import datetime
import json
import os
import pathlib
import random
import re
import subprocess
import sys
import tempfile
import time
import zlib

from order_book import write_order_book

CITIES = ["London", "Zürich", "São Paulo", "New York", "Kraków", "東京", "Lagos", "Oslo"]
WORDS = "red green steel oak large small widget bracket valve cable panel sensor".split()


@dataclasses.dataclass
class Workload:
    """A chain of nodes from one or two files to one, and the same job for each peer."""
    inputs: list
    nodes: list  # Of (type, settings).
    query: str = ""  # Empty where DuckDB would have to download an extension.
    frame: str = ""
    output: str = "out.jsonl"
    is_ordered: bool = False  # The tools must agree on the order of the rows too.
    computes: bool = False  # Numbers are compared by value: the peers write 12.50 as 12.5.


WORKLOADS = {
    "nested": Workload(
        ["orders.jsonl", "customers.jsonl"],
        [("merge", dict(method="inner_join", keys_a=["customer_id"], keys_b=["id"], insertion_key="customer"))],
        "select a.*, b as customer from a join b on a.customer_id = b.id",
        "a.join(b.select(customer_id='id', customer=pl.struct(pl.all())), on='customer_id')"),
    "csv": Workload(
        ["orders.csv", "customers.csv"],
        [("merge", dict(method="left_join", keys_a=["customer_id"], keys_b=["id"]))],
        "select * from a left join b on a.customer_id = b.id",
        "a.join(b, left_on='customer_id', right_on='id', how='left', coalesce=False)",
        output="out.csv"),
    "outer": Workload(
        ["stock.jsonl", "prices.jsonl"],
        [("merge", dict(method="outer_join", keys_a=["city", "sku"]))],
        "select * from a full join b using (city, sku)",
        "a.join(b, on=['city', 'sku'], how='full', coalesce=True)"),
    "nearest": Workload(
        ["trades.csv", "quotes.csv"],
        [("merge", dict(match="nearest", keys_a=["symbol"], value_a="traded", value_b="quoted", unmatched="none"))],
        "select a.*, b.quoted, b.price from a asof join b on a.symbol = b.symbol and a.traded >= b.quoted",
        "a.sort('traded').join_asof(b.sort('quoted'), left_on='traded', right_on='quoted', by='symbol', "
        "check_sortedness=False).drop_nulls()",
        output="out.csv"),
    "range": Workload(
        ["trades.csv", "blocks.csv"],
        [("merge", dict(match="range", value_a="account", from_b="first", to_b="last", unmatched="none"))],
        "from a join b on a.account >= b.first and a.account <= b.last",
        "a.join_where(b, pl.col('account') >= pl.col('first'), pl.col('account') <= pl.col('last'))",
        output="out.csv"),
    "union": Workload(
        ["orders.jsonl", "orders.jsonl"],
        [("merge", dict(method="union"))],
        "from a union all from b",
        "pl.concat([a, b])"),
    "sort": Workload(
        ["orders.jsonl"],
        [("sort", dict(by=[dict(field="amount", descending=True), dict(field="order_id")]))],
        "from a order by amount desc, order_id",
        "a.sort('amount', 'order_id', descending=[True, False])",
        is_ordered=True),
    "group": Workload(
        ["orders.jsonl"],
        [("group", dict(by=["customer_id"], aggregates=[dict(name="orders", op="count"),
                                                        dict(name="total", op="sum", value="amount"),
                                                        dict(name="latest", op="max", value="date")]))],
        "select customer_id, count(*) as orders, round(sum(amount), 2) as total, max(date) as latest "
        "from a group by customer_id",
        "a.group_by('customer_id').agg(orders=pl.len(), total=pl.col('amount').sum().round(2), "
        "latest=pl.col('date').max())",
        computes=True),
    "running": Workload(
        ["sales.csv"],
        [("window", dict(by=["customer"], order_by=[dict(field="date"), dict(field="sale")],
                         calculations=[dict(name="total", op="sum", value="amount")]))],
        "select *, round(sum(amount) over (partition by customer order by date, sale rows unbounded preceding), 2) "
        "as total from a",
        "a.with_columns(total=pl.col('amount').cum_sum().over('customer', order_by=['date', 'sale']).round(2))",
        output="out.csv", computes=True),
    "pivot": Workload(
        ["sales.csv"],
        [("pivot", dict(by=["customer"], names_from="month", value="amount", op="sum"))],
        "pivot a on month using round(sum(amount), 2) group by customer",
        "a.collect().pivot('month', index='customer', values='amount', sort_columns=True, "
        "aggregate_function=pl.when(pl.element().count() > 0).then(pl.element().sum().round(2))).lazy()",
        output="out.csv", computes=True),
    "unpivot": Workload(
        ["budgets.csv"],
        [("unpivot", dict(keep=["account"], name_field="month"))],
        "unpivot a on columns(* exclude account) into name month value value",
        "a.unpivot(index='account', variable_name='month')",
        output="out.csv"),
    "transform": Workload(
        ["orders.jsonl"],
        [("filter", dict(where="amount > 250")),
         ("transform", dict(steps=[dict(op="set", field="note", value="upper(note)"),
                                   dict(op="set", field="cents", value="round(amount * 100)")]))],
        "select * replace (upper(note) as note), round(amount * 100)::bigint as cents from a where amount > 250",
        "a.filter(pl.col('amount') > 250).with_columns(note=pl.col('note').str.to_uppercase(), "
        "cents=(pl.col('amount') * 100).round().cast(pl.Int64))"),
    "array": Workload(["orders.json"], [], "from a", "a"),
    "workbook": Workload(["orders.xlsx"], [], frame="a", output="out.csv", is_ordered=True),
}


def write_records(folder, name, records, as_table=False):
    with open(folder / f"{name}.jsonl", "w", encoding="utf-8") as lines, \
            open(folder / f"{name}.csv" if as_table else os.devnull, "w", encoding="utf-8") as cells:
        encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
        writer = csv.writer(cells, lineterminator="\n")
        for number, record in enumerate(records):
            lines.write(encode(record) + "\n")
            if as_table:
                flat = {name: value for name, value in record.items() if name != "items"}
                writer.writerows([flat.values()] if number else [flat.keys(), flat.values()])


def write_array(lines_path, array_path):
    with open(lines_path, "rb") as lines, open(array_path, "wb") as array:
        for number, line in enumerate(lines):
            array.write((b"," if number else b"[") + line[:-1])
        array.write(b"]\n")


def write_table(path, header, rows):
    with open(path, "w", encoding="utf-8", newline="") as cells:
        writer = csv.writer(cells, lineterminator="\n")
        writer.writerow(header)
        writer.writerows(rows)


def write_market(folder, rows, rand):
    """Write `rows` trades, and a twentieth as many quotes and blocks of accounts, none of them in order."""
    symbols, year, n_accounts = [f"S{number:03}" for number in range(100)], 365 * 86400, rows * 100

    def moment(second):
        return datetime.datetime(2026, 1, 1) + datetime.timedelta(seconds=second)

    write_table(folder / "trades.csv", ["trade", "symbol", "traded", "account"], (
        (i, rand.choice(symbols), moment(rand.randrange(year)), rand.randrange(n_accounts)) for i in range(rows)))
    write_table(folder / "quotes.csv", ["symbol", "quoted", "price"], (
        (rand.choice(symbols), moment(second), rand.randint(100, 99999) / 100)
        for second in rand.sample(range(year), rows // 20)))

    # One block in ten reaches into the next.
    starts = sorted(rand.sample(range(n_accounts), rows // 20 + 2))
    blocks = [(starts[i], rand.randrange(starts[i], starts[i + 1 + (i % 10 == 0)]), rand.choice(CITIES))
              for i in range(rows // 20)]
    write_table(folder / "blocks.csv", ["first", "last", "branch"], rand.sample(blocks, len(blocks)))


def write_sales(folder, rows, rand):
    """Write `rows` sales to a tenth as many customers, and `rows` budgets of twelve months each."""
    months = [f"2026-{month:02}" for month in range(1, 13)]
    write_table(folder / "sales.csv", ["sale", "customer", "month", "date", "amount"], (
        (i, rand.randrange(rows // 10), (month := rand.choice(months)), f"{month}-{rand.randint(1, 28):02}",
         f"{rand.randint(100, 99999) / 100:.2f}") for i in range(rows)))
    write_table(folder / "budgets.csv", ["account", *months], (
        [i, *rand.choices(range(10_000), k=12)] for i in range(rows)))


def generate(folder, rows):
    """Write `rows` orders against a fifth as many customers, and `rows` stock against `rows` prices."""
    rand = random.Random(7)

    def shuffled(first, count):
        return rand.sample(range(first, first + count), count)

    write_records(folder, "customers", (
        dict(id=i, name=f"Customer {i}", email=f"c{i}@example.com", city=rand.choice(CITIES),
             tier=rand.choice(["gold", "silver", "basic"])) for i in shuffled(1, rows // 5)), as_table=True)
    write_records(folder, "orders", (
        dict(order_id=i, customer_id=rand.randint(1, rows * 11 // 50),
             date=f"2026-{rand.randint(1, 12):02}-{rand.randint(1, 28):02}",
             amount=rand.randint(100, 99999) / 100, note=", ".join(rand.sample(WORDS, 2)),
             items=[dict(sku=f"SKU-{rand.randint(1, 9999)}", qty=rand.randint(1, 9))
                    for _ in range(rand.randint(1, 3))]) for i in range(rows)), as_table=True)
    write_records(folder, "stock", (
        dict(city=CITIES[i % 8], sku=f"SKU-{i // 8}", count=rand.randint(0, 999), shelf=rand.choice(WORDS))
        for i in shuffled(0, rows)))
    write_records(folder, "prices", (
        dict(city=CITIES[i % 8], sku=f"SKU-{i // 8}", price=rand.randint(100, 99999) / 100,
             label=" ".join(rand.sample(WORDS, 3))) for i in shuffled(rows // 10, rows)))
    write_array(folder / "orders.jsonl", folder / "orders.json")
    write_order_book(folder / "orders.xlsx", rows * 3 // 10, rand, WORDS)
    write_market(folder, rows, rand)
    write_sales(folder, rows, rand)


def prepare_data(rows):
    """Return the folder that holds the data of this size, which is made only once."""
    folder = pathlib.Path(tempfile.gettempdir(), f"plait-bench-{rows}")
    folder.mkdir(exist_ok=True)
    if not (folder / "complete").exists() or not (folder / "budgets.csv").exists():
        generate(folder, rows)
        (folder / "complete").touch()
    return folder


def write_pipeline(folder, name, workload):
    """Return the name of the file written."""
    nodes = [dict(id=port, type="source", config=dict(path=path)) for port, path in zip("ab", workload.inputs)]
    # A merge of one file has it on both inputs.
    merges = any(node_type in ("merge", "compare") for node_type, _ in workload.nodes)
    inputs = dict(a="a", b=nodes[-1]["id"]) if merges else {"in": "a"}
    for number, (node_type, settings) in enumerate(workload.nodes):
        nodes.append(dict(id="m" * (number + 1), type=node_type, inputs=inputs, config=settings))
        inputs = {"in": nodes[-1]["id"] + (".changed" if node_type == "compare" else "")}
    nodes.append(dict(id="out", type="sink", inputs=inputs, config=dict(path=workload.output)))
    (folder / f"{name}.plait.json").write_text(json.dumps(dict(plait=1, nodes=nodes)))
    return f"{name}.plait.json"


def time_command(command, folder):
    """Return its seconds, its peak memory in MiB and what it printed."""
    start = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", *command], cwd=folder, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode:
        sys.exit(f"{command} failed: {done.stderr}")
    return seconds, int(done.stderr.split()[-1]) // 1024, done.stdout


def fingerprint(path, workload):
    """Row count and checksum. SQL writes null where Plait leaves a field out, so nulls are cut."""
    count = total = 0
    with open(path, "rb") as lines:
        for line in lines:
            if workload.computes and path.suffix == ".csv":
                line = re.sub(rb"\.0+\b|(\.[0-9]*[1-9])0+\b", rb"\1", line)
            elif b":null" in line or workload.computes:
                kept = {name: value for name, value in json.loads(line).items() if value is not None}
                line = json.dumps(kept, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
            count += 1
            total = zlib.crc32(line, total) if workload.is_ordered else total + zlib.crc32(line)
    return count, total
