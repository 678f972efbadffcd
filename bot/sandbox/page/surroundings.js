// What stands around the messages: the people, the channels and the welcome.

import { byId, element } from "./dom.js";

const read = new Map(); // How many messages each person has seen in each place.

// On a phone the places are a list that drops down, so that each has room for its whole name.
document.addEventListener("click", (event) => {
  const here = byId("here");
  const opens = event.target === here && here.ariaExpanded === "false";
  here.ariaExpanded = String(opens);
});

export function showPeople(people, playing) {
  const menu = byId("person");
  if (!menu.options.length) menu.append(...people.map(({ name }) => new Option(name, name)));
  people.forEach(({ name, plays }, place) => {
    const label = plays ? `${name} (${plays})` : name;
    const option = menu.options[place];
    if (option.text !== label) option.text = label; // A needless change would disturb an open list.
  });
  menu.value = playing;
}

export function showPlaces(places, seat, go) {
  const list = byId("places");
  const buttons = places.map((place) => {
    const here = place.id === seat.place;
    const key = `${seat.person} ${place.id}`;
    if (here || !read.has(key)) read.set(key, place.messages);

    // A button is kept, so that redrawing takes away neither a press nor the focus.
    const button = byId(`place-${place.id}`) ?? placeButton(place, go);
    button.ariaCurrent = here ? "page" : null;
    button.classList.toggle("unread", place.messages > read.get(key));
    return button;
  });
  const changed = buttons.length !== list.children.length || buttons.some((button) => !button.isConnected);
  if (changed) list.replaceChildren(...buttons);
  byId("here").textContent = byId(`place-${seat.place}`).textContent;
  byId("here").classList.toggle("unread", list.querySelector(".unread") !== null);
}

function placeButton(place, go) {
  return element("button", {
    id: `place-${place.id}`,
    type: "button",
    className: place.thread ? "thread" : "",
    textContent: `${place.private ? "🔒" : "#"} ${place.name}`,
    onclick: () => go(place.id),
  });
}

export function showWelcome(welcome, place, tryStep) {
  const section = byId("welcome");
  if (section.dataset.place === place.id) return;
  section.dataset.place = place.id;
  if (place.thread) {
    const about = place.private
      ? "A private thread. Only its members see it, and what is played here stays out of others' recaps."
      : "A public thread. It shares the channel's table.";
    section.replaceChildren(element("h2", {}, place.name), element("p", {}, about));
    return;
  }
  const steps = welcome.steps.map((step) => {
    const button = element("button", { type: "button", className: "command", onclick: () => tryStep(step) }, step.line);
    return element("li", {}, element("span", {}, step.says), button);
  });
  section.replaceChildren(element("h2", {}, welcome.title), element("p", {}, welcome.text), element("ul", {}, ...steps));
}
