"""Python runs this as it starts, in each process that has this folder on its PYTHONPATH."""

from random import Random
from types import SimpleNamespace

from knockback._engine.drivers import play

play.os = SimpleNamespace(urandom=Random("server").randbytes)
