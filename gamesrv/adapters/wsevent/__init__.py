"""The adapter for WSEvent, the WebSocket protocol of the Encounter+ virtual tabletop."""
