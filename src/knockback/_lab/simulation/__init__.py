"""Whole fights, played many times by the rules and turns of a real one."""
