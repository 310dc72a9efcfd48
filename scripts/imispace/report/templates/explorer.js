{
  const section = document.getElementById("explorer");
  const { spaces, cues } = dataOf(section);
  const form = section.querySelector("form");
  const { cue: input, previous, next } = form.elements;
  const status = form.querySelector("output");
  const places = new Map(cues.map(({ cue }, place) => [cue, place]));
  let current = 0;

  function associatesIn(benchmark, associates) {
    const own = associates.filter((associate) => associate.benchmark === benchmark);
    const words = own.flatMap(({ word, relations }) => [
      element("span", {}, element("mark", { lang: "ja" }, word), " ", element("small", {}, relations.join(", "))),
      " ",
    ]);
    return element("p", { className: "words" }, element("small", {}, `${benchmark}: `), ...words);
  }

  function entry(word, marked, figure) {
    return element("li", {}, element(marked ? "mark" : "span", { lang: "ja" }, word), " ", element("small", {}, figure));
  }

  function column(space, at, { associates, neighbours }) {
    const nearest = new Map(neighbours[at] ?? []);
    const ranks = new Map(associates.map(({ word, ranks }) => [word, ranks[at]]));
    const items = [...nearest].map(([word, cosine]) => entry(word, ranks.has(word), cosine.toFixed(2)));
    const further = [...ranks]
      .filter(([word]) => !nearest.has(word))
      .sort(([, one], [, other]) => one - other)
      .map(([word, rank]) => entry(word, true, `#${rank.toLocaleString("en")}`));
    const lack = neighbours[at] ? "No word shares anything with it." : "Not among this space's commonest words.";
    const content = items.length ? element("ol", {}, ...items) : element("p", { className: "note" }, lack);
    return element("div", {}, element("h4", {}, space), content, element("ul", {}, ...further));
  }

  function show(place) {
    current = place;
    const { associates } = cues[place];
    const benchmarks = [...new Set(associates.map(({ benchmark }) => benchmark))];
    section.querySelector(".associates").replaceChildren(...benchmarks.map((name) => associatesIn(name, associates)));
    section.querySelector(".neighbours").replaceChildren(...spaces.map((space, at) => column(space, at, cues[place])));
    status.value = `${place + 1} of ${cues.length}`;
  }

  function step(by) {
    show((current + by + cues.length) % cues.length);
    input.value = cues[current].cue;
  }

  input.addEventListener("input", () => {
    const place = places.get(input.value) ?? places.get(input.value.trim().normalize("NFKC"));
    if (place === undefined) status.value = `Not a cue here; still showing ${cues[current].cue}`;
    else show(place);
  });
  // A browser suggests only the cues that match the box, so it is emptied for the choosing.
  input.addEventListener("focus", () => Object.assign(input, { placeholder: cues[current].cue, value: "" }));
  input.addEventListener("blur", () => (input.value ||= cues[current].cue));
  previous.addEventListener("click", () => step(-1));
  next.addEventListener("click", () => step(1));
  section.querySelector("datalist").append(...cues.map(({ cue }) => element("option", { value: cue })));
  step(0);
}
