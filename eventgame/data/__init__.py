"""What everything else is written with: strict serialization, and the text of a TOML file with its errors."""
