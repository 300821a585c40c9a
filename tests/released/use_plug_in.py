"""Every feature, on whichever Futoshiki is installed. It prints the file that it used."""

import json
import sys
from pathlib import Path

from support.command import run

import cluesmith
from cluesmith import engine, testing

TEXT = "genre: futoshiki\ngivens:\n...\n...\n...\nsigns: r1c1<r1c2 r1c3>r1c2 r2c1>r3c1\n"


def result_of(command, text=TEXT):
    [record] = run(f"{command} - --json", text).records
    return record


@engine.technique("hard")
def peek(board, position):
    """The first cell holds what the answer says."""
    first = board.grid.cells[0]
    wrong = [(first, digit) for digit in position.candidates[first] if digit != 1]
    return engine.Finding(wrong, "Peek.", where="r1c1", needs=position.gone([])) if wrong else None


assert result_of("solve")["answer"] == [[1, 2, 3], [3, 1, 2], [2, 3, 1]]
assert result_of("count", TEXT.split("signs")[0])["count"] == 12
assert result_of("grade")["grade"] == "sign"
assert result_of("explain")["solved"]
hinted = result_of("hint")
assert "sign" in [step["rung"] for step in (*hinted["lead_up"], hinted["step"])]
assert result_of("hint --set r1c1=2")["mistakes"] == ["r1c1"]
assert result_of("check", TEXT + "answer:\n123\n231\n312\n")["broken"][0]["law"] == "sign"
assert result_of("minimize")["genre"] == "futoshiki"
repaired = result_of("diagnose", TEXT.replace(" r2c1>r3c1", ""))["repaired"]
assert result_of("solve", json.dumps(repaired))["status"] == "unique"
assert "signs: r1c1<r1c2" in run("convert - --to text", TEXT).out
assert "sign" in run("study ablation - --jobs 1", TEXT).out
for command, name in [("draw -o", "f.svg"), ("book -o", "f.pdf"), ("explain --html", "f.html")]:
    assert run(f"{command} {name} -", TEXT).exit == 0
    assert Path(name).stat().st_size

[puzzle] = cluesmith.parse(TEXT)
assert cluesmith.explain(puzzle, ladder=[peek]).steps[0].rung == "peek"

boards = list(cluesmith.generate("futoshiki", size=4, grade="line,sign", count=2, seed=1))
assert [cluesmith.grade(board).grade for board in boards] == ["line", "sign"]
drafts = [board.without(list(board.clues())[:1]).replace(answer=None) for board in boards]
testing.assert_all(boards + drafts)

print(sys.modules[type(puzzle).__module__].__file__)
