"""Reading a stat block: clean the text, cut it into blocks, then read each part of a block."""
