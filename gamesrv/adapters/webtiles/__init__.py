"""The protocol of Dungeon Crawl's Webtiles servers."""
