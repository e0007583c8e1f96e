"""Writes src/calendar/holidays.txt.gz from PyPI's `holidays` package.

Usage: python tools/generate_holidays.py

A country starts with `#CODE|FIRST_YEAR|LAST_YEAR|LANGUAGES|SUBDIVISIONS`; its own language is first.
Each later line is `REGIONS|NAMES|DATES`: the subdivisions, with `.` for the country and `*` for all;
a name for each language, separated by tabs; and dates as YYMMDD.
"""

import gzip
import warnings
from collections import defaultdict
from pathlib import Path

import holidays

YEARS = range(2020, 2046)
# Official languages beside the package's default for the country.
OTHER_LANGUAGES = {
    "BE": ["fr", "de"],
    "CA": ["fr"],
    "CH": ["fr", "it"],
    "ES": ["ca"],
    "FI": ["sv_FI"],
    "LU": ["fr", "de"],
}
# A name that recurs more often than this in a year is a weekly day of rest.
MAX_DAYS_PER_NAME = 40

Entry = tuple[tuple[str, ...], str]


def list_covered_years(country: str) -> list[int]:
    """The years for which the package has every holiday, as far as it warns."""
    years = []
    for year in YEARS:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            has_days = len(holidays.country_holidays(country, years=year)) > 0
        if has_days and not any(warning.category is UserWarning for warning in caught):
            years.append(year)
    return years


def list_entries(country: str, subdivision: str | None, languages: list[str], years: list[int]) -> set[Entry]:
    """Each holiday's names and date. Names that share a date are sorted per language, so they stay joined."""
    calendars = [
        holidays.country_holidays(country, subdiv=subdivision, years=years, language=language) for language in languages
    ]
    entries = [(tuple(calendar.get(day, name) for calendar in calendars), day) for day, name in calendars[0].items()]
    counts: defaultdict[tuple[tuple[str, ...], int], int] = defaultdict(int)
    for names, day in entries:
        counts[names, day.year] += 1
    return {(names, f"{day:%y%m%d}") for names, day in entries if counts[names, day.year] <= MAX_DAYS_PER_NAME}


def format_country(country: str, subdivisions: list[str]) -> list[str]:
    years = list_covered_years(country)
    if not years or not subdivisions and not list_entries(country, None, ["en_US"], years):
        return []
    own_language = holidays.country_holidays(country).default_language or "en"
    languages = [own_language, *OTHER_LANGUAGES.get(country, [])]
    if not own_language.startswith("en"):
        languages.append("en_US")
    codes = [code for code in subdivisions if len(code) <= 3 and code.isascii()]
    regions_by_entry: defaultdict[Entry, list[str]] = defaultdict(list)
    for code in [".", *codes]:
        for entry in list_entries(country, None if code == "." else code, languages, years):
            regions_by_entry[entry].append(code)
    rows: defaultdict[tuple[str, tuple[str, ...]], list[str]] = defaultdict(list)
    for (names, day), regions in sorted(regions_by_entry.items()):
        rows["*" if len(regions) > len(codes) else " ".join(regions), names].append(day)
    tags = " ".join(language.split("_")[0] for language in languages)
    header = f"#{country}|{years[0]}|{years[-1]}|{tags}|{' '.join(codes)}"
    return [header, *("|".join([regions, "\t".join(names), " ".join(days)]) for (regions, names), days in rows.items())]


def main() -> None:
    countries = sorted(holidays.list_supported_countries(include_aliases=False).items())
    lines = [line for country, subdivisions in countries for line in format_country(country, subdivisions)]
    output_path = Path(__file__).parent.parent / "src/calendar/holidays.txt.gz"
    output_path.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    main()
