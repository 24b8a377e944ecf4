"""The report of a small synthetic study, in a real browser and a real spreadsheet program."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from openpyxl import load_workbook
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from support.warehouse import Warehouse
from thetamart import Refusal
from thetamart.reports import boxes, cells, pivot
from thetamart.reports.writing import write_report

HOSTILE = '=1+1 <img src=x onerror="alert(1)"> $a^$ {{ 1 }}'


@pytest.fixture(scope="module")
def studied(server, _built_template):
    """Run 1 has no study. Run 2 has one, with awkward names, a reversed key and a lesson missing in one year."""
    server.execute("drop database if exists studied")
    server.execute("create database studied template built")
    warehouse = Warehouse(server.parameters | {"dbname": "studied"}, server.folder / "studied")
    warehouse.execute("update raw.lessons set lesson_name = %s where lesson_id = 'math-physics'", HOSTILE)
    warehouse.execute(
        """update raw.questions set is_active = false where content_id like 'math-1403-chemistry-%';
           update raw.responses set chosen_option = null,
               answer_status = case answer_status when 'correct' then 'wrong' else 'correct' end
           where question_id in (select question_id from raw.questions where content_id = 'math-1404-physics-09')"""
    )
    settings = {"study_sample_sizes": 150, "study_replicates": 3, "study_sweep": {"lesson_id": "math-physics"}}
    warehouse.dbt("build", **settings)
    return warehouse


@pytest.fixture(scope="module")
def report(studied, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    output = studied.cli("report", "--out", folder)
    assert "16 source rows, a 6 x 3 pivot" in output
    assert "22 boxes" in output
    return folder


def needs(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


def test_the_workbook_has_one_visible_pivot_and_keeps_text_as_text(report):
    workbook = load_workbook(report / "study.xlsx")
    assert [sheet.sheet_state for sheet in workbook] == ["visible", "hidden"]
    assert len(workbook.worksheets[0]._pivots) == 1
    for sheet in (*workbook, *load_workbook(report / "questions.xlsx").worksheets[:1]):
        assert {cell.data_type for row in sheet for cell in row if cell.value == HOSTILE} == {"s"}


def test_libreoffice_refreshes_the_pivot_to_the_same_values(report, studied, tmp_path):
    needs("soffice")
    script = Path(__file__).parents[1] / "support" / "refresh_pivot.py"
    if subprocess.run(["/usr/bin/python3", "-c", "import uno"], capture_output=True).returncode:
        pytest.skip("LibreOffice's Python bridge is not installed")
    copy = shutil.copy(report / "study.xlsx", tmp_path)
    refreshed, changed = json.loads(subprocess.check_output(["/usr/bin/python3", "-P", script, copy], timeout=120))

    sheet = load_workbook(report / "study.xlsx").worksheets[0]
    cached = [["" if cell.value is None else cell.value for cell in row] for row in sheet["A7:F12"]]
    assert refreshed[1][3:] == [1403, 1404, 1405]
    assert refreshed[2:] == [pytest.approx(row) for row in cached]
    assert sum(row.count(99) for row in changed) == 1


@pytest.mark.parametrize("width", [1200, 360], ids=["desktop", "phone"])
def test_the_page_works_offline_in_chromium(report, width):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=needs("chromium"))
        page = browser.new_page(viewport={"width": width, "height": 800}, offline=True)
        events = []
        for name in ("console", "pageerror", "dialog", "request"):
            page.on(name, lambda event, name=name: events.append((name, getattr(event, "url", event))))
        page.goto(address := (report / "report.html").as_uri())

        assert "math-1404-physics-09" in page.inner_text("#attention")
        page.click("#attention a")
        lesson = page.locator("#lessons .lesson[open]")
        assert HOSTILE in lesson.locator("summary").inner_text()
        assert lesson.locator(".questions > tbody > tr > td > svg").count() == 12
        slopes = lesson.locator(".questions > tbody > tr > td:nth-child(4)")
        for is_descending in (False, True):
            lesson.get_by_role("button", name="Discrimination").click()
            values = slopes.evaluate_all("cells => cells.map(cell => +cell.dataset.value)")
            assert values == sorted(values, reverse=is_descending)
        assert min(values) < 0
        lesson.get_by_role("button", name="evidence").first.click()
        assert "(key)" in page.inner_text(":popover-open")
        page.keyboard.press("Escape")
        assert page.locator("#links [open] .graph path.holds").count() == 2
        assert page.locator("#links [open] .anchors circle").count() == 14
        assert "No link: nothing shared" in page.inner_text("#links")
        assert "Not linked" in page.inner_text("#years")
        page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert events == [("request", address)]


def test_every_cross_year_page_says_that_it_is_not_linked(report):
    *study, sweep = (page.extract_text() for page in PdfReader(report / "study.pdf").pages)
    assert ["Not linked" in text for text in study] == [True] * 4
    assert "compares no years" in sweep


def test_an_earlier_run_without_a_study_gets_the_page_and_the_questions(studied, tmp_path):
    assert "has no equal-N study" in studied.cli("report", "--run", 1, "--out", tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["questions.xlsx", "report.html"]
    assert "a later run has replaced" in (tmp_path / "report.html").read_text()
    assert "The published runs are 2, 1" in studied.cli("report", "--run", 7, "--out", tmp_path, ok=False)


def nudged(value):
    return value + 1e-4 if isinstance(value, float) else value


@pytest.mark.parametrize(
    ("module", "name", "fault", "place"),
    [
        (cells, "storable", lambda real: lambda value: nudged(real(value)), "questions.xlsx"),
        (pivot, "Number", lambda real: lambda v: real(v=nudged(v)), "pivot cache"),
        (pivot, "write_row", lambda real: lambda s, r, v, **k: real(s, r, map(nudged, v), **k), "pivot table"),
        (boxes, "boxplot_stats", lambda real: lambda values: real(values, whis=3), "boxes"),
    ],
)
def test_a_fault_in_any_output_is_caught_and_nothing_is_written(
    studied, tmp_path, monkeypatch, module, name, fault, place
):
    monkeypatch.setattr(module, name, fault(getattr(module, name)))
    with pytest.raises(Refusal, match=f"does not match the warehouse.*{place}"):
        write_report(studied.target, None, tmp_path)
    assert not list(tmp_path.iterdir())
