// Requests to the sandbox.

import { byId } from "./dom.js";

export class NotSent extends Error {}

export async function ask(action, details) {
  let response;
  try {
    response = await fetch(`api/${action}`, { method: "POST", body: JSON.stringify(details) });
  } catch {
    response = null;
  }
  // 403 is another sandbox, which has taken this one's port.
  const stopped = response === null || response.status === 403;
  byId("stopped").hidden = !stopped;
  if (stopped) throw new NotSent("Not sent: the sandbox has stopped.");
  if (response.status >= 500) throw new NotSent("The sandbox failed. Its terminal says why.");
  const answer = await response.json();
  if (!response.ok) throw new NotSent(answer.error);
  return answer;
}

let last = Promise.resolve();

// Work waits its turn, so that nothing is dropped or overtaken.
export function inTurn(work) {
  const done = last.then(work);
  last = done.catch(() => {});
  return done;
}

// A file's bytes, as the sandbox takes them.
export function asBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new NotSent(`${file.name} can't be read.`));
    reader.readAsDataURL(file);
  });
}
