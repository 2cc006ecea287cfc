#!/usr/bin/env python3
"""Measure a large page in Chromium. Usage: measure.py BENCHSIEVE [BENCHMARKS]"""

from __future__ import annotations

import gzip
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from chromium import Browser, chromium
from suites import write_suite

REPETITIONS = 3
# A control, the value that it is given, and the event that says so.
ACTIONS = {
    "sort by name": ("sort", "name", "change"),
    "sort by change": ("sort", "0", "change"),
    "search": ("search", "case1", "input"),
}


def thread_time(browser: Browser) -> float:
    """CPU seconds of the page's main thread, once all that is pending has been drawn."""
    browser.screenshot()
    metrics = browser.devtools("Performance.getMetrics")["metrics"]
    return float(next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime"))


def measure(page: Path, scripts: bool) -> Iterator[tuple[str, float]]:
    with chromium() as browser:
        browser.devtools("Performance.enable")
        browser.open(page, scripts=scripts)
        # The browser is new, so this is at most its start and the load.
        yield "load" if scripts else "load with scripts off", thread_time(browser)
        if not scripts:
            return
        browser.evaluate("document.getElementById('cards').scrollIntoView()")
        for title, (control, value, event) in ACTIONS.items():
            before = thread_time(browser)
            browser.evaluate(
                f"{{const c = document.getElementById('{control}'); c.value = '{value}';"
                f"c.dispatchEvent(new Event('{event}'))}}"
            )
            yield title, thread_time(browser) - before


def main() -> None:
    binary = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_suite(folder, int(sys.argv[2]) if len(sys.argv) > 2 else 5000)
        command = [str(binary), "--format", "html", "base.txt", "new.txt"]
        html = subprocess.check_output(command, cwd=folder)
        page = folder / "page.html"
        page.write_bytes(html)
        print(f"size: {len(html) / 1e6:.1f} MB, {len(gzip.compress(html)) / 1e6:.2f} MB gzipped")

        times = defaultdict(list)
        for scripts in (True, False) * REPETITIONS:
            for title, seconds in measure(page, scripts):
                times[title].append(seconds)
        for title, values in times.items():
            print(f"{title}: {1000 * statistics.median(values):.0f} ms")


if __name__ == "__main__":
    main()
