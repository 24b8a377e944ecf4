"""The study inside dbt build."""

import numpy as np

import thetamart
from support.faults import ONE_STUDENT_FEWER
from thetamart.irt.matrix import pattern_order
from thetamart.study.sampling import draw

STUDY = {"study_sample_sizes": "max_feasible", "study_replicates": 4}


def new_fits(warehouse):
    return warehouse.value("select count(*) from thetamart_store.fits where run_id = (select run_id from runs)")


def test_means_agree_with_fits_of_the_same_samples(built):
    built.dbt("build", **STUDY)
    raw = built.frame(
        """select distinct student_id, content_id, answer_status from raw.responses
           join raw.requests using (request_id) join raw.questions using (question_id)
           join raw.lesson_scores as scores using (request_id)
           where requests.is_active and content_id like 'math-1403-physics-%'
             and scores.lesson_id = 'math-physics' and scores.is_valid"""
    ).pivot(index="student_id", columns="content_id", values="answer_status")
    pool = (raw[(raw != "omitted").any(axis=1)] == "correct").to_numpy(np.int8)
    pool = pool[pattern_order(pool)]
    where = "where exam_id = 'math-1403' and lesson_id = 'math-physics'"
    pool_hash = built.value(f"select input_hash from fits {where}")
    fits = [thetamart.fit(pool[draw(len(pool), 300, 0, pool_hash, number)]).items for number in range(1, 5)]

    questions = built.frame(f"select mean_a from study_question_means {where} order by content_id")
    np.testing.assert_allclose(questions["mean_a"], np.mean([fit["a"] for fit in fits], axis=0))
    lesson = built.frame(f"select * from study_lesson_means {where}").iloc[0]
    np.testing.assert_allclose(lesson["mean_b"], np.mean([fit["b"].mean() for fit in fits]))
    assert built.column("select distinct is_linked from study_track_overview") == [False]
    # The smallest pool is sampled whole, so its four requests share the fit that calibration already made.
    assert built.value("select count(*) from study_requests") == 36
    assert built.value("select count(distinct fit_id) from study_requests") == 33
    assert new_fits(built) == 32


def test_a_change_refits_exactly_what_it_must(built):
    built.dbt("build", **STUDY)
    built.execute(ONE_STUDENT_FEWER)
    built.dbt("build", **STUDY)
    assert new_fits(built) == 3 + 3 * 4

    built.execute("update raw.exams set is_superseded = not is_superseded where year = 1405")
    built.dbt("build", study_sample_sizes=30, study_replicates=2)
    assert new_fits(built) == 3 + 9 * 2
    assert built.column("select distinct exam_id from study_requests where year = 1405") == ["math-1405-withdrawn"]

    built.execute("update raw.exams set is_superseded = not is_superseded where year = 1405")
    built.dbt("build", **STUDY | {"study_replicates": 5})
    assert new_fits(built) == 8
    assert built.column("select count(*) from study_requests_history group by run_id order by run_id") == [
        36,
        36,
        18,
        45,
    ]
