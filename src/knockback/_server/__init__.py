"""The web server: one host of the API, with tokens, threads and event streams."""
