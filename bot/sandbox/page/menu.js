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

export function drawMenu(menu, choose) {
  if (menu.most === 1) {
    const select = oneOf(menu);
    select.addEventListener("change", () => choose(chosenIn(select)));
    return select;
  }
  const boxes = severalOf(menu);
  const chosen = menu.options.filter((option) => option.chosen).map((option) => option.label);
  const done = element("button", { type: "button", className: "primary" }, "Done");
  const list = element("details", { className: "menu" }, element("summary", {}, chosen.join(", ") || menu.label), boxes, done);
  done.addEventListener("click", () => {
    list.open = false;
    list.querySelector("summary").focus();
    choose(chosenIn(boxes));
  });
  return list;
}
