"""Posting the players' story to a Discord channel, through its webhook."""
