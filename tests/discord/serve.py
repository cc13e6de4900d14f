"""The command line, with the stand-in that STAND_IN_API names in place of Discord."""

import os

from knockback._cli.main import main
from knockback._server.discord import webhook

if __name__ == "__main__":
    webhook.API = os.environ["STAND_IN_API"]
    main()
