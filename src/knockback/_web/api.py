"""Every route under /api/v1."""

from knockback._web.routes import backups, fights, roster, screens, seats

ENDPOINTS = [*fights.ROUTES, *screens.ROUTES, *seats.ROUTES, *backups.ROUTES, *roster.ROUTES]
