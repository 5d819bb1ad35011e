"""No module imports itself by way of others, even inside a function or for type checking only."""

from graphlib import TopologicalSorter

import grimp


def test_the_source_has_no_import_circle():
    graph = grimp.build_graph("schemas", "replay", "recorder", "web", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "replay.rules.game" in imports["replay.rules.reducer"]
    TopologicalSorter(imports).prepare()  # Raises `CycleError`, which names the modules.
