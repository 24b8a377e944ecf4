sources:
  - name: registry
    schema: Registry
    tables:
      - name: module
      - name: paper
      - name: task
      - name: script
      - name: outcome
