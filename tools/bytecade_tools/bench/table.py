"""The benchmark's table, printed a line as each figure comes."""


class Table:
    def __init__(self) -> None:
        self.misses = 0
        print(f"{'':28}{'':26}{'measured':>10}{'budget':>10}")

    def row(
        self,
        subject: str,
        figure: str,
        value: float,
        budget: float | None = None,
        note: str = "",
        at_least: bool = False,
    ) -> None:
        missed = budget is not None and (value < budget if at_least else value > budget)
        self.misses += missed
        limit = "" if budget is None else f"{'>= ' if at_least else ''}{budget:g}"
        shown = f"{value:.1f}" if isinstance(value, float) else str(value)
        mark = "MISS" if missed else ""
        print(f"{subject:28}{figure:26}{shown:>10}{limit:>10} {mark:4} {note}".rstrip(), flush=True)
