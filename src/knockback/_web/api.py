"""Every route under /api/v1."""

from knockback._web.routes import backups, fights, roster

ENDPOINTS = [*fights.ROUTES, *backups.ROUTES, *roster.ROUTES]
