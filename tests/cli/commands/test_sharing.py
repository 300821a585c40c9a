"""`convert --to link` and `generate --dates`."""

import pytest
from support.command import run

import cluesmith

GENERATE = "generate kojun --size 4 --seed 1 --jobs 1"


def test_convert_writes_a_link_a_board_and_commands_read_them():
    boards = cluesmith.bank("snail")[:2]
    links = run("convert - --to link --site https://example.org/p/", *boards).out.splitlines()
    assert [link.partition("#")[0] for link in links] == ["https://example.org/p/"] * 2
    assert [each["id"] for each in run(["solve", "--json", *links]).records] == [
        board.id for board in boards
    ]


@pytest.mark.parametrize("options", ["--to link", "--to json --site https://example.org/"])
def test_a_link_and_its_site_go_together(options):
    ran = run(f"convert - {options}", cluesmith.bank("snail")[0])
    assert (ran.exit, ran.out) == (2, "")
    assert "--site" in ran.err


def test_dates_are_a_day_apart_and_a_resumed_batch_continues_them(tmp_path):
    file = tmp_path / "puzzles.jsonl"
    assert run(f"{GENERATE} -n 2 --dates 2028-02-27 -o {file}").exit == 0
    for other in ("", "--dates 2028-03-01"):
        assert "is dated 2028-02-27" in run(f"{GENERATE} -n 4 {other} -o {file} --resume").err
    assert run(f"{GENERATE} -n 4 --dates 2028-02-27 -o {file} --resume").exit == 0
    dates = [board.extra["date"] for board in cluesmith.read(file)]
    assert dates == ["2028-02-27", "2028-02-28", "2028-02-29", "2028-03-01"]
    assert cluesmith.parse(run(f"{GENERATE} --dates 2028-02-27").out)[0].extra["date"] == dates[0]


@pytest.mark.parametrize("first", ["01/02/2027", "2027-02-30", "20270131", "9999-12-31"])
def test_a_bad_date_is_refused_before_any_work(first):
    ran = run(f"{GENERATE} -n 2 --dates {first}")
    assert (ran.exit, ran.out) == (2, "")
    assert "date" in ran.err
