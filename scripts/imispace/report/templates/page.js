"use strict";

// Strings among the children become text, never markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function dataOf(section) {
  return JSON.parse(section.querySelector("script[type='application/json']").textContent);
}

for (const form of document.forms) form.addEventListener("submit", (event) => event.preventDefault());

for (const bar of document.querySelectorAll(".tabs")) {
  const buttons = [...bar.children];
  const tabs = bar.parentElement.querySelectorAll(".tab");
  for (const chosen of buttons) {
    chosen.addEventListener("click", () => {
      buttons.forEach((button, place) => {
        button.setAttribute("aria-pressed", button === chosen);
        tabs[place].hidden = button !== chosen;
      });
    });
  }
}

for (const figure of document.querySelectorAll("figure")) {
  figure.firstElementChild.addEventListener("click", () => figure.classList.toggle("enlarged"));
  // What a mark tells a screen reader serves as its tooltip too.
  figure.addEventListener("pointerover", ({ target }) => {
    figure.title = target.getAttribute("aria-label") ?? "";
  });
}
