"""Matrices, tokens and users' vectors → spaces."""


rule copy_matrix:
    """A matrix's own rows as a space."""
    input: plan.inputs("copy_matrix")
    output: directory(plan.path("spaces/{name}"))
    wildcard_constraints: name=plan.names("copy_matrix")
    params: call=plan.call("copy_matrix", "imispace.spaces.cut:copy_matrix")
    log: plan.log("copy_matrix")
    benchmark: plan.benchmark("copy_matrix")
    threads: 1
    resources: mem_mb=plan.estimate("copy_matrix", 1000, 2), runtime=plan.estimate("copy_matrix", 5, 0.002)
    group: "cut"
    conda: ENVIRONMENT
    message: "Making {wildcards.name}"
    shell: JOB


rule read_thesaurus:
    """Read the thesaurus once for all matrices."""
    input: plan.inputs("read_thesaurus")
    output: directory(plan.path("matrices/{name}"))
    wildcard_constraints: name=plan.names("read_thesaurus")
    params: call=plan.call("read_thesaurus", "imispace.spaces.thesaurus:read_thesaurus")
    log: plan.log("read_thesaurus")
    benchmark: plan.benchmark("read_thesaurus")
    threads: 1
    resources: mem_mb=plan.estimate("read_thesaurus", 1000, 40), runtime=plan.estimate("read_thesaurus", 5, 0.05)
    group: "read"
    conda: ENVIRONMENT
    message: "Reading the thesaurus"
    shell: JOB


rule sum_by_class:
    """Sum a matrix's columns by thesaurus class."""
    input: plan.inputs("sum_by_class")
    output: directory(plan.path("spaces/{name}"))
    wildcard_constraints: name=plan.names("sum_by_class")
    params: call=plan.call("sum_by_class", "imispace.spaces.classes:sum_by_class")
    log: plan.log("sum_by_class")
    benchmark: plan.benchmark("sum_by_class")
    threads: 1
    resources: mem_mb=plan.estimate("sum_by_class", 1000, 5), runtime=plan.estimate("sum_by_class", 5, 0.005)
    group: "cut"
    conda: ENVIRONMENT
    message: "Making {wildcards.name}"
    shell: JOB


rule factorise:
    """One SVD or random projection of a matrix, at the largest of its dimensions."""
    input: plan.inputs("factorise")
    output: directory(plan.path("factors/{name}"))
    wildcard_constraints: name=plan.names("factorise")
    params: call=plan.call("factorise", "imispace.spaces.factorise:factorise")
    log: plan.log("factorise")
    benchmark: plan.benchmark("factorise")
    threads: watch.threads
    priority: 1
    resources:
        mem_mb=plan.estimate("factorise", 3000, 15),
        runtime=plan.estimate("factorise", 20, 0.1),
        gpu=GPUS,
    conda: ENVIRONMENT
    message: "Factorising {wildcards.name}"
    shell: JOB


rule cut_space:
    """The first dimensions of a factorisation."""
    input: plan.inputs("cut_space")
    output: directory(plan.path("spaces/{name}"))
    wildcard_constraints: name=plan.names("cut_space")
    params: call=plan.call("cut_space", "imispace.spaces.cut:cut_space")
    log: plan.log("cut_space")
    benchmark: plan.benchmark("cut_space")
    threads: 1
    resources: mem_mb=plan.estimate("cut_space", 1000, 2), runtime=plan.estimate("cut_space", 5, 0.002)
    group: "cut"
    conda: ENVIRONMENT
    message: "Making {wildcards.name}"
    shell: JOB


rule train_word2vec:
    """Train the skip-gram baseline."""
    input: plan.inputs("train_word2vec")
    output: directory(plan.path("spaces/{name}"))
    wildcard_constraints: name=plan.names("train_word2vec")
    params: call=plan.call("train_word2vec", "imispace.spaces.word2vec:train_word2vec")
    log: plan.log("train_word2vec")
    benchmark: plan.benchmark("train_word2vec")
    threads: 1
    resources: mem_mb=plan.estimate("train_word2vec", 1500, 10), runtime=plan.estimate("train_word2vec", 10, 1)
    conda: ENVIRONMENT
    message: "Training {wildcards.name}"
    shell: JOB


rule import_vectors:
    """Read vectors made elsewhere."""
    input: plan.inputs("import_vectors")
    output: directory(plan.path("spaces/{name}"))
    wildcard_constraints: name=plan.names("import_vectors")
    params: call=plan.call("import_vectors", "imispace.spaces.imported:import_vectors")
    log: plan.log("import_vectors")
    benchmark: plan.benchmark("import_vectors")
    threads: 1
    resources: mem_mb=plan.estimate("import_vectors", 1000, 6), runtime=plan.estimate("import_vectors", 10, 0.01)
    conda: ENVIRONMENT
    message: "Importing {wildcards.name}"
    shell: JOB


rule blend_spaces:
    """Set spaces side by side."""
    input: plan.inputs("blend_spaces")
    output: directory(plan.path("spaces/{name}"))
    wildcard_constraints: name=plan.names("blend_spaces")
    params: call=plan.call("blend_spaces", "imispace.spaces.blend:blend_spaces")
    log: plan.log("blend_spaces")
    benchmark: plan.benchmark("blend_spaces")
    threads: 1
    resources: mem_mb=plan.estimate("blend_spaces", 1000, 3), runtime=plan.estimate("blend_spaces", 5, 0.002)
    conda: ENVIRONMENT
    message: "Blending {wildcards.name}"
    shell: JOB


rule spread_space:
    """Spread a space's vectors along a dictionary's links."""
    input: plan.inputs("spread_space")
    output: directory(plan.path("spaces/{name}"))
    wildcard_constraints: name=plan.names("spread_space")
    params: call=plan.call("spread_space", "imispace.spaces.spread:spread_space")
    log: plan.log("spread_space")
    benchmark: plan.benchmark("spread_space")
    threads: 1
    resources: mem_mb=plan.estimate("spread_space", 1000, 3), runtime=plan.estimate("spread_space", 5, 0.002)
    conda: ENVIRONMENT
    message: "Spreading {wildcards.name}"
    shell: JOB


rule focus_space:
    """Learn a blend's weights from a benchmark, fold by fold."""
    input: plan.inputs("focus_space")
    output: directory(plan.path("spaces/{name}"))
    wildcard_constraints: name=plan.names("focus_space")
    params: call=plan.call("focus_space", "imispace.evaluation.focus:focus_space")
    log: plan.log("focus_space")
    benchmark: plan.benchmark("focus_space")
    threads: 1
    resources: mem_mb=plan.estimate("focus_space", 1500, 3), runtime=plan.estimate("focus_space", 10, 0.005)
    conda: ENVIRONMENT
    message: "Focusing {wildcards.name}"
    shell: JOB
