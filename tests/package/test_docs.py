"""The manual names what the product has."""

import re

import yaml

import thetamart
from support.data import CHECKOUT
from thetamart.irt.stability import DOMINANT_WEIGHT
from thetamart.settings import Settings

DOCS = CHECKOUT / "docs"


def test_the_settings_page_lists_exactly_the_settings():
    listed = re.findall(r"^\| `([a-z_]+)` \|", (DOCS / "settings.md").read_text(), re.MULTILINE)
    assert sorted(listed) == sorted(Settings.model_fields)


def test_both_packages_have_one_version():
    assert yaml.safe_load((CHECKOUT / "dbt_project.yml").read_text())["version"] == thetamart.__version__


def test_the_fits_view_and_the_python_api_call_the_same_prior_dominant():
    view = (CHECKOUT / "dbt_project/models/bi/thetamart__fits_history.sql").read_text()
    assert f"prior_weight > {DOMINANT_WEIGHT} as is_prior_dominated" in view


def test_the_dashboard_queries_return_rows(built):
    queries = re.findall(r"```sql\n(select.*?)```", (DOCS / "dashboards.md").read_text(), re.DOTALL)
    assert len(queries) >= 4
    assert [query for query in queries if built.frame(query).empty] == []
