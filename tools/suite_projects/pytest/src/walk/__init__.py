# EDIT


def walk(steps: int) -> int:
    state = 1
    for _ in range(steps):
        state = state * 75 % 65537
    return state


def edited() -> int:
    return walk(1000)


def steady() -> int:
    return walk(700)
