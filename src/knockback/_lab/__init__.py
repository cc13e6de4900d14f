"""Questions that take many odds to answer: comparisons, advice and sweeps."""
