#!/usr/bin/env python3
"""Use the HTML reports in headless Chromium. Usage: pages_test.py BENCHSIEVE [-k PATTERN] [-v]"""

from __future__ import annotations

import sys
import tempfile
import unittest
from pathlib import Path

from chromium import chromium
from page_case import PageCase, write_common_pages


def main() -> None:
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    PageCase.binary = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        PageCase.folder = Path(folder).resolve()
        PageCase.browser = browser
        write_common_pages()
        here = str(Path(__file__).resolve().parent)
        unittest.main(None, argv=[sys.argv[0], "discover", "-s", here, *sys.argv[2:]])


if __name__ == "__main__":
    main()
