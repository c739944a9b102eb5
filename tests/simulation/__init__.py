"""The real server and client over a fake disk and network. A seed reproduces a run; see docs/testing.md."""
