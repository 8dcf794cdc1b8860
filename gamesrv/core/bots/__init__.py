"""Players that the server runs itself."""
