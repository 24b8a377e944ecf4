"""What runs inside dbt, and the child process that runs the Python nodes."""
