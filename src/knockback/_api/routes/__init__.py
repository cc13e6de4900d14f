"""The routes under /api/v1. A handler's docstring is its description in openapi.json."""
