import importlib
import tempfile
from pathlib import Path

import environment
import pytest


def pytest_configure(config):
    folder = tempfile.TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    environment.prepare(Path(folder.name))


@pytest.fixture(autouse=True)
def uninstall_afterwards():
    yield
    for project in ("triton", "flydsl", "tinygrad"):
        importlib.import_module(f"mlir_hsaco.{project}").uninstall()
