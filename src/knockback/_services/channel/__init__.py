"""The players' story in a Discord channel: what belongs there, and what to send next."""
