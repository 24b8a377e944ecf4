"""Times the demo study's 960 fits with standard errors beside PyPI mirt, one thread each.

Usage: python benchmarks/study_speed.py
"""

from fit_speed import peer_fit, timed  # first, because it sets the number of threads

import thetamart
from thetamart.demo.generate import generate
from thetamart.demo.plan import SETTINGS, TRACKS
from thetamart.study.sampling import draw


def pools():
    """The scored responses of each lesson and year, and its track's N."""
    tables = generate(TRACKS)
    questions = (
        tables["questions"].query("position.notna()").assign(lesson_id=lambda q: q["lesson_id"].str.split("/").str[0])
    )
    rows = (
        tables["responses"]
        .merge(questions[["question_id", "exam_id", "lesson_id", "content_id"]])
        .merge(tables["lesson_scores"].query("is_valid"))
        .merge(tables["exams"].query("not is_superseded")[["exam_id", "track"]])
        .drop_duplicates(["request_id", "content_id"])
    )
    for (track, exam_id, lesson_id), own in rows.groupby(["track", "exam_id", "lesson_id"]):
        statuses = own.pivot(index="request_id", columns="content_id", values="answer_status")
        scores = (statuses[(statuses != "omitted").any(axis=1)] == "correct").to_numpy(int)
        yield f"{exam_id} {lesson_id}", scores, SETTINGS["study_sample_sizes"][track]


def main():
    ours, theirs, n_fits, gap = 0.0, 0.0, 0, 0.0
    for name, scores, size in pools():
        if not n_fits:
            thetamart.fit(scores), peer_fit(scores)
        for replicate in range(20):
            sample = scores[draw(len(scores), size, 0, name, replicate)]
            (our_time, fit), (their_time, peer) = timed(thetamart.fit, sample, prior="none"), timed(peer_fit, sample)
            ours, theirs, n_fits = ours + our_time, theirs + their_time, n_fits + 1
            gap = max(gap, abs(fit.items["a"] - peer.model.parameters["discrimination"]).max())
    print(f"{n_fits} fits: thetamart {ours:.1f} s, mirt {theirs:.1f} s, ratio {theirs / ours:.1f}")
    print(f"largest slope difference {gap:.4f}")


if __name__ == "__main__":
    main()
