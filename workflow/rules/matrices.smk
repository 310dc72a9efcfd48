"""Tokens → raw matrices → weighted matrices."""


rule count_matrix:
    """Count one corpus's tokens into one raw matrix."""
    input: plan.inputs("count_matrix")
    output: directory(plan.path("matrices/{name}"))
    wildcard_constraints: name=plan.names("count_matrix")
    params: call=plan.call("count_matrix", "imispace.spaces.count:count_matrix")
    log: plan.log("count_matrix")
    benchmark: plan.benchmark("count_matrix")
    threads: 1
    resources: mem_mb=plan.estimate("count_matrix", 1500, 100), runtime=plan.estimate("count_matrix", 10, 0.1)
    conda: ENVIRONMENT
    message: "Counting {wildcards.name}"
    shell: JOB


rule count_shard:
    """Count one shard of a large corpus."""
    input: plan.inputs("count_shard")
    output: directory(plan.path("counts/{name}"))
    wildcard_constraints: name=plan.names("count_shard")
    params: call=plan.call("count_shard", "imispace.spaces.count:count_matrix")
    log: plan.log("count_shard")
    benchmark: plan.benchmark("count_shard")
    threads: 1
    resources: mem_mb=plan.estimate("count_shard", 1500, 100), runtime=plan.estimate("count_shard", 10, 0.1)
    conda: ENVIRONMENT
    message: "Counting {wildcards.name}"
    shell: JOB


rule gather_matrix:
    """Join the shards' counts into one raw matrix."""
    input: plan.inputs("gather_matrix")
    output: directory(plan.path("matrices/{name}"))
    wildcard_constraints: name=plan.names("gather_matrix")
    params: call=plan.call("gather_matrix", "imispace.spaces.count:gather_matrix")
    log: plan.log("gather_matrix")
    benchmark: plan.benchmark("gather_matrix")
    threads: 1
    resources: mem_mb=plan.estimate("gather_matrix", 1000, 3), runtime=plan.estimate("gather_matrix", 10, 0.005)
    conda: ENVIRONMENT
    message: "Gathering {wildcards.name}"
    shell: JOB


rule weight_matrix:
    """Weight a raw matrix."""
    input: plan.inputs("weight_matrix")
    output: directory(plan.path("matrices/{name}"))
    wildcard_constraints: name=plan.names("weight_matrix")
    params: call=plan.call("weight_matrix", "imispace.spaces.weigh:weight_matrix")
    log: plan.log("weight_matrix")
    benchmark: plan.benchmark("weight_matrix")
    threads: 1
    resources: mem_mb=plan.estimate("weight_matrix", 1000, 5), runtime=plan.estimate("weight_matrix", 10, 0.005)
    conda: ENVIRONMENT
    message: "Weighting {wildcards.name}"
    shell: JOB


rule class_matrix:
    """Mark each word's thesaurus classes."""
    input: plan.inputs("class_matrix")
    output: directory(plan.path("matrices/{name}"))
    wildcard_constraints: name=plan.names("class_matrix")
    params: call=plan.call("class_matrix", "imispace.spaces.classes:class_matrix")
    log: plan.log("class_matrix")
    benchmark: plan.benchmark("class_matrix")
    threads: 1
    resources: mem_mb=plan.estimate("class_matrix", 1000, 5), runtime=plan.estimate("class_matrix", 10, 0.005)
    conda: ENVIRONMENT
    message: "Making {wildcards.name}"
    shell: JOB
