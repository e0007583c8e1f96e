"""Writes src/calendar/cldr.txt from the npm packages cldr-core and cldr-dates-full.

Usage: generate_cldr.py CLDR_CORE_DIRECTORY CLDR_DATES_DIRECTORY
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
OUTPUT_PATH = Path(__file__).parent.parent / "src/calendar/cldr.txt"


def read_supplement(core_directory: Path, name: str) -> Any:
    return json.loads((core_directory / f"supplemental/{name}.json").read_text())["supplemental"][name]


def read_date_orders(dates_directory: Path) -> dict[str, str]:
    """Maps each locale to M or D, by the numeric pattern for a month and a day."""
    orders = {}
    for path in sorted(dates_directory.glob("main/*/ca-gregorian.json")):
        calendar = json.loads(path.read_text())["main"][path.parent.name]["dates"]["calendars"]["gregorian"]
        pattern = re.sub("'[^']*'", "", calendar["dateTimeFormats"]["availableFormats"]["Md"])
        orders[path.parent.name] = "M" if pattern.replace("L", "M").index("M") < pattern.index("d") else "D"
    return orders


def list_weekend(week_data: Any, region: str) -> list[str]:
    first, last = (
        WEEKDAYS.index(week_data[key].get(region, week_data[key]["001"])) for key in ("weekendStart", "weekendEnd")
    )
    return [WEEKDAYS[(first + offset) % 7] for offset in range((last - first) % 7 + 1)]


def main() -> None:
    core_directory, dates_directory = map(Path, sys.argv[1:])
    week_data, likely = read_supplement(core_directory, "weekData"), read_supplement(core_directory, "likelySubtags")
    orders = read_date_orders(dates_directory)
    version = json.loads((core_directory / "package.json").read_text())["version"]
    lines = [f"# From Unicode CLDR {version}, under the Unicode License v3."]
    region_orders = {}
    for region in sorted({*read_supplement(core_directory, "territoryInfo"), "419", "150", "001"} - {"ZZ"}):
        language = likely.get(f"und-{region}", "en").split("-")[0]
        region_orders[region] = orders.get(f"{language}-{region}", orders.get(language, "D"))
        first_day = week_data["firstDay"].get(region, week_data["firstDay"]["001"])
        lines.append(f"{region} {first_day} {','.join(list_weekend(week_data, region))} {region_orders[region]}")
    for locale, order in orders.items():
        tag = locale if "-" in locale else f"{locale}-{likely.get(locale, '').split('-')[-1]}"
        if re.fullmatch("[a-z]{2}-[A-Z0-9]{2,3}", tag) and region_orders.get(tag[3:], order) != order:
            lines.append(f"{tag} {order}")
    OUTPUT_PATH.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
