"""The command line. It parses, calls and shows."""

import atexit
import gc

# Before anything is imported: start-up makes no garbage, and what is left goes with the process.
gc.set_threshold(50_000)
atexit.register(gc.freeze)
