// The list of messages: keeping it up to date, and bringing new ones into view.

import { byId, element } from "./dom.js";
import { drawMessage } from "./message.js";

const NEAR_PIXELS = 80;

const drawn = new Map(); // By id: a message's element, and the data that it was drawn from.
let showing = "";
let used = null; // The message whose controls were last used.

// When a notice or a longer line takes room from the list, its last message stays in view.
let height = 0;
new ResizeObserver(([{ target: scroller }]) => {
  const wasAtEnd = scroller.scrollTop + height >= scroller.scrollHeight - 2;
  if (wasAtEnd && byId("messages").children.length) scroller.scrollTop = scroller.scrollHeight;
  height = scroller.clientHeight;
  offerNewest();
}).observe(byId("scroller"));

for (const kind of ["click", "change"]) {
  byId("messages").addEventListener(kind, (event) => (used = event.target.closest("article")));
}
byId("scroller").addEventListener("scroll", offerNewest);
byId("newest").addEventListener("click", () => bringIntoView(byId("messages").lastElementChild));

// The way back to the newest message is offered while the list is scrolled well above it.
function offerNewest() {
  const scroller = byId("scroller");
  const newest = byId("messages").lastElementChild;
  const end = scroller.scrollHeight - scroller.clientHeight;
  const distance = Math.min(newest?.offsetTop ?? 0, end) - scroller.scrollTop;
  byId("newest").hidden = distance < NEAR_PIXELS;
}

export function showMessages(view, person, actions) {
  const list = byId("messages");
  const moved = showing !== `${person} ${view.place}`;
  showing = `${person} ${view.place}`;
  if (moved) {
    drawn.clear();
    list.replaceChildren();
  }
  for (const [id, { article }] of drawn) {
    if (!view.messages.some((message) => message.id === id)) {
      article.remove();
      drawn.delete(id);
    }
  }

  let firstNew = null;
  let day = 1;
  for (const message of view.messages) {
    const data = JSON.stringify(message);
    const old = drawn.get(message.id);
    if (old?.data !== data) {
      const article = drawMessage(message, person, actions);
      drawn.set(message.id, { article, data });
      if (old) {
        redraw(old.article, article);
      } else {
        if (message.day > day) list.append(element("p", { className: "day" }, `Day ${message.day}`));
        list.append(article);
        firstNew ??= article;
      }
    }
    day = message.day;
  }
  const shown = moved ? list.lastElementChild : firstNew;
  if (shown) bringIntoView(shown);
  offerNewest();
}

function redraw(old, article) {
  const controls = (within) => [...within.querySelectorAll("button, select, summary")];
  const focused = controls(old).indexOf(document.activeElement);
  const inUse = old === used && isInView(old);
  old.replaceWith(article);
  if (focused >= 0) (controls(article)[focused] ?? byId("box")).focus({ preventScroll: true });
  if (inUse) {
    used = article;
    showControls(article);
  }
}

function isInView(article) {
  const list = byId("scroller").getBoundingClientRect();
  const message = article.getBoundingClientRect();
  return message.bottom > list.top && message.top < list.bottom;
}

// All of the message is shown if it fits. Otherwise its end is, where the controls are.
function showControls(article) {
  const fits = article.offsetHeight <= byId("scroller").clientHeight;
  article.scrollIntoView({ block: fits ? "nearest" : "end" });
}

// As far down as the list goes, but never past the message's first line.
function bringIntoView(article) {
  const scroll = () => (byId("scroller").scrollTop = article.offsetTop);
  scroll();
  // A picture makes its message taller when it loads.
  for (const picture of byId("messages").querySelectorAll("img.image")) {
    picture.onload = scroll;
  }
}

export function jumpTo(id) {
  const article = drawn.get(id)?.article;
  if (!article) return false;
  bringIntoView(article);
  article.animate({ background: ["#5865f244", "transparent"] }, 2000);
  return true;
}
