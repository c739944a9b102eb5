"""What players are told and shown of a story."""
