"""Adds thetamart to a team's own dbt project."""

import shutil
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from thetamart.errors import Refusal
from thetamart.inputs import INPUTS
from thetamart.project import project_folder
from thetamart.settings import PREFIX

PACKAGE_COPY = "thetamart_package"
_PACKAGE_PARTS = ("dbt_project", "python_models", "expectations")
_MARK = ".written-by-thetamart-init"
_GRAINS = {
    "exams": "exam form",
    "lessons": "main lesson or subtopic",
    "questions": "listing of a content item under a lesson of an exam",
    "requests": "sitting of an exam by a student",
    "responses": "sitting and question",
    "lesson_scores": "sitting and main lesson. If every score is valid, leave it empty",
    "student_groups": "student and attribute. If you have none, leave it empty",
    "marks": "student and subject, for scaling. If you have none, leave it empty",
    "subjects": "subject whose marks are not out of 100, or that is in a required group",
}


def add_to_project(root: Path, git: str | None, revision: str | None) -> list[str]:
    """Returns what was done. It keeps comments, and never overwrites a model or a var."""
    if not (root / "dbt_project.yml").exists():
        raise Refusal(
            f"There is no dbt_project.yml in {root.resolve()}. Run this in a dbt project, or give its folder."
        )
    packages_path = root / "packages.yml"
    if not packages_path.exists() and "packages" in _read(root / "dependencies.yml"):
        packages_path = root / "dependencies.yml"
    project, packages = _read(root / "dbt_project.yml"), _read(packages_path)
    if project.get("name") == "thetamart":
        raise Refusal("This project is named thetamart, like the package. Run this in your own dbt project.")
    if {"+materialized", "materialized"} & set(project.get("models") or {}):
        raise Refusal(
            "dbt_project.yml sets +materialized directly under models:, which would override the package's own. "
            f"Move it under models: {project.get('name')}:, and run this again."
        )

    done = []
    if not git:
        _copy_package(root / PACKAGE_COPY)
        done.append(f"Copied the dbt package to {PACKAGE_COPY}/. Commit it, and run init again after an upgrade.")
    entry = {"git": git} | ({"revision": revision} if revision else {}) if git else {"local": PACKAGE_COPY}
    listed = packages["packages"] = packages.get("packages") or []
    ours = [p for p in listed if p.get("local") == PACKAGE_COPY or _is_our_repository(p.get("git"), git)]
    if ours != [entry]:
        for package in ours:
            listed.remove(package)
        listed.append(entry)
        _write(packages_path, packages)
        done.append(f"Added the package to {packages_path.name}.")

    variables = project["vars"] = project.get("vars") or {}
    if not any(name.startswith(PREFIX) for name in [*variables, *variables.get("thetamart", {})]):
        folder = root / (project.get("model-paths") or ["models"])[0] / "thetamart"
        folder.mkdir(parents=True, exist_ok=True)
        for name in INPUTS:
            if not (path := folder / f"thetamart_{name}.sql").exists():
                path.write_text(_mapping_model(name))
        variables[PREFIX + "input_models"] = {name: f"thetamart_{name}" for name in INPUTS}
        _write(root / "dbt_project.yml", project)
        done.append(f"Wrote mapping models to {folder.relative_to(root)}/, and named them in dbt_project.yml.")
        done.append("Next: fill in the mapping models, then run dbt deps and dbt build.")
    else:
        done.append("Your thetamart settings and mapping models are unchanged. Next: run dbt deps.")
    return done


def _is_our_repository(listed: str | None, given: str | None) -> bool:
    return bool(listed) and (listed == given or Path(str(listed)).stem == "thetamart")


def _copy_package(copy: Path) -> None:
    if copy.exists() and not (copy / _MARK).exists():
        raise Refusal(f"{copy} was not written by thetamart init, so it is left alone. Move it away.")
    shutil.rmtree(copy, ignore_errors=True)
    copy.mkdir()
    (copy / _MARK).write_text("thetamart init replaces this folder. Do not edit it.\n")
    shutil.copy(project_folder() / "dbt_project.yml", copy)
    for part in _PACKAGE_PARTS:
        shutil.copytree(project_folder() / part, copy / part, ignore=shutil.ignore_patterns("__pycache__"))


def _mapping_model(name: str) -> str:
    table = INPUTS[name]
    lines = [f"    null::{kind} as {column}" for column, kind in table.columns.items()]
    columns = [
        line + "," * (number < len(lines)) + "  -- optional" * (number > len(table.required))
        for number, line in enumerate(lines, 1)
    ]
    return "\n".join([
        f"-- One row per {_GRAINS[name]}.",
        "-- Replace each null with a column of yours. Ids may have any type.",
        "select",
        *columns,
        "-- from your_table",
        "where false",
        "",
    ])  # fmt: skip


def _yaml() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _read(path: Path) -> dict[str, Any]:
    try:
        return (_yaml().load(path) if path.exists() else None) or {}
    except YAMLError as error:
        raise Refusal(f"{path.name} is not valid YAML, so nothing was changed: {error}") from None


def _write(path: Path, content: dict[str, Any]) -> None:
    _yaml().dump(content, path)
