from collections.abc import Callable

import walk

Benchmark = Callable[[Callable[[], int]], int]


def test_edited(benchmark: Benchmark) -> None:
    benchmark(walk.edited)


def test_steady(benchmark: Benchmark) -> None:
    benchmark(walk.steady)
