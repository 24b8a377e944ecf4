"""Item response calibration that a data team can trust."""

from importlib import import_module
from typing import TYPE_CHECKING

from thetamart.errors import NotEstimable, Refusal

if TYPE_CHECKING:
    from thetamart.irt.fitting import Fit, fit
    from thetamart.linking.api import Link, fit_concurrent, fit_fixed, link
    from thetamart.linking.joint import JointFit
    from thetamart.review.reviewing import Review, review_items
    from thetamart.scaling.api import Scaling, scale_marks

__version__ = "0.2.1"
__all__ = [
    "Fit",
    "JointFit",
    "Link",
    "NotEstimable",
    "Refusal",
    "Review",
    "Scaling",
    "fit",
    "fit_concurrent",
    "fit_fixed",
    "link",
    "review_items",
    "scale_marks",
]

# Imported on first use: the command line and the dbt plugin start without NumPy and pandas.
_MODULE_OF = {
    "Fit": "irt.fitting",
    "fit": "irt.fitting",
    "Link": "linking.api",
    "link": "linking.api",
    "fit_concurrent": "linking.api",
    "fit_fixed": "linking.api",
    "JointFit": "linking.joint",
    "Scaling": "scaling.api",
    "scale_marks": "scaling.api",
    "Review": "review.reviewing",
    "review_items": "review.reviewing",
}


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'thetamart' has no attribute {name!r}")
    return getattr(import_module(f"thetamart.{_MODULE_OF[name]}"), name)
