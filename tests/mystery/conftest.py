from tests.net.web.conftest import chromium, server, visitor

__all__ = ["chromium", "server", "visitor"]
