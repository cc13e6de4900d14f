"""The three ways to run a rule: once, over every outcome, or as an outline."""
