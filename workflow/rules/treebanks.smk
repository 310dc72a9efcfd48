"""Bracketed trees, CoNLL-U or labelled sentences → binary trees in three splits."""


rule read_treebank:
    """Read one treebank's files, build trees where there are none, and split it if it is one file."""
    input: plan.inputs("read_treebank")
    output: directory(plan.path("treebanks/{name}"))
    wildcard_constraints: name=plan.names("read_treebank")
    params: call=plan.call("read_treebank", "imispace.treebanks.build:read_treebank")
    log: plan.log("read_treebank")
    benchmark: plan.benchmark("read_treebank")
    threads: 1
    resources: mem_mb=plan.estimate("read_treebank", 1000, 100), runtime=plan.estimate("read_treebank", 10, 0.2)
    conda: ENVIRONMENT
    message: "Reading the treebank {wildcards.name}"
    shell: JOB
