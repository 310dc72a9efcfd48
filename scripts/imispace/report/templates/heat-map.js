{
  const section = document.getElementById("heat-map");
  const { spaces, views } = dataOf(section);
  const form = section.querySelector("form");
  const signs = { best: "★ ", tied: "☆ ", "": "" };
  const byName = -1;
  let order;

  const view = () => views[form.elements.view.value];

  function sortByOverall() {
    const overall = view().columns.findIndex(({ subject }) => subject === "overall");
    order = { column: Math.max(0, overall), descending: true };
  }

  function compare(one, other) {
    if (order.column === byName) {
      return spaces[one].name.localeCompare(spaces[other].name, "en", { numeric: true });
    }
    const { cells } = view().columns[order.column];
    return (cells[one]?.[0] ?? -2) - (cells[other]?.[0] ?? -2);
  }

  function heading(column, title, ...notes) {
    const lines = notes.map((note) => element("small", {}, note));
    const button = element("button", { type: "button" }, element("span", {}, title), ...lines);
    const cell = element("th", { scope: "col" }, button);
    if (order.column === column) cell.ariaSort = order.descending ? "descending" : "ascending";
    button.addEventListener("click", () => {
      order = { column, descending: order.column === column ? !order.descending : column !== byName };
      draw();
      section.querySelector("[aria-sort] button").focus();
    });
    return cell;
  }

  function scoreCell(found) {
    if (!found) return element("td", {});
    const [score, low, high, standing] = found;
    const title = `95% interval: ${low.toFixed(3)} to ${high.toFixed(3)}`;
    const cell = element("td", { title, className: standing }, signs[standing] + score.toFixed(3));
    cell.style.setProperty("--score", Math.max(0, score));
    return cell;
  }

  function draw() {
    const { columns } = view();
    const filters = [...form.querySelectorAll(".filter")].filter((filter) => filter.value);
    const shown = [...spaces.keys()]
      .filter((place) => filters.every((filter) => spaces[place][filter.name] === filter.value))
      .sort((one, other) => (order.descending ? compare(other, one) : compare(one, other)));
    const headings = columns.map((column, place) => heading(place, column.subject, column.benchmark));
    const rows = shown.map((place) => {
      const label = element("th", { scope: "row" }, spaces[place].name);
      return element("tr", {}, label, ...columns.map((column) => scoreCell(column.cells[place])));
    });
    section.querySelector("thead").replaceChildren(element("tr", {}, heading(byName, "space"), ...headings));
    section.querySelector("tbody").replaceChildren(...rows);
    form.querySelector("output").value = `${shown.length} of ${spaces.length} shown`;
  }

  form.elements.view.addEventListener("change", sortByOverall);
  form.addEventListener("change", draw);
  sortByOverall();
  draw();
}
