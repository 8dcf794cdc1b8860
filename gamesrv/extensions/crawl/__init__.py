"""Hosting Dungeon Crawl Stone Soup: one sandboxed process for each player."""
