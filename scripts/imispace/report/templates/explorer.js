{
  const section = document.getElementById("explorer");
  const { spaces, cues, titles } = dataOf(section);
  const form = section.querySelector("form");
  const { cue: input, previous, next } = form.elements;
  const status = form.querySelector("output");
  const places = new Map(cues.map(({ cue }, place) => [cue, place]));
  let current;

  function associatesIn(title, associates) {
    const words = associates.flatMap(([word, , relations]) => [
      element("span", {}, element("mark", { lang: "ja" }, word), " ", element("small", {}, relations.join(", "))),
      " ",
    ]);
    return element("p", { className: "words" }, element("small", {}, `${title}: `), ...words);
  }

  function column(space, neighbours, marked) {
    const items = (neighbours ?? []).map(([word, cosine]) => {
      const shown = element(marked.has(word) ? "mark" : "span", { lang: "ja" }, word);
      return element("li", {}, shown, " ", element("small", {}, cosine.toFixed(2)));
    });
    const lack = neighbours ? "No word shares anything with it." : "Not among this space's commonest words.";
    const content = items.length ? element("ol", {}, ...items) : element("p", { className: "note" }, lack);
    return element("div", {}, element("h4", {}, space), content);
  }

  function show(place) {
    current = place;
    const { associates, neighbours } = cues[place];
    const marked = new Set(associates.map(([word]) => word));
    const lines = titles
      .map(([name, title]) => [title, associates.filter(([, benchmark]) => benchmark === name)])
      .filter(([, own]) => own.length)
      .map(([title, own]) => associatesIn(title, own));
    const columns = spaces.map((space, at) => column(space, neighbours[at], marked));
    section.querySelector(".associates").replaceChildren(...lines);
    section.querySelector(".neighbours").replaceChildren(...columns);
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
  current = 0;
  step(0);
}
