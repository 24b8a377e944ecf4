"""The Python nodes of the DAG. Each runs in one transaction and returns a line for dbt to print."""
