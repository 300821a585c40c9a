"""Run the studies again, and rewrite their tables and plots in the pages beside this file.

    python docs/findings/regenerate.py [STUDY...]

A study's part of a page runs from `<!-- study NAME -->` to `<!-- end -->`.
"""

import re
import sys
from pathlib import Path
from time import perf_counter

import cluesmith
from cluesmith.cli.output.progress import progress
from cluesmith.files import Outputs
from cluesmith.studies.common.plots import rendered
from cluesmith.workers import all_cores

PART = re.compile(r"<!-- study (\S+) -->.*?<!-- end -->", re.DOTALL)


def part(study: cluesmith.Study) -> str:
    command = f"```sh\ncluesmith study {study.name}\n```"
    plot = f"![{study.question}]({study.name}.svg)"
    body = "\n\n".join([command, study.markdown(), plot])
    return f"<!-- study {study.name} -->\n\n{body}\n\n<!-- end -->"


def publish(study: cluesmith.Study, page: Path) -> None:
    text = PART.sub(lambda old: part(study) if old[1] == study.name else old[0], read(page))
    with Outputs(force=True) as outputs:
        outputs.write(page.with_name(f"{study.name}.svg"), rendered(study.figure(), "svg"))
        outputs.write(page, text.encode())


def read(page: Path) -> str:
    return page.read_text(encoding="utf-8")


def main(wanted: list[str]) -> None:
    pages = sorted(Path(__file__).parent.glob("*.md"))
    page_of = {name: page for page in pages for name in PART.findall(read(page))}
    if strangers := set(wanted) - page_of.keys():
        sys.exit(f"no page has {', '.join(sorted(strangers))}; choose from {', '.join(page_of)}")
    for name in wanted or page_of:
        start = perf_counter()
        publish(cluesmith.study(name, jobs=all_cores(), progress=progress), page_of[name])
        print(f"{name}: {perf_counter() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
