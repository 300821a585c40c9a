"""The example notebook runs in a real kernel, and shows what its text says."""

from ast import literal_eval

import nbformat
from nbclient import NotebookClient
from support.corpus import ROOT


def test_the_notebook_goes_from_sampling_to_a_plot(tmp_path, monkeypatch):
    # With no kernels of the user's to find, the kernel is this environment's.
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = nbformat.read(ROOT / "examples" / "which-law.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300).execute(cwd=str(tmp_path))

    board, table, plot = (cell.outputs[-1].data for cell in notebook.cells if "outputs" in cell)
    assert "<svg" in board["image/svg+xml"] and "image/png" in plot
    counts = literal_eval(table["text/plain"])
    assert set(counts["hole"]) == {100} and set(counts["line"]) == {0}
    assert counts["pair"][0] > counts["pair"][2] > counts["pair"][4]
