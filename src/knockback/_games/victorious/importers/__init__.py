"""Victorious characters, from other people's files."""
