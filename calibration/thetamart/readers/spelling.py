"""When two spellings in a file mean the same."""

import re
import unicodedata

_SAME = str.maketrans(
    "۰۱۲۳۴۵۶۷۸۹" + "٠١٢٣٤٥٦٧٨٩" + "يىك",
    "0123456789" + "0123456789" + "ییک",
    # Zero-width space, direction marks and byte-order mark: invisible, and left behind by pasting.
    "\u200b\u200e\u200f\u202a\u202b\u202c\ufeff",
)
_NOTHING = {"NA", "N/A", "#N/A", "NAN", "NULL", "\\N", ".", "-"}


def tidy(text: str) -> str:
    """An id or a name. Leading zeros and letter case stay."""
    text = " ".join(unicodedata.normalize("NFC", text).translate(_SAME).split())
    return text[2:-1] if re.fullmatch(r'="[^"]*"', text) else text  # how exports protect leading zeros


def folded(text: str) -> str:
    return tidy(text).casefold()


def as_name(text: str) -> str:
    """A header, as one of our column names: 'Student ID' is student_id."""
    return re.sub(r"[\W_]+", "_", folded(text)).strip("_")


def as_answer(text: str) -> str:
    """An option or a score: ' b' is B, '1,0' is 1, and NA is empty."""
    text = tidy(unicodedata.normalize("NFKC", text)).upper().replace("\u2212", "-")
    text = re.sub(r"^(\d+)[,٫]0{1,2}$|^(\d+)\.0+$|^(\d)(?:\.0+)?E\+0+$", r"\1\2\3", text)
    return "" if text in _NOTHING else text
