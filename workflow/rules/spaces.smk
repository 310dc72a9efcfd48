"""Tokens → matrices → spaces."""


rule count_matrix:
    """Count one corpus's tokens into one raw matrix."""
    input: plan.inputs("count_matrix")
    output: directory(plan.path("matrices/{name}"))
    wildcard_constraints: name=plan.names("count_matrix")
    params: call=plan.call("count_matrix", "imispace.spaces.count:count_matrix")
    log: plan.log("count_matrix")
    benchmark: plan.benchmark("count_matrix")
    threads: 1
    resources: mem_mb=plan.estimate("count_matrix", 1000, 150), runtime=plan.estimate("count_matrix", 10, 0.05)
    conda: ENVIRONMENT
    message: "Counting {wildcards.name}"
    shell: JOB
