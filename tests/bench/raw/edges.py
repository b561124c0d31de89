"""Compares an adopted raw-byte harness with other fuzzers on real libraries."""

import dataclasses
import hashlib
import json
import math
import os
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean, median, median_high, median_low

from fuzzing.runs import scratch_folder, two_at_a_time, verdict
from report import BenchError, Settings, print_table, print_text, run

from .build import build_with_afl, build_with_clang
from .campaigns import Campaign, Plan, fuzz
from .libraries import SUBJECTS, Subject, samples_of, unpack_sources

DEFAULT_SEEDS = 3
DEFAULT_SECONDS = 60
PEERS = ("libFuzzer", "value profile", "AFL++")
AIM_RATIO = 1.25
AIM_TIME = 0.1
AIM_SPEED = 0.8
REPLAY_SECONDS = 1.0


class Race:
    def __init__(self, settings: Settings) -> None:
        text = os.environ.get("RAW_SECONDS", str(DEFAULT_SECONDS))
        if not text.isdecimal() or int(text) < 1:
            raise BenchError(f"RAW_SECONDS must be a whole number from 1, not '{text}'")
        self.seconds = int(text)
        self.seeds = settings.seeds(DEFAULT_SEEDS)
        self.folder = settings.build / "raw"
        self.sources = unpack_sources(self.folder / "sources")
        self.clang = build_with_clang(self.folder, self.sources)
        self.afl = build_with_afl(self.folder, self.sources, logs_comparisons=False)
        self.cmplog = build_with_afl(self.folder, self.sources, logs_comparisons=True)

    def plan(self, fuzzer: str, subject: Subject, has_samples: bool, seed: int) -> Plan:
        judge = self.clang / f"{subject.name}_libfuzzer"
        samples = samples_of(subject, self.sources) if has_samples else []
        plan = Plan(judge, judge, samples, seed, self.seconds)
        if fuzzer == "Confute":
            return dataclasses.replace(plan, program=self.clang / f"{subject.name}_confute")
        if fuzzer == "AFL++":
            name = f"{subject.name}_afl"
            return dataclasses.replace(plan, program=self.afl / name, cmplog=self.cmplog / name)
        flags = ["-use_value_profile=1"] if fuzzer == "value profile" else []
        return dataclasses.replace(plan, flags=flags)

    def fuzz(self, plan: Plan) -> Campaign:
        """A result is kept until its programs change, so the peers' hours are spent only once."""
        programs = plan.program.read_bytes() + plan.judge.read_bytes()
        file = self.folder / "results" / hashlib.sha256(programs + repr(plan).encode()).hexdigest()
        if not file.exists():
            file.parent.mkdir(exist_ok=True)
            unfinished = file.with_suffix(".part")
            unfinished.write_text(json.dumps(dataclasses.asdict(fuzz(plan))))
            unfinished.rename(file)
        return Campaign(**json.loads(file.read_text()))

    def edges(self, campaigns: Sequence[Campaign]) -> int:
        return median_low(campaign.edges_at(self.seconds) for campaign in campaigns)


def _seconds_per_replay(program: Path, corpus: Path, runs: int) -> float:
    """Of CPU time, for all files once. Starting the program and reading them is left out."""
    files = sorted(corpus.iterdir())
    once, often = (run(program, f"-runs={count}", *files).cpu for count in (1, 1 + runs))
    return (often - once) / runs


def _replay_speed(race: Race, subject: Subject) -> float:
    """How many times as fast as libFuzzer's build ours runs the inputs of a short campaign."""
    plan = dataclasses.replace(race.plan("Confute", subject, True, 1), seconds=2)
    with scratch_folder() as folder:
        corpus = folder / "corpus"
        fuzz(plan, keep_in=corpus)
        runs = math.ceil(REPLAY_SECONDS / run(plan.judge, *corpus.iterdir()).cpu)
        theirs, ours = (_seconds_per_replay(p, corpus, runs) for p in (plan.judge, plan.program))
    return theirs / ours


def raw(settings: Settings) -> None:
    """Raw-byte harnesses of real libraries, beside libFuzzer and AFL++."""
    race = Race(settings)
    rows, efforts, ratios, to_plain, shares, at_equal_runs = [], [], [], [], [], []
    for subject, has_samples in ((s, start) for s in SUBJECTS for start in (False, True)):
        fuzzers = ("Confute", *PEERS)
        plans = [race.plan(f, subject, has_samples, seed) for f in fuzzers for seed in race.seeds]
        results, count = two_at_a_time(race.fuzz, plans), len(race.seeds)
        runs = {name: results[i * count : (i + 1) * count] for i, name in enumerate(fuzzers)}
        edges = {name: race.edges(runs[name]) for name in fuzzers}
        best = max(edges[name] for name in PEERS)
        share = median_high(
            ours.times[best - 1] / race.seconds if ours.edges_at(race.seconds) >= best else math.inf
            for ours in runs["Confute"]
        )
        shorter = [
            dataclasses.replace(plan, flags=[f"-runs={theirs.runs}"])
            for plan, theirs in zip(plans, runs["AFL++"])
        ]
        in_their_runs = race.edges(two_at_a_time(race.fuzz, shorter))

        ratios.append(edges["Confute"] / best)
        to_plain.append(edges["Confute"] / edges["libFuzzer"])
        shares.append(share)
        at_equal_runs.append(in_their_runs / edges["AFL++"])
        name = f"{subject.name}, {'samples' if has_samples else 'empty'}"
        match = f"{share:.0%}" if math.isfinite(share) else "never"
        counts = [f"{edges[fuzzer]:,}" for fuzzer in fuzzers]
        rows.append([name, *counts, f"{ratios[-1]:.2f}", match, f"{at_equal_runs[-1]:.2f}"])
        rates = (median(c.runs / c.seconds for c in runs[fuzzer]) for fuzzer in fuzzers)
        efforts.append([name, *(f"{rate:,.0f}" for rate in rates)])

    print_text(
        f"Edges after {race.seconds} CPU seconds, as the median of {len(race.seeds)} seeds. Time to "
        "match is when Confute has the best peer's final edges, as a share of the run. The last "
        "column stops Confute after as many runs as AFL++ made, if it makes that many."
    )
    header = ["Library, start", "Confute", *PEERS]
    print_table([*header, "To the best", "Time to match", "To AFL++ at equal runs"], rows)
    print_text("Runs a second, each fuzzer on its own inputs:")
    print_table(header, efforts)
    speeds = [_replay_speed(race, subject) for subject in SUBJECTS]
    print_text("Speed on the same inputs, as a ratio to libFuzzer's:")
    print_table([s.name for s in SUBJECTS], [[f"{speed:.2f}" for speed in speeds]])
    mean, quick = geometric_mean(ratios), sum(share <= AIM_TIME for share in shares)
    aims = [
        [f"{AIM_RATIO} times the best peer's edges", f"{mean:.2f}", verdict(mean >= AIM_RATIO)],
        ["its edges in a tenth of the time", f"{quick} of {len(rows)}", verdict(2 * quick > len(rows))],
        ["never fewer than libFuzzer's", f"{min(to_plain):.2f} at least", verdict(min(to_plain) >= 1)],
        [f"{AIM_SPEED} times its speed", f"{min(speeds):.2f} at least", verdict(min(speeds) >= AIM_SPEED)],
        ["edges to libFuzzer's", f"{geometric_mean(to_plain):.2f}", ""],
        ["edges to AFL++'s at equal runs", f"{geometric_mean(at_equal_runs):.2f}", ""],
    ]
    print_table(["Aim", "Reached", ""], aims)
