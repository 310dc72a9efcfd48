"""imispace in a checkout: `snakemake --cores all [--configfile study.yaml] [target]`."""

import sys
from pathlib import Path

# This checkout's code, even where another imispace is installed.
sys.path.insert(0, str(Path(workflow.basedir, "scripts")))


include: "workflow/Snakefile"


# An included file's first rule is never the default.
rule study:
    input: rules.all.input
