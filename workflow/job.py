"""Starts one job with the very package that planned it, which a conda environment doesn't hold."""

import importlib.util
import os
import signal
import sys

# Ctrl-C ends a job at once and in silence: nothing counts as finished until the runner's last step.
signal.signal(signal.SIGINT, signal.SIG_DFL)

spec = importlib.util.spec_from_file_location("imispace", os.environ["IMISPACE_PACKAGE"])
assert spec and spec.loader
sys.modules["imispace"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["imispace"])
# Every file is closed by now, and taking the libraries apart again would be a tenth of a short job.
os._exit(importlib.import_module("imispace.pipeline.runner").main(sys.argv[1]))
