"""A file that is wrong or ambiguous is refused with the place and the remedy. All data here is synthetic."""

import numpy as np
import pytest

from support.files import KEY, load, option_table, scored_table, write_key
from thetamart import Refusal

SCORED, OPTIONS = scored_table(), option_table()


def with_cells(table, rows, columns, value):
    table = table.astype(object)
    table.iloc[rows, columns] = value
    return table


SCORED_CASES = {
    "a name": (
        SCORED.assign(name=[f"Pupil {n}" for n in range(60)]).to_csv(),
        r"row 2, column name: .*--ignore name",
    ),
    "a total": (SCORED.assign(right=SCORED.sum(axis=1)).to_csv(), "right is a total.*--ignore right"),
    "a code": (with_cells(SCORED, 4, 2, 9).to_csv(), r"row 6, column q03: 9 is not 0 or 1.*--omitted 9"),
    "part marks": ((SCORED + SCORED.shift(fill_value=0)).to_csv(), "2 is not 0 or 1.*--max-score"),
    "a negative code": (with_cells(SCORED, 4, 2, -1).to_csv(), "-1 is not 0 or 1"),
    "a stray mark": (with_cells(SCORED, 4, 2, "1?").to_csv(), r"1\? is not 0 or 1"),
    "a 0/1 attribute": (SCORED.assign(Gender=SCORED["q01"]).to_csv(), "--groups Gender"),
    "a 0/1 result": (SCORED.assign(score=SCORED["q01"]).to_csv(), "--ignore score"),
    "options without a key": (OPTIONS.to_csv(), "give their key with --key"),
    "an empty question": (SCORED.assign(q13="").to_csv(), "q13 has no answers at all"),
    "a repeated student": (
        SCORED.rename(index={"0009": "0002"}).to_csv(),
        "row 11, column id: .* as in row 4",
    ),
    "colliding ids": (SCORED.rename(index={"0009": "۰۰۰۲"}).to_csv(), "row 11, column id: .* as in row 4"),
    "colliding headings": (
        SCORED.rename(columns={"q02": "Q۰۱"}).to_csv(),
        "columns 2 and 3 have the same heading",
    ),
    "an empty id": (SCORED.rename(index={"0009": ""}).to_csv(), "row 11, column id: the student id is empty"),
    "a row of totals": (SCORED.to_csv() + "Total" + ",1" * 12, "row 62, column id: a total"),
    "no header": (SCORED.to_csv(header=False), "add a header row"),
    "a cut-off file": (SCORED.to_csv()[:-9], "row 61: it has 9 cells and the header has 13"),
    "an extra cell": (SCORED.to_csv() + "9999" + ",1" * 13, "row 62, column 14: .* no heading"),
    "an open quote": (SCORED.to_csv().replace("0007", '"0007'), "row 9: a quotation mark"),
    "only a header": ("id,q1,q2\n", "no rows under it"),
    "nothing": ("", "holds no table"),
    "a picture": ("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "exam.csv is not"),
    "two answers": ("id,item,resp\na,q1,1\nb,q1,0\na,q1,0\n", "row 4, column resp: .* here and in row 2"),
    "two spellings": ("id,item,resp\n12,q1,1\n۱۲,q1,1\n", "row 3, column id: two spellings"),
    "a stray long column": ("id,item,resp,rt\na,q1,1,3\nb,q1,0,4\n", "--ignore rt"),
    "a short string": (
        "id,answers\na,101101\nb,10110\nc,001101\n",
        "row 3, column answers: .* 5 characters, not 6",
    ),
}


@pytest.mark.parametrize("case", SCORED_CASES)
def test_a_faulty_file_is_refused(case, tmp_path):
    text, message = SCORED_CASES[case]
    (path := tmp_path / "exam.csv").write_text(text, encoding="utf-8")
    with pytest.raises(Refusal, match=message) as refusal:
        load(path)
    assert "Pupil".upper() not in str(refusal.value).upper()
    assert "0002" not in str(refusal.value)


BOOKLETS = with_cells(with_cells(OPTIONS, slice(0, 30), slice(0, 2), ""), slice(30, 60), slice(10, 12), "")
KEYED_CASES = {
    "an unkeyed column": (OPTIONS.assign(school="A"), {}, "no entry for school.*--groups school"),
    "an unknown question": (
        OPTIONS,
        {"q99": "A"},
        "key.csv, row 14, column key: exam.csv has no question q99",
    ),
    "an empty key": (OPTIONS, {"q03": ""}, "row 4, column key: q03 has no key"),
    "run-together keys": (OPTIONS, {"q03": "AC"}, r"write A\|C"),
    "numbers for letters": (OPTIONS, dict.fromkeys(KEY, "1"), "nobody chose 1"),
    "an error cell": (with_cells(OPTIONS, 3, 1, "#REF!"), {}, "row 5, column q02: #REF! is a spreadsheet error"),
    "booklets": (BOOKLETS, {}, "--blank not_presented"),
    "a shorter form": (with_cells(OPTIONS, slice(0, 20), slice(8, 12), ""), {}, "--blank not_presented"),
    "a coded blank sheet": (with_cells(OPTIONS, 3, slice(None), "9"), {}, "row 5.*--omitted 9"),
}


@pytest.mark.parametrize("case", KEYED_CASES)
def test_a_faulty_or_ambiguous_file_of_options_is_refused(case, tmp_path):
    table, key_changes, message = KEYED_CASES[case]
    table.to_csv(tmp_path / "exam.csv")
    with pytest.raises(Refusal, match=message):
        load(tmp_path / "exam.csv", key=write_key(tmp_path / "key.csv", **key_changes))


def test_blank_settles_booklets_and_scattered_blanks_need_no_option(tmp_path):
    key = write_key(tmp_path / "key.csv")
    BOOKLETS.to_csv(path := tmp_path / "exam.csv")
    assert load(path, key=key, blank="not_presented").tables["exams"]["absent_means"][0] == "not_presented"
    OPTIONS.mask(np.random.default_rng(0).random(OPTIONS.shape) < 0.3).to_csv(path)
    assert load(path, key=key).tables["exams"]["absent_means"][0] == "omitted"
