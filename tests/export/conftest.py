from tests.net.web.conftest import chromium, visitor
from tests.net.web.test_accessibility import audit, axe_source

__all__ = ["audit", "axe_source", "chromium", "visitor"]
