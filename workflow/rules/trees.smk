"""Treebanks → tree models and baselines → tables."""


rule select_vectors:
    """Take from a space or a file the vectors that one treebank's models start from."""
    input: plan.inputs("select_vectors")
    output: directory(plan.path("pretrained/{name}"))
    wildcard_constraints: name=plan.names("select_vectors")
    params: call=plan.call("select_vectors", "imispace.trees.select_vectors:select_vectors")
    log: plan.log("select_vectors")
    benchmark: plan.benchmark("select_vectors")
    threads: 1
    resources: mem_mb=plan.estimate("select_vectors", 2000, 5), runtime=plan.estimate("select_vectors", 10, 0.02)
    conda: ENVIRONMENT
    message: "Selecting word vectors for {wildcards.name}"
    shell: JOB


rule train_trees:
    """Train all the replicas of one model, and score them."""
    input: plan.inputs("train_trees")
    output: directory(plan.path("trees/{name}"))
    wildcard_constraints: name=plan.names("train_trees")
    params: call=plan.call("train_trees", "imispace.trees.train:train_trees")
    log: plan.log("train_trees")
    benchmark: plan.benchmark("train_trees")
    threads: watch.threads
    resources:
        mem_mb=plan.estimate("train_trees", 2000, 10),
        runtime=plan.estimate("train_trees", 15, 0.5),
        gpu=GPUS,
    conda: ENVIRONMENT
    message: "Training {wildcards.name}"
    shell: JOB


rule score_baseline:
    """Tune and score the n-gram classifier of one treebank."""
    input: plan.inputs("score_baseline")
    output: directory(plan.path("baselines/{name}"))
    wildcard_constraints: name=plan.names("score_baseline")
    params: call=plan.call("score_baseline", "imispace.trees.baseline:score_baseline")
    log: plan.log("score_baseline")
    benchmark: plan.benchmark("score_baseline")
    threads: 1
    resources: mem_mb=plan.estimate("score_baseline", 1000, 500), runtime=plan.estimate("score_baseline", 10, 3)
    conda: ENVIRONMENT
    message: "Scoring the n-gram baseline of {wildcards.name}"
    shell: JOB


if plan.jobs["tree_tables"]:

    rule tree_tables:
        """Every model's accuracy beside its treebank's baseline, and the table of unknown-word thresholds."""
        input: plan.inputs("tree_tables")
        output: plan.targets("tree_tables")
        params: call=plan.call("tree_tables", "imispace.trees.tables:tree_tables")
        log: plan.log("tree_tables")
        benchmark: plan.benchmark("tree_tables")
        threads: 1
        resources: mem_mb=plan.estimate("tree_tables", 1000, 0), runtime=plan.estimate("tree_tables", 5, 0)
        group: "tables"
        conda: ENVIRONMENT
        message: "Writing the tables of tree models"
        shell: JOB
