"""Published grammars: whether they work as they are, and what fuzzing gains from them.

$CONFUTE_GRAMMARS names a checkout of antlr/grammars-v4. The rules of RFC 3986, 5322 and 8259 and of
XML 1.0 are measured too if it holds them as rfc3986.abnf, rfc5322.abnf, rfc8259.abnf and xml.ebnf.
"""

import ctypes.util
import json
import math
import os
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median_high, median_low

from fuzzing.runs import scratch_folder, two_at_a_time, verdict
from raw.build import build_with_clang
from raw.campaigns import Plan, fuzz
from raw.libraries import TARBALLS, Tarball, unpack_sources
from report import BenchError, Settings, print_table, print_text, run

from . import judges

SQLITE = Tarball(
    "sqlite",
    "s/sqlite3/sqlite3_3.40.1.orig.tar.xz",
    "aaa776260ab4dc976db34aa7891819484c8676b5b2783123ebc6301e2ca5d655",
)
TEXTS = 1000
DEFAULT_SECONDS = 60
AIM_TIME = 0.2
MAX_SAMPLES = 20
MAX_SAMPLE_BYTES = 4096


@dataclass(frozen=True)
class Published:
    file: str
    start: str = ""
    judge: judges.Judge | None = None


JUDGED = (
    Published("rfc8259.abnf", judge=judges.is_json),
    Published("rfc3986.abnf", judge=judges.is_uri),
    Published("rfc5322.abnf", "address", judges.is_address),
    Published("xml.ebnf", judge=judges.is_xml),
    Published("json/JSON.g4", judge=judges.is_json),
    Published("sql/sqlite/SQLiteParser.g4", "sql_stmt", judges.is_sql),
    Published("lua/LuaParser.g4", judge=judges.is_lua),
    Published("xml/XMLParser.g4", judge=judges.is_xml),
)
WITH_EXAMPLES = """
    sql/sqlite/SQLiteParser lua/LuaParser c/CParser json/JSON json5/JSON5 xml/XMLParser csv/CSV
    toml/TomlParser url/url dot/DOT abnf/Abnf arithmetic/arithmetic calculator/calculator pcre/PCRE
    css3/css3Parser html/HTMLParser java/java/JavaParser cpp/CPP14Parser pascal/pascal
    smtlibv2/SMTLIBv2 turtle/TURTLE sparql/SparqlParser thrift/Thrift flatbuffers/FlatBuffers
    erlang/Erlang prolog/prolog verilog/verilog/VerilogParser basic/jvmBasic tinyc/tinyc
""".split()
FUZZED = {"sqlite": "sql/sqlite/SQLiteParser.g4", "lua": "lua/LuaParser.g4", "expat": "xml.ebnf"}


def _grammars() -> Path:
    folder = Path(os.environ.get("CONFUTE_GRAMMARS", "")).resolve()
    if not (folder / "json" / "JSON.g4").is_file():
        raise BenchError("set CONFUTE_GRAMMARS to a checkout of antlr/grammars-v4")
    return folder


def _build(settings: Settings) -> Path:
    folder = settings.build / "grammars"
    tarballs = [SQLITE, *(tarball for tarball in TARBALLS if tarball.name in FUZZED)]
    sources = unpack_sources(folder / "sources", tarballs)
    if not (sources / "sqlite" / "sqlite3.c").exists():
        run("sh", "-c", "./configure && make sqlite3.c", cwd=sources / "sqlite")
    return build_with_clang(folder, sources, project=Path(__file__).parent)


def _examples(folder: Path) -> list[Path]:
    files = sorted(path for path in (folder / "examples").glob("*") if path.is_file())
    return [path for path in files if path.suffix not in (".tree", ".errors", ".md")]


def _check(program: Path, grammar: Path, start: str, *flags: str) -> tuple[list[bytes], str, float]:
    """Returns the texts that the property got, the warnings, and the CPU seconds."""
    with scratch_folder() as folder:
        variables = {"GRAMMAR": str(grammar), "START": start, "TEXTS": str(folder / "texts")}
        done = run(program, "-seed=1", *flags, cwd=folder, env=variables)
        texts = []
        with (folder / "texts").open("rb") as file:
            while size := file.readline():
                texts.append(file.read(int(size)))
    return texts, done.stderr, done.cpu


def _parses(program: Path, grammar: Path, start: str, file: Path) -> tuple[bool, float]:
    _, warnings, seconds = _check(program, grammar, start, "--check=1", f"--samples={file}")
    return "does not parse" not in warnings, seconds


def _start_of(folder: Path) -> str:
    """The rule that the grammar's own tests start from."""
    described = "".join(path.read_text() for path in (folder / "desc.xml", folder / "pom.xml") if path.exists())
    return str([*re.findall(r"<entry-?[pP]oint>(\w+)<", described), ""][0])


def _print_speeds(program: Path, root: Path) -> None:
    record = {"id": 123456, "name": "a name", "tags": ["x", "y"], "at": {"x": 1.5, "y": None}}
    row = "SELECT a, count(*) FROM t JOIN u ON t.id = u.id WHERE b > 10 AND c LIKE 'x%' GROUP BY a;\n"
    texts: dict[str, Callable[[int], str]] = {
        "json/JSON.g4": lambda size: json.dumps([record] * (size // 150), indent=2),
        "rfc8259.abnf": lambda size: json.dumps([record] * (size // 150), indent=2),
        "sql/sqlite/SQLiteParser.g4": lambda size: row * (size // len(row)),
    }
    rows = []
    for name, make in texts.items():
        cells = []
        for size in (100_000, 1_000_000) if (root / name).exists() else ():
            with scratch_folder() as folder:
                (folder / "sample").write_text(make(size).ljust(size))
                is_whole, seconds = _parses(program, root / name, "", folder / "sample")
            cells.append(f"{seconds:.2f}" if is_whole else "gave up")
        rows += [[name, *cells]] if cells else []
    print_text("CPU seconds to start a program, load its grammar and parse one sample:")
    print_table(["Grammar", "100 KB", "1 MB"], rows)


def grammars(settings: Settings) -> None:
    """Published grammars, beside other parsers."""
    root = _grammars()
    program = _build(settings) / "any_grammar"
    if shutil.which("luac5.4") is None or ctypes.util.find_library("uriparser") is None:
        raise BenchError("two of the judges are missing; install lua5.4 and liburiparser1")
    rows = []
    for published in JUDGED:
        if published.judge is not None and (root / published.file).exists():
            texts, _, _ = _check(program, root / published.file, published.start, f"--check={TEXTS}")
            accepted = sum(map(published.judge, set(texts)))
            rows.append([published.file, len(set(texts)), f"{accepted / len(set(texts)):.0%}"])
    print_table(["Grammar", f"Different texts of {TEXTS:,}", "Accepted"], rows)

    rows = []
    for name in WITH_EXAMPLES:
        grammar = root / f"{name}.g4"
        files, start = _examples(grammar.parent), _start_of(grammar.parent)
        whole = sum(_parses(program, grammar, start, file)[0] for file in files)
        texts, _, _ = _check(program, grammar, start, f"--check={TEXTS}")
        rows.append([name, len(set(texts)), whole, len(files)])
    print_table(["Grammar", f"Different texts of {TEXTS:,}", "Examples that parse whole", "Examples"], rows)
    _print_speeds(program, root)


def _dictionary(grammar: Path) -> str:
    """Every string of the grammar and its lexer."""
    files = [grammar, grammar.with_name(grammar.name.replace("Parser", "Lexer"))]
    words = {word for file in files for word in re.findall(rb"'([!-&(-\[\]-~]{1,30})'", file.read_bytes())}
    return "".join('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in sorted(words))


def sentences(settings: Settings) -> None:
    """Raw harnesses with a grammar, beside libFuzzer with the same samples and a dictionary."""
    root, build = _grammars(), _build(settings)
    seconds = int(os.environ.get("RAW_SECONDS", DEFAULT_SECONDS))
    rows = []
    for name, file in FUZZED.items():
        grammar = root / file
        files = _examples(root / "xml" if name == "expat" else grammar.parent)
        samples = [text for text in map(Path.read_bytes, files) if len(text) <= MAX_SAMPLE_BYTES]
        words = build / f"{name}.dict"
        words.write_text(_dictionary(grammar))
        judge, ours = build / f"{name}_libfuzzer", build / f"{name}_confute"
        theirs = Plan(judge, judge, samples[:MAX_SAMPLES], 0, seconds, [f"-dict={words}"])
        plans = [theirs, replace(theirs, program=ours), replace(theirs, program=ours, flags=[f"--grammar={grammar}"])]
        runs = [two_at_a_time(fuzz, [replace(plan, seed=seed) for seed in settings.seeds(3)]) for plan in plans]
        edges = [median_low(campaign.edges_at(seconds) for campaign in group) for group in runs]
        share = median_high(
            campaign.times[edges[0] - 1] / seconds if campaign.edges_at(seconds) >= edges[0] else math.inf
            for campaign in runs[2]
        )
        match = f"{share:.0%}" if math.isfinite(share) else "never"
        rows.append([name, *(f"{count:,}" for count in edges), match, verdict(share <= AIM_TIME)])
    print_text(f"Edges after {seconds} CPU seconds. Time to match is when the grammar has libFuzzer's final edges.")
    print_table(["Library", "libFuzzer", "Confute, no grammar", "Confute", "Time to match", ""], rows)
