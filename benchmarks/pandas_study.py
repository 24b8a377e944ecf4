"""The demo study as a careful analyst would script it: pandas, PyPI mirt and a process for each core.

It is the other side of pipeline_speed.py, and connects through the PG* variables.
"""

import os

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", RAYON_NUM_THREADS="1")

import io
from concurrent.futures import ProcessPoolExecutor

import mirt
import numpy as np
import pandas as pd
import psycopg

SIZES = {"Mathematics": 1950, "Experimental Sciences": 2038, "Humanities": 2198}
REPLICATES = 20


def read(connection, table, **types):
    buffer = io.BytesIO()
    with connection.cursor().copy(f"copy raw.{table} to stdout (format csv, header)") as copy:
        for block in copy:
            buffer.write(block)
    buffer.seek(0)
    return pd.read_csv(buffer, dtype=types, true_values=["t"], false_values=["f"])


def write(connection, table, frame):
    columns = ", ".join(f"{name} {'float8' if kind.kind in 'fi' else 'text'}" for name, kind in frame.dtypes.items())
    connection.execute(f"create table script.{table} ({columns})")
    with connection.cursor().copy(f"copy script.{table} from stdin (format csv)") as copy:
        copy.write(frame.to_csv(header=False, index=False))


def pools(connection):
    exams = read(connection, "exams").query("not is_superseded")
    lessons = read(connection, "lessons").set_index("lesson_id")
    main = lessons.index.to_series()
    while (parent := main.map(lessons["parent_lesson_id"])).notna().any():
        main = parent.fillna(main)
    questions = read(connection, "questions").query("is_active and not is_deleted").merge(exams[["exam_id", "track"]])
    questions["lesson_id"] = questions["lesson_id"].map(main)
    questions = questions[questions["lesson_id"].map(lessons["is_selected"])]
    assert (questions.groupby(["exam_id", "content_id"])["lesson_id"].nunique() == 1).all()
    questions["item"] = questions.groupby(["exam_id", "content_id"]).ngroup()
    requests = read(connection, "requests", student_id=str).query("is_active")
    assert not requests.duplicated(["exam_id", "student_id"]).any()
    valid = read(connection, "lesson_scores").query("is_valid").groupby("lesson_id")["request_id"]

    rows = read(connection, "responses", answer_status="category", chosen_option="category")
    assert rows["answer_status"].isin(["correct", "wrong", "omitted"]).all()
    rows = rows[rows["request_id"].isin(requests["request_id"])].merge(questions[["question_id", "item"]])
    rows = rows.drop_duplicates(["request_id", "item", "answer_status", "chosen_option"])
    assert not rows.duplicated(["request_id", "item"]).any()
    rows["code"] = (rows["answer_status"] == "correct").astype("int8") - (rows["answer_status"] == "omitted")
    catalog = questions.drop_duplicates("item").set_index("item")
    catalog["pool"] = catalog.groupby(["exam_id", "lesson_id"]).ngroup()
    assert rows["item"].nunique() == len(catalog)
    for _, own in rows.groupby(rows["item"].map(catalog["pool"])):
        wide = own.pivot(index="request_id", columns="item", values="code")
        items = catalog.loc[wide.columns, ["track", "exam_id", "lesson_id", "content_id"]]
        wide = wide[wide.index.isin(valid.get_group(items["lesson_id"].iloc[0])) & (wide >= 0).any(axis=1)]
        yield items, (wide == 1).to_numpy(int)


def fit_pool(pool):
    """Replicate 0 is the whole pool. A sample of everyone is fitted once."""
    items, scores = pool
    rng, size, tables = np.random.default_rng(0), SIZES[items["track"].iloc[0]], []
    for replicate in range(REPLICATES + 1):
        if not replicate or size < len(scores):
            sample = scores[rng.permutation(len(scores))[: size if replicate else None]]
            fit = mirt.fit_mirt(sample, model="2PL", n_quadpts=61, accelerate="squarem", compute_standard_errors=True)
        a, b = (fit.model.parameters[name] for name in ("discrimination", "difficulty"))
        a_se, b_se = (fit.standard_errors[name] for name in ("discrimination", "difficulty"))
        tables.append(items.assign(replicate=replicate, a=a, b=b, a_se=a_se, b_se=b_se))
    return pd.concat(tables)


if __name__ == "__main__":
    with psycopg.connect() as database, ProcessPoolExecutor() as processes:
        estimates = pd.concat(processes.map(fit_pool, pools(database)))
        means = estimates.query("replicate > 0").groupby(["exam_id", "lesson_id"])[["a", "b"]].mean()
        database.execute("set client_min_messages = error; drop schema if exists script cascade; create schema script")
        write(database, "estimates", estimates)
        write(database, "lesson_means", means.add_prefix("mean_").reset_index())
