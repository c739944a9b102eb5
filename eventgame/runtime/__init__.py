"""The engine under trio: matches in memory, their subscribers and timers, and the limits on them."""
