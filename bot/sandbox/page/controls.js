// Using a message's buttons and menus, so that what is shown is what the bot acts on.

import { NotSent } from "./api.js";

const choosing = new Map(); // By message: a promise of whether the bot takes the choice that is on its way.
let sandbox;

export function setUpControls(actions) {
  sandbox = actions;
}

export async function press(message, button) {
  const control = await afterChoice(message, button);
  await sandbox.act("press", { message, control: control.id });
}

export async function choose(message, menu, values) {
  const sent = sendChoice(message, menu, values);
  const taken = sent.then(() => shows(message, menu, values), () => false);
  choosing.set(message, taken);
  try {
    await sent;
  } finally {
    if (choosing.get(message) === taken) choosing.delete(message);
  }
}

async function sendChoice(message, menu, values) {
  const control = await afterChoice(message, menu);
  await sandbox.act("choose", { message, control: control.id, values });
}

// A control's id holds the choices that it was drawn with, so a new choice makes it out of date.
async function afterChoice(message, control) {
  if (!choosing.has(message)) return control;
  const taken = await choosing.get(message);
  const redrawn = asDrawnNow(message, control);
  if (taken && redrawn) return redrawn;
  throw new NotSent(`“${control.label}” wasn't used. Check what the menus show now, and try again.`);
}

function asDrawnNow(message, control) {
  const controls = sandbox.controlsOf(message);
  return controls.find(({ id }) => id === control.id) ?? controls.find(({ label }) => label === control.label);
}

function shows(message, menu, values) {
  const options = asDrawnNow(message, menu)?.options;
  if (!options) return false;
  return options.every((option) => option.chosen === values.includes(option.value));
}
