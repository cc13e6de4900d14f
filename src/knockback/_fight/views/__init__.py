"""A fight as each viewer sees it, and a hit before it is rolled."""
