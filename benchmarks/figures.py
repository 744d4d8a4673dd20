"""Printing a figure beside its baseline and its target."""

from statistics import quantiles

MIB = 2**20


def report(what, ours, unit, baseline=None, most=None):
    """`most` is the target: a multiple of the baseline if there is one, and else a figure."""
    line, judged = f"{what:<52}{ours:9.2f} {unit:<4}", ours
    if baseline:
        judged = ours / baseline
        line += f" {judged:6.3f} x {baseline:.2f}"
    if most is not None:
        line += f"  (at most {most:.3g}: {'met' if judged <= most else 'MISSED'})"
    print(line, flush=True)


def p99(times):
    return quantiles(times, n=100, method="inclusive")[98]
