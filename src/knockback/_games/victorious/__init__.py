"""Victorious, with its optional knockback rule."""
