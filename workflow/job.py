"""Starts one job with the very package that planned it, which a conda environment doesn't hold."""

import importlib.util
import os
import sys

spec = importlib.util.spec_from_file_location("imispace", os.environ["IMISPACE_PACKAGE"])
assert spec and spec.loader
sys.modules["imispace"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["imispace"])
sys.exit(importlib.import_module("imispace.pipeline.runner").main(sys.argv[1]))
