"""Checks the imports of the folders beside the product. `make lint` checks those within it."""

import ast
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1]
NEVER_IMPORTS = {
    **{product: {"bench", "scripts", "tests"} for product in ("appliance", "engine", "hardware", "web")},
    "scripts": {"bench"},
    "tests": {"bench"},
}


def packages_imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize(("folder", "barred"), NEVER_IMPORTS.items(), ids=NEVER_IMPORTS)
def test_nothing_imports_a_benchmark_and_the_product_imports_no_tool(folder, barred):
    offenders = [path for path in (PROJECT / folder).rglob("*.py") if barred & set(packages_imported_by(path))]
    assert offenders == []
