"""The shape of the demo: three tracks of an admission exam over three years."""

from dataclasses import dataclass

YEARS = (1403, 1404, 1405)


@dataclass(frozen=True)
class Lesson:
    lesson_id: str
    name: str
    n_questions: int
    latest_pool: int  # people who are usable in the latest year
    subtopic_only: int = 0  # questions whose responses lie only under subtopics
    n_anchors: int = 0  # questions that a year repeats from the year before
    drift: float = 0.0  # how much harder one of them is in the latest year
    growth: float = 0.0  # how much stronger each cohort is than the last
    easing: float = 0.0  # how much easier each year's new questions are


@dataclass(frozen=True)
class Track:
    code: str
    name: str
    sitters: tuple[int, int, int]  # by year
    latest_attendance: int
    stored_twice: int  # questions whose responses lie under both a main lesson and a subtopic
    lessons: tuple[Lesson, ...]


TRACKS = (
    Track(
        "math",
        "Mathematics",
        sitters=(2140, 2075, 1980),
        latest_attendance=1950,
        stored_twice=44,
        lessons=(
            Lesson("math-mathematics", "ریاضیات", 40, 1965, n_anchors=12, growth=0.25),
            Lesson("math-physics", "فیزیک", 35, 1964, subtopic_only=4, n_anchors=10, easing=0.35),
            Lesson("math-chemistry", "شیمی", 30, 1963),
        ),
    ),
    Track(
        "science",
        "Experimental Sciences",
        sitters=(2210, 2160, 2075),
        latest_attendance=2038,
        stored_twice=58,
        lessons=(
            Lesson("science-biology", "زیست‌شناسی", 45, 2061, subtopic_only=6, n_anchors=14, drift=-1.0, growth=-0.1),
            Lesson("science-physics", "فیزیک", 30, 2055),
            Lesson("science-chemistry", "شیمی", 35, 2058, n_anchors=3),
            Lesson("science-mathematics", "ریاضی", 30, 2052),
            Lesson("science-geology", "زمین‌شناسی", 15, 2044),
        ),
    ),
    Track(
        "humanities",
        "Humanities",
        sitters=(2420, 2385, 2332),
        latest_attendance=2302,
        stored_twice=97,
        lessons=(
            Lesson("humanities-literature", "زبان و ادبیات فارسی", 30, 2318, subtopic_only=13, n_anchors=10),
            Lesson("humanities-mathematics", "ریاضی و آمار", 20, 2309),
            Lesson("humanities-social-sciences", "علوم اجتماعی", 20, 2315),
            Lesson("humanities-psychology", "روان‌شناسی", 15, 2312),
            Lesson("humanities-arabic", "زبان عربی", 20, 2216),
            Lesson("humanities-history-geography", "تاریخ و جغرافیا", 20, 2198),
            Lesson("humanities-philosophy", "فلسفه و منطق", 20, 2307),
            Lesson("humanities-economics", "اقتصاد", 15, 2311),
        ),
    ),
)

# The size for tests and quick trials: the smallest track, with a sixth of its people.
SMALL_TRACKS = (
    Track(
        "math",
        "Mathematics",
        sitters=(360, 345, 330),
        latest_attendance=310,
        stored_twice=12,
        lessons=(
            Lesson("math-mathematics", "ریاضیات", 14, 320, n_anchors=7, growth=0.25),
            Lesson("math-physics", "فیزیک", 12, 315, subtopic_only=4),
            Lesson("math-chemistry", "شیمی", 10, 300),
        ),
    ),
)

# Two lessons of Humanities have fewer usable people than attended, so its N is the smaller of their pools.
SETTINGS = {
    "source_version": "synthetic demo data",
    "study_sample_sizes": {"Mathematics": 1950, "Experimental Sciences": 2038, "Humanities": 2198},
    "study_sweep": {"lesson_id": "humanities-literature"},
}
SMALL_SETTINGS = SETTINGS | {"study_sample_sizes": "max_feasible", "study_sweep": {"lesson_id": "math-physics"}}
