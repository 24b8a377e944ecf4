"""The private PostgreSQL server that commands use when THETAMART_DSN is not set."""
