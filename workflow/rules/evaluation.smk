"""Benchmarks and spaces → ranks → tables."""


rule read_benchmark:
    """Read one benchmark, early, so that a mistake in it shows before the long jobs start."""
    input: plan.inputs("read_benchmark")
    output: directory(plan.path("evaluation/benchmarks/{name}"))
    wildcard_constraints: name=plan.names("read_benchmark")
    params: call=plan.call("read_benchmark", "imispace.evaluation.benchmark:read_benchmark")
    log: plan.log("read_benchmark")
    benchmark: plan.benchmark("read_benchmark")
    threads: 1
    priority: 2
    resources: mem_mb=plan.estimate("read_benchmark", 1000, 40), runtime=plan.estimate("read_benchmark", 5, 0.05)
    group: "read"
    conda: ENVIRONMENT
    message: "Reading benchmark {wildcards.name}"
    shell: JOB


rule match_pairs:
    """Find the common vocabulary, and every benchmark's pairs in it."""
    input: plan.inputs("match_pairs")
    output: directory(plan.path("evaluation/{name}"))
    wildcard_constraints: name=plan.names("match_pairs")
    params: call=plan.call("match_pairs", "imispace.evaluation.matching:match_pairs")
    log: plan.log("match_pairs")
    benchmark: plan.benchmark("match_pairs")
    threads: 1
    priority: 2
    resources: mem_mb=plan.estimate("match_pairs", 1000, 2), runtime=plan.estimate("match_pairs", 5, 0.01)
    conda: ENVIRONMENT
    message: "Matching pairs to the common vocabulary"
    shell: JOB


rule rank_pairs:
    """Rank every pair's associate among its cue's neighbours in one space."""
    input: plan.inputs("rank_pairs")
    output: directory(plan.path("evaluation/ranks/{name}"))
    wildcard_constraints: name=plan.names("rank_pairs")
    params: call=plan.call("rank_pairs", "imispace.evaluation.rank:rank_pairs")
    log: plan.log("rank_pairs")
    benchmark: plan.benchmark("rank_pairs")
    threads: watch.threads
    resources:
        mem_mb=plan.estimate("rank_pairs", 1000, 4),
        runtime=plan.estimate("rank_pairs", 10, 0.02),
        gpu=GPUS,
    group: None if GPUS else "score"  # a group would ask for a GPU for each of its jobs
    conda: ENVIRONMENT
    message: "Scoring {wildcards.name}"
    shell: JOB


if plan.jobs["space_tables"]:

    rule space_tables:
        """Scores, intervals, tests and the paper's tables, for all spaces."""
        input: plan.inputs("space_tables")
        output: plan.targets("space_tables")
        params: call=plan.call("space_tables", "imispace.evaluation.tables:space_tables")
        log: plan.log("space_tables")
        benchmark: plan.benchmark("space_tables")
        threads: 1
        resources: mem_mb=plan.estimate("space_tables", 1000, 20), runtime=plan.estimate("space_tables", 10, 0.1)
        group: "tables"
        conda: ENVIRONMENT
        message: "Writing the tables of spaces"
        shell: JOB


if plan.jobs["corpus_table"]:

    rule corpus_table:
        """The size of each corpus."""
        input: plan.inputs("corpus_table")
        output: plan.targets("corpus_table")
        params: call=plan.call("corpus_table", "imispace.evaluation.corpora:corpus_table")
        log: plan.log("corpus_table")
        benchmark: plan.benchmark("corpus_table")
        threads: 1
        resources: mem_mb=plan.estimate("corpus_table", 1000, 0), runtime=plan.estimate("corpus_table", 5, 0)
        group: "tables"
        conda: ENVIRONMENT
        message: "Writing the table of corpora"
        shell: JOB
