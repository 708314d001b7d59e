"""What import-linter cannot see: a package that imports its own importer, and imports by string."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

from ninepin.base import audio, sample

ROOT = Path(__file__).parent.parent


def test_no_module_imports_itself_through_others():
    graph = grimp.build_graph("ninepin", "host_sim", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100


def test_only_the_library_and_the_update_import_by_string():
    importers = [
        path.relative_to(ROOT).as_posix()
        for path in sorted((ROOT / "firmware").rglob("*.py"))
        if re.search(
            r"\b(__import__|exec|eval)\(", path.read_text(encoding="utf-8").replace(".exec(", "")
        )
    ]
    assert set(importers) <= {"firmware/main.py", "firmware/ninepin/system/library.py"}
    assert importers


@pytest.mark.parametrize(("file", "original"), [("sample", sample), ("audio", audio)])
def test_the_copies_that_viper_needs_agree_with_their_originals(file, original):
    copies = [
        (path.name, name, int(value, 0))
        for path in (ROOT / "firmware").rglob("*.py")
        if f"base/{file}.py" in (text := path.read_text(encoding="utf-8"))
        for name, value in re.findall(r"^_(\w+) = const\((\w+)\)", text, re.MULTILINE)
        if hasattr(original, name)
    ]
    assert copies
    assert [copy for copy in copies if getattr(original, copy[1]) != copy[2]] == []
