// The list of suggestions above the message box.

import { byId, element } from "./dom.js";

let offers = [];
let marked = -1;

export const isOpen = () => offers.length > 0;
export const markedOffer = () => offers[marked];
export const firstOffer = () => offers[0];

export function show(found, pick) {
  offers = found.offers;
  byId("hint").textContent = found.hint;
  byId("suggestions").replaceChildren(...offers.map((offer, place) => drawOffer(offer, place, pick)));
  byId("popup").hidden = !found.hint && !isOpen();
  byId("suggestions").scrollTop = 0;
  byId("box").ariaExpanded = String(isOpen());
  mark(-1);
}

export function close() {
  show({ hint: "", offers: [] });
}

export function step(by) {
  mark(marked < 0 && by < 0 ? offers.length - 1 : (marked + by + offers.length) % offers.length);
}

function drawOffer(offer, place, pick) {
  return element(
    "li",
    {
      id: `offer-${place}`,
      role: "option",
      onmousedown: (event) => event.preventDefault(), // The box keeps the focus, and a phone its keyboard.
      onclick: () => pick(offer),
    },
    element("b", {}, offer.label),
    offer.detail && element("span", {}, offer.detail),
  );
}

function mark(place) {
  marked = place;
  [...byId("suggestions").children].forEach((item, other) => (item.ariaSelected = String(other === place)));
  byId("box").setAttribute("aria-activedescendant", place < 0 ? "" : `offer-${place}`);
  byId(`offer-${place}`)?.scrollIntoView({ block: "nearest" });
}
