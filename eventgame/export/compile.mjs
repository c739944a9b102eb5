// Run by Node.js in a folder that holds Pyodide. Writes a .pyc file beside each .py file under `sources`.

import { loadPyodide } from "./pyodide.mjs";

// Tracebacks keep their lines, and lose only their columns.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/sources", "sources");
pyodide.runPython(`
import py_compile
from pathlib import Path

for file in Path("/sources").rglob("*.py"):
    name = str(file.relative_to("/sources"))
    # Docstrings are a quarter of the size. Pyodide reads its own, so those stay.
    optimize = 0 if name.startswith(("pyodide/", "_pyodide/")) else 2
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(file), f"{file}c", name, doraise=True, optimize=optimize, invalidation_mode=unchecked)
`);
