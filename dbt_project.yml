name: thetamart
version: "0.2.1"
require-dbt-version: [">=1.11.0", "<1.12.0"]
profile: thetamart

model-paths: [dbt_project/models, python_models]
macro-paths: [dbt_project/macros]
test-paths: [dbt_project/tests]

flags:
  send_anonymous_usage_stats: false

# Settings are vars named thetamart__NAME: see docs/settings.md.

on-run-start: "{{ thetamart.thetamart_begin() }}"
on-run-end: "{{ thetamart.thetamart_end(results) }}"

models:
  thetamart:
    inputs:
      +materialized: thetamart_view
    staging:
      +materialized: thetamart_view
    intermediate:
      +materialized: thetamart_by_exam
    assertions:
      +materialized: thetamart_by_exam
    marts:
      +materialized: thetamart_by_exam
      +contract: {enforced: true}
    bi: &public_views
      +materialized: thetamart_view
      +access: public
      +contract: {enforced: true}
    identity: *public_views

# The unit tests assume this project's own settings, so they stay off in a team's builds.
unit_tests:
  thetamart:
    +enabled: "{{ env_var('THETAMART_UNIT_TESTS', 'false') == 'true' }}"
