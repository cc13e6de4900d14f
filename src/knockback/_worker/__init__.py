"""The API's host in a browser's worker. `_page/js/site/worker` calls it, and keeps its files."""
