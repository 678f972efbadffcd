// The list of messages: keeping it up to date, and bringing new ones into view.

import { byId, element } from "./dom.js";
import { drawMessage } from "./message.js";

const drawn = new Map(); // By id: a message's element, and the data that it was drawn from.
let showing = "";

// When a notice or a longer line takes room from the list, its last message stays in view.
let height = 0;
new ResizeObserver(([{ target: scroller }]) => {
  const wasAtEnd = scroller.scrollTop + height >= scroller.scrollHeight - 2;
  if (wasAtEnd && byId("messages").children.length) scroller.scrollTop = scroller.scrollHeight;
  height = scroller.clientHeight;
}).observe(byId("scroller"));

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
}

function redraw(old, article) {
  const controls = (within) => [...within.querySelectorAll("button, select, summary")];
  const focused = controls(old).indexOf(document.activeElement);
  const titleWasShowing = old.offsetTop >= byId("scroller").scrollTop;
  old.replaceWith(article);
  if (focused >= 0) (controls(article)[focused] ?? byId("box")).focus({ preventScroll: true });
  if (focused >= 0 && !titleWasShowing) bringIntoView(article);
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
