"""Checks the includes of engine/ and gens/ against engine/layers.txt: layers.py FILE..."""

import re
import sys
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

RULES = Path("engine/layers.txt")
INCLUDE = re.compile(r'^#include [<"](.*)[>"]', re.M)


def read_rules() -> dict[str, list[str]]:
    """Only folders that come earlier may be named, so there can be no cycle."""
    rules: dict[str, list[str]] = {}
    for line in RULES.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            folder, _, allowed = line.partition(":")
            rules[folder] = ["support"]
            for other in allowed.split():
                rules[folder] += [other, *rule_of(other, rules)]
    return rules


def rule_of(folder: str, rules: dict[str, list[str]]) -> list[str]:
    for key in (folder, folder.partition("/")[0] + "/*"):
        if key in rules:
            return rules[key]
    sys.exit(f"{RULES} has no rule for {folder}, or has it too late")


def folder_of(path: str) -> str:
    parts = path.removeprefix("engine/").split("/")[:-1]
    return "/".join(parts[: 2 if parts[0] in ("features", "gens") else 1])


def is_allowed(file: str, header: str, rules: dict[str, list[str]]) -> bool:
    is_private = header.startswith(("engine/", "gens/"))
    if "/include/" in file:
        # A user who includes one of these has that library, and asks for its types.
        is_adapter = Path(file).name in ("abseil.h", "fmt.h")
        return not is_private and (is_adapter or not header.startswith(("absl/", "fmt/")))
    folder = folder_of(file)
    if not is_private:
        return not header.endswith("_layout.h") or folder.startswith(("features/", "gens/"))
    return any(fnmatch(folder_of(header), other) for other in [folder, *rule_of(folder, rules)])


def faults(files: list[str]) -> Iterator[str]:
    rules = read_rules()
    for file in files:
        for header in INCLUDE.findall(Path(file).read_text(encoding="utf-8")):
            if not is_allowed(file, header, rules):
                yield f"{file} may not include {header}; see {RULES}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(sys.argv[1:])) or 0)
