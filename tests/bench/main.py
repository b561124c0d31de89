"""Runs the benchmarks, and prints their results as Markdown."""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path

from fuzzing import coverage, mutations, puzzles, scale, speed
from grammars import published
from graphs import huge
from histories import checker
from machines import cache, races
from raw import crashes, edges
from report import BenchError, Settings, print_text
from shrinking import attempts, challenge, examples, fixes, parts, sizes, triage
from stages import exchange
from stress import rate

# The first line of a section's docstring is its heading.
SECTIONS: dict[str, Callable[[Settings], None]] = {
    "challenge": challenge.challenge,
    "parts": parts.parts,
    "attempts": attempts.attempts,
    "examples": examples.examples,
    "sizes": sizes.sizes,
    "triage": triage.triage,
    "fixes": fixes.fixes,
    "crashes": crashes.crashes,
    "puzzles": puzzles.puzzles,
    "speed": speed.speed,
    "coverage": coverage.coverage,
    "raw": edges.raw,
    "grammars": published.grammars,
    "sentences": published.sentences,
    "mutations": mutations.mutations,
    "scale": scale.scale,
    "cache": cache.cache,
    "races": races.races,
    "philosophers": races.philosophers,
    "schedules": races.schedules,
    "histories": checker.histories,
    "graphs": huge.graphs,
    "stress": rate.rate,
    "defects": exchange.defects,
    "suites": exchange.suites,
}


def title(name: str) -> str:
    return (SECTIONS[name].__doc__ or name).splitlines()[0].rstrip(".")


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="./run bench",
        description=__doc__,
        epilog="sections:\n"
        + "".join(f"  {name:<14}{title(name)}\n" for name in SECTIONS)
        + f"\nCOVERAGE_SECONDS sets the length of each coverage run ({coverage.DEFAULT_SECONDS}),"
        + f"\nand RAW_SECONDS that of each raw run ({edges.DEFAULT_SECONDS}).",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="default: all of them")
    parser.add_argument("--seeds", type=int, metavar="N", help="default: each section's own")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_intermixed_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"there is no section '{name}'; name some of: {' '.join(SECTIONS)}")
    if arguments.seeds is not None and arguments.seeds < 1:
        parser.error("--seeds must be at least 1")

    settings = Settings(arguments.build.resolve(), arguments.seeds)
    status = 0
    for name in arguments.sections or SECTIONS:
        print_text(f"## {title(name)}")
        start = time.perf_counter()
        try:
            SECTIONS[name](settings)
        except BenchError as error:
            # The other sections may still work, and a whole run is long.
            print(f"bench: {name} failed: {error}", file=sys.stderr)
            status = 1
        print(f"bench: {name} took {time.perf_counter() - start:.0f} s", file=sys.stderr)
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
