"""A file as people really save it reads exactly like the clean one. All data here is synthetic."""

import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.files import KEY, contents, load, option_table, scored_table, write_key

SCORED = scored_table().rename(columns={"q12": "größe"})
PERSIAN = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")
ARABIC = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")


def expected(table):
    return table.replace({1: "correct", 0: "wrong"}).to_dict("index")


def long(table, names=("id", "item", "resp")):
    return table.melt(ignore_index=False).reset_index().set_axis(list(names), axis=1)


def lines(change):
    return "\n".join(change(SCORED.to_csv().splitlines())) + "\n"


VARIANTS = {
    "semicolons": SCORED.to_csv(sep=";"),
    "tabs": SCORED.to_csv(sep="\t"),
    "decimal commas": SCORED.astype(float).to_csv(sep=";", decimal=","),
    "decimal points": SCORED.astype(float).to_csv(),
    "exponents": SCORED.astype(float).to_csv(float_format="%.1E"),
    "booleans": SCORED.astype(bool).to_csv(),
    "words": SCORED.replace({1: "Correct", 0: "WRONG"}).to_csv(),
    "all quoted": SCORED.to_csv(quoting=csv.QUOTE_ALL),
    "CRLF": SCORED.to_csv(lineterminator="\r\n"),
    "CR": SCORED.to_csv(lineterminator="\r"),
    "UTF-8 with a mark": SCORED.to_csv().encode("utf-8-sig"),
    "UTF-16": SCORED.to_csv(sep="\t").encode("utf-16"),
    "Windows-1252": SCORED.to_csv(sep=";").encode("cp1252"),
    "title rows": lines(lambda rows: ["Final exam, June", "", "Exported:,2026-06-30" + "," * 11, *rows]),
    "Excel's separator line": "sep=;\n" + SCORED.to_csv(sep=";"),
    "empty rows": lines(lambda rows: ["", *rows[:9], "", "," * 12, *rows[9:], "", " "]),
    "repeated header": lines(lambda rows: [*rows[:30], rows[0], *rows[30:]]),
    "empty columns": lines(lambda rows: [f",{row},," for row in rows]),
    "stray spaces": lines(lambda rows: [" " + row.replace(",", " ,\u00a0") for row in rows]),
    "capitals": SCORED.rename(columns=str.capitalize).rename_axis("Student ID").to_csv(),
    "no id heading": SCORED.rename_axis(None).to_csv(),
    "row numbers": SCORED.reset_index().to_csv(),
    "shuffled": SCORED.sample(frac=1, random_state=1).reset_index().iloc[:, ::-1].to_csv(index=False),
    "Persian digits": SCORED.to_csv().translate(PERSIAN),
    "Arabic digits": SCORED.to_csv().translate(ARABIC),
    "protected ids": SCORED.rename(index='="{}"'.format).to_csv(),
    "long": long(SCORED).to_csv(index=False),
    "long with our names": long(SCORED, ("Student_ID", "Question", "Score")).to_csv(index=False, sep=";"),
    "long with repeats": long(SCORED).to_csv(index=False) + long(SCORED)[:5].to_csv(index=False, header=False),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_reads_like_the_clean_file(variant, tmp_path):
    content = VARIANTS[variant]
    (path := tmp_path / "exam.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    assert contents(path) == expected(SCORED)


def test_a_workbook_keeps_the_leading_zeros_that_it_shows(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me first"])
    sheet = workbook.create_sheet("Marks")
    for row in (
        ["Final exam"],
        [],
        ["id", *SCORED],
        *([int(i), *map(float, row)] for i, row in SCORED.iterrows()),
    ):
        sheet.append(row)
    for cell in sheet["A"]:
        cell.number_format = "0000"
    workbook.save(tmp_path / "exam.xlsx")
    assert contents(tmp_path / "exam.xlsx") == expected(SCORED)


def test_persian_names_match_in_any_code_page_and_letter_form(tmp_path):
    names = {name: f"ریاضی کنکور {number}" for number, name in enumerate(KEY)}
    arabic = option_table().rename(columns=names).to_csv().replace("ی", "ي").replace("ک", "ك")
    (tmp_path / "exam.csv").write_bytes(arabic.encode("cp1256"))
    key = "item,key\n" + "".join(f"{names[name].translate(PERSIAN)},{right}\n" for name, right in KEY.items())
    (tmp_path / "key.csv").write_text(key, encoding="utf-8")
    questions = load(tmp_path / "exam.csv", key=tmp_path / "key.csv").tables["questions"]
    assert questions["content_id"].tolist() == list(names.values())


@pytest.mark.parametrize("layout", ["wide", "long", "strings"])
@pytest.mark.parametrize("key_form", ["file", "wide file", "row"])
def test_options_and_their_key_read_alike_in_every_form(layout, key_form, tmp_path):
    options = option_table()
    options.iloc[0, 0] = options.iloc[1, 11] = options.iloc[2, 5] = ""
    table, key = options.map(str.lower), None
    if key_form == "row":
        table.loc["KEY"] = KEY
    elif key_form == "file":
        key = write_key(tmp_path / "key.csv")
    else:
        (key := tmp_path / "key.csv").write_text(f"{','.join(KEY).upper()}\n{','.join(KEY.values())}\n")
    if layout == "strings":
        table = table.replace("", " ").agg("".join, axis=1).rename("answers")
    (long(table) if layout == "long" else table.reset_index()).to_csv(path := tmp_path / "exam.csv", index=False)

    if (layout, key_form) == ("strings", "row"):
        options.columns = [f"q{number}" for number in range(1, 13)]
    assert contents(path, key=key) == options.to_dict("index")
    tables = load(path, key=key).tables
    assert tables["questions"]["answer_key"].tolist() == list(KEY.values())
    assert tables["exams"]["absent_means"].tolist() == ["omitted"]


@pytest.mark.parametrize("written", ["A|C", "c / a", "A,C", "a or c", "A C"])
def test_several_accepted_answers_and_voided_questions(written, tmp_path):
    option_table().to_csv(tmp_path / "exam.csv")
    result = load(tmp_path / "exam.csv", key=write_key(tmp_path / "key.csv", q01=written, q02="VOID"))
    questions = result.tables["questions"].set_index("content_id")
    assert questions.loc["q01", "answer_key"] == "A|C"
    assert questions.index[~questions["is_active"]].tolist() == ["q02"]
    assert "Voided, and left out of the fit: q02." in result.notes


def test_codes_and_empty_cells_get_their_meaning_and_the_load_says_so(tmp_path):
    table = scored_table().astype(object)
    table.iloc[0, :4] = [9, 7, 8, "NA"]
    table.to_csv(path := tmp_path / "exam.csv")
    codes = {"omitted": ["9"], "not_reached": ["7"], "not_presented": ["8"]}
    assert list(contents(path, **codes)["0000"].values())[:4] == [
        "omitted",
        "not_reached",
        "not_presented",
        "",
    ]
    assert "1 empty answers count as not presented. --blank changes that." in load(path, **codes).notes
    assert load(path, **codes, blank="omitted").tables["exams"]["absent_means"].tolist() == ["omitted"]


def test_groups_keep_one_spelling_and_column_names_are_local_unless_shared(tmp_path):
    scored_table().assign(School=["North", "north ", ""] * 20).to_csv(path := tmp_path / "exam.csv")
    local, shared = (load(path, groups=["school"], shared_ids=shared).tables for shared in (False, True))
    assert local["student_groups"]["value"].value_counts().to_dict() == {"North": 40}
    assert (local["exams"]["content_scope"][0], shared["exams"]["content_scope"][0]) == ("e", None)


@given(
    ids=st.lists(st.text("0123456789abcXYZ,;\"'|", min_size=4, max_size=8).map("s{}".format), min_size=8, unique=True),
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    ending=st.sampled_from(["\n", "\r\n"]),
)
def test_any_ids_survive_any_dialect(tmp_path_factory, ids, separator, encoding, ending):
    table = scored_table(len(ids)).set_axis(ids).rename_axis("id")
    text = io.StringIO()
    table.to_csv(text, sep=separator, lineterminator=ending)
    (path := tmp_path_factory.mktemp("dialect") / "exam.csv").write_bytes(text.getvalue().encode(encoding))
    assert contents(path) == expected(table)
