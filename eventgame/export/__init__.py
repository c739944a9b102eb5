"""Publishing a game with no server: the server's own pages and the same Python rules, run by Pyodide."""
