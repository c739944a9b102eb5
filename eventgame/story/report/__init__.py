"""The story's part of a playtest report."""
