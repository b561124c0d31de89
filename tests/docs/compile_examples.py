"""Compiles the C++ blocks of a Markdown page: compile_examples.py PAGE COMPILER [FLAG...]"""

import subprocess
import sys
from pathlib import Path


def code_of(page: Path) -> str:
    """The page with all but its C++ blanked out, so that errors point at its own lines."""
    lines = []
    in_code = False
    for line in page.read_text(encoding="utf-8").splitlines():
        is_fence = line.startswith("```")
        lines.append(line if in_code and not is_fence else "")
        if is_fence:
            in_code = line == "```cpp"
    return f'#line 1 "{page.name}"\n' + "\n".join(lines) + "\n"


if __name__ == "__main__":
    command = [*sys.argv[2:], "-fsyntax-only", "-x", "c++", "-"]
    sys.exit(subprocess.run(command, input=code_of(Path(sys.argv[1])), text=True).returncode)
