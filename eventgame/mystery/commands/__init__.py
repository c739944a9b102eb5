"""The subcommands of `eventgame mystery`."""
