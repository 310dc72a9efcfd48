"""Named data sets: raw files, from the data folder or a download → plain text and tables."""


# A cluster's nodes often have no way out to the internet.
localrules: download_dataset


rule download_dataset:
    """Download a data set and verify it."""
    input: plan.inputs("download_dataset")
    output: directory(plan.path("downloads/{name}"))
    wildcard_constraints: name=plan.names("download_dataset")
    params: call=plan.call("download_dataset", "imispace.inputs.download:download_dataset")
    log: plan.log("download_dataset")
    benchmark: plan.benchmark("download_dataset")
    threads: 1
    resources: mem_mb=plan.estimate("download_dataset", 1000, 0), runtime=plan.estimate("download_dataset", 60, 0)
    conda: ENVIRONMENT
    message: "Downloading {wildcards.name}"
    shell: JOB


rule prepare_dataset:
    """Derive a data set's plain files from its raw ones."""
    input: plan.inputs("prepare_dataset")
    output: directory(plan.path("datasets/{name}"))
    wildcard_constraints: name=plan.names("prepare_dataset")
    params: call=plan.call("prepare_dataset", "imispace.inputs.prepare:prepare_dataset")
    log: plan.log("prepare_dataset")
    benchmark: plan.benchmark("prepare_dataset")
    threads: 1
    resources: mem_mb=plan.estimate("prepare_dataset", 1000, 20), runtime=plan.estimate("prepare_dataset", 5, 0.02)
    conda: ENVIRONMENT
    message: "Preparing {wildcards.name}"
    shell: JOB
