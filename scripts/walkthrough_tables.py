"""Writes the made-up tables of docs/walkthroughs.md. Run it from the repository's root; it needs no package."""

import csv
import math
from pathlib import Path
from random import Random

Row = dict[str, object]
FOLDER = Path("docs/walkthroughs")
DISTRICTS = {"centre": 1.35, "harbour": 1.1, "hills": 1.0, "outskirts": 0.75}


def customer(random: Random, number: int, fee_rise: float = 0) -> Row:
    """Customers leave when they are new, pay much, ring often or have a monthly plan. Their region does not matter."""
    months = random.randint(1, 72)
    fee = round(random.gauss(55, 14) + fee_rise)
    calls = random.choices(range(6), weights=[35, 30, 17, 10, 5, 3])[0]
    plan = random.choice(["monthly", "yearly"])
    log_odds = -1.7 - 0.04 * (months - 30) + 0.04 * (fee - 55) + 0.45 * (calls - 1) + 1.1 * (plan == "monthly")
    leaves = random.random() < 1 / (1 + math.exp(-log_odds))
    return {
        "customer": f"C{number:04}",
        "region": random.choice(["north", "south", "islands"]),
        "plan": plan,
        "months": months,
        "fee": fee,
        "calls": calls,
        "churn": "yes" if leaves else "no",
    }


def house(random: Random, number: int) -> Row:
    """The price is a product of its causes, and its noise is a share of it."""
    area = round(random.lognormvariate(4.5, 0.4))
    age = random.randint(0, 80)
    district = random.choice(list(DISTRICTS))
    price = 4200 * area**0.9 * DISTRICTS[district] * math.exp(-0.004 * age) * random.lognormvariate(0, 0.12)
    return {"house": f"H{number:03}", "district": district, "area": area, "age": age, "price": int(round(price, -3))}


def write(name: str, rows: list[Row], without: str = "") -> None:
    columns = [column for column in rows[0] if column != without]
    with (FOLDER / name).open("w", newline="") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def main() -> None:
    random = Random(0)
    FOLDER.mkdir(exist_ok=True)
    write("customers.csv", [customer(random, number) for number in range(1000)])
    write("may.csv", [customer(random, number) for number in range(1000, 1300)], without="churn")
    write("june.csv", [customer(random, number, fee_rise=12) for number in range(1300, 1600)])
    write("sales.csv", [house(random, number) for number in range(400)])
    write("listings.csv", [house(random, number) for number in range(400, 405)], without="price")


if __name__ == "__main__":
    main()
