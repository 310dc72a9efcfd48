"""Tables, spaces and models → figures, the report and the summary."""


rule draw_figures:
    """Figures as SVG and PDF, and tables as LaTeX."""
    input: plan.inputs("draw_figures")
    output: directory(plan.path("{name}"))
    wildcard_constraints: name=plan.names("draw_figures")
    params: call=plan.call("draw_figures", "imispace.report.figures:draw_figures")
    log: plan.log("draw_figures")
    benchmark: plan.benchmark("draw_figures")
    threads: 1
    priority: 1
    resources: mem_mb=plan.estimate("draw_figures", 1500, 0), runtime=plan.estimate("draw_figures", 10, 0)
    group: "tables"
    conda: ENVIRONMENT
    message: "Drawing the figures"
    shell: JOB


rule list_neighbours:
    """Some cues' neighbours in a few spaces, for the report's word explorer."""
    input: plan.inputs("list_neighbours")
    output: directory(plan.path("evaluation/{name}"))
    wildcard_constraints: name=plan.names("list_neighbours")
    params: call=plan.call("list_neighbours", "imispace.report.neighbours:list_neighbours")
    log: plan.log("list_neighbours")
    benchmark: plan.benchmark("list_neighbours")
    threads: 1
    resources: mem_mb=plan.estimate("list_neighbours", 1500, 3), runtime=plan.estimate("list_neighbours", 10, 0.02)
    group: "tables"
    conda: ENVIRONMENT
    message: "Listing neighbours for the report"
    shell: JOB


rule write_report:
    """One page that opens offline, and five lines for the terminal."""
    input: plan.inputs("write_report")
    output: plan.targets("write_report")
    params: call=plan.call("write_report", "imispace.report.page:write_report")
    log: plan.log("write_report")
    benchmark: plan.benchmark("write_report")
    threads: 1
    resources: mem_mb=plan.estimate("write_report", 1000, 0), runtime=plan.estimate("write_report", 5, 0)
    group: "tables"
    conda: ENVIRONMENT
    message: "Writing the report"
    shell: JOB
