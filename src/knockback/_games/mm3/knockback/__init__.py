"""The house rule. Read it beside its source: distance, flight, impacts, landing, bracing."""
