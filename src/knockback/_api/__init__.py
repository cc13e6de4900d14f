"""Every route as a plain call, and what each screen is shown. It needs no web framework."""
