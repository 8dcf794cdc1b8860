"""Connections: telnet and WebSocket, their limits, and output that waits for the disk."""
