"""What concerns both a player's session and its rooms: login, presence, revocation, moderation."""
