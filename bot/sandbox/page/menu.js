// Menus, under a message or in a form.

import { element } from "./dom.js";

const wording = (option) => (option.description ? `${option.label} — ${option.description}` : option.label);

export function oneOf(menu) {
  const select = element("select", { ariaLabel: menu.label, disabled: Boolean(menu.disabled) });
  select.append(element("option", { value: "", hidden: true }, menu.placeholder || menu.label));
  select.append(...menu.options.map((option) => new Option(wording(option), option.value, option.chosen, option.chosen)));
  return select;
}

export function severalOf(menu) {
  const boxes = menu.options.map((option) => {
    const box = element("input", { type: "checkbox", value: option.value, checked: option.chosen });
    return element("label", { className: "tick" }, box, wording(option));
  });
  return element("div", { role: "group", ariaLabel: menu.label }, ...boxes);
}

export function chosenIn(control) {
  return [...control.querySelectorAll(":checked")].map(({ value }) => value).filter(Boolean);
}

// Once a choice is answered, the menu shows what the bot holds. That differs if the choice was refused.
export function drawMenu(menu, choose) {
  if (menu.most > 1) return drawTickList(menu, choose);
  const select = oneOf(menu);
  select.addEventListener("change", async () => {
    await choose(chosenIn(select));
    select.value = menu.options.find((option) => option.chosen)?.value ?? "";
  });
  return select;
}

// As in Discord, the ticks are sent when the list closes.
function drawTickList(menu, choose) {
  const boxes = severalOf(menu);
  const chosen = menu.options.filter((option) => option.chosen).map((option) => option.label);
  const summary = element("summary", {}, chosen.join(", ") || menu.label);
  const done = element("button", { type: "button", className: "primary" }, "Done");
  const list = element("details", { className: "menu" }, summary, boxes, done);
  const ticks = [...boxes.querySelectorAll("input")];
  const isChanged = () => ticks.some((tick, place) => tick.checked !== menu.options[place].chosen);

  async function send() {
    list.open = false;
    await choose(chosenIn(boxes));
    ticks.forEach((tick, place) => (tick.checked = menu.options[place].chosen));
  }

  done.addEventListener("click", () => {
    summary.focus();
    send();
  });
  summary.addEventListener("click", (event) => {
    if (!list.open || !isChanged()) return;
    event.preventDefault();
    send();
  });
  list.addEventListener("leave", () => {
    if (isChanged()) send();
  });
  list.addEventListener("toggle", () => {
    if (list.open) list.scrollIntoView({ block: "nearest" });
  });
  return list;
}

// Ticks that wait for Done must reach the bot before another control of their message does.
export function sendTicks(article) {
  for (const list of article.querySelectorAll("details.menu[open]")) {
    list.dispatchEvent(new Event("leave"));
  }
}
