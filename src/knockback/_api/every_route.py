"""Every route under /api/v1."""

from knockback._api.routes import backups, fights, lab, roster, rules, screens, seats

ENDPOINTS = [
    *fights.ROUTES,
    *screens.ROUTES,
    *seats.ROUTES,
    *backups.ROUTES,
    *roster.ROUTES,
    *rules.ROUTES,
    *lab.ROUTES,
]
