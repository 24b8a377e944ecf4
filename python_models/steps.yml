models:
  - name: thetamart__extract
    description: Copies the exams that changed, in one snapshot of the inputs, and opens the run.
  - name: thetamart__gate
    description: Requires every assertion to hold, runs the Great Expectations suites and stores each verdict.
  - name: thetamart__calibrate
    description: Fits and scores every exam and main lesson that the history store does not have yet.
  - name: thetamart__review
    description: Computes the statistics and the queue of every fitted lesson that has not been reviewed yet.
  - name: thetamart__study
    description: Fits the seeded samples of the equal-N study and the sweep that the history store does not have yet.
  - name: thetamart__link
    description: Puts the exams of each track and lesson on one scale, or records why the data cannot.
  - name: thetamart__grade
    description: Gives reported scores, levels and percentiles, and the accuracy of each cut.
  - name: thetamart__scale
    description: Puts each cohort's subject marks on one scale and ranks its students, unless that is stored.
  - name: thetamart__publish
    description: Publishes the run with one row, or holds it, once every node before it has completed and passed.
