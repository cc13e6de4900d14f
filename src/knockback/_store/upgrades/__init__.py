"""How each released format becomes the next. They work on plain JSON, and run no rule."""
