"""Clients' connections, over TCP and WebSocket."""
