// Dialogs: the bot's forms, and the sandbox's own for a new thread.

import { asBase64, NotSent } from "./api.js";
import { byId, element } from "./dom.js";
import { chosenIn, oneOf, severalOf } from "./menu.js";

export function showForm(form, submit) {
  const controls = form.fields.map(drawControl);
  const parts = form.fields.map((field, place) => labelled(field, controls[place]));
  openDialog(form.title, parts, "Submit", async () => {
    const answers = form.fields.map((field, place) => [field.id, answerIn(field, controls[place])]);
    const files = {};
    for (const file of controls.flatMap((control) => [...(control.files ?? [])])) files[file.name] = await asBase64(file);
    return submit(Object.fromEntries(answers), files);
  });
}

function answerIn(field, control) {
  if (field.kind === "menu") return chosenIn(control);
  return field.kind === "file" ? control.files[0].name : control.value;
}

function drawControl(field) {
  if (field.kind === "menu") {
    return field.most > 1 ? severalOf(field) : Object.assign(oneOf(field), { required: field.required });
  }
  if (field.kind === "file") return element("input", { type: "file", required: true });
  const properties = { value: field.text, placeholder: field.placeholder, required: field.required, maxLength: field.most };
  return field.kind === "line" ? element("input", properties) : element("textarea", { ...properties, rows: 10 });
}

function labelled({ label, description }, control) {
  const tag = control.role === "group" ? "div" : "label";
  return element(tag, { className: "part" }, element("b", {}, label), description && element("small", {}, description), control);
}

export function askForThread(people, playing, start) {
  const name = element("input", { required: true, maxLength: 100 });
  const isPrivate = element("input", { type: "checkbox" });
  const others = people.filter((person) => person.name !== playing);
  const invited = severalOf({
    label: "Invite",
    options: others.map((person) => ({ label: person.name, value: person.name, chosen: person.name === "GM" })),
  });
  const invitation = Object.assign(labelled({ label: "Invite" }, invited), { hidden: true });
  isPrivate.addEventListener("change", () => (invitation.hidden = !isPrivate.checked));
  const parts = [labelled({ label: "Name" }, name), element("label", { className: "tick" }, isPrivate, "Private: only you and those you invite"), invitation];
  openDialog("New thread", parts, "Create", () => start(name.value, isPrivate.checked ? [playing, ...chosenIn(invited)] : []));
}

// It stays open, with what was typed, if sending fails.
function openDialog(title, parts, verb, send) {
  const problem = element("p", { className: "error", role: "alert" });
  const cancel = element("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const go = element("button", { className: "primary" }, verb);
  const form = element("form", {}, element("h2", {}, title), ...parts, problem, element("div", { className: "row" }, cancel, go));
  const dialog = element("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    go.disabled = true;
    try {
      await send();
      dialog.close();
      byId("box").focus();
    } catch (error) {
      if (!(error instanceof NotSent)) throw error;
      problem.textContent = error.message;
      go.disabled = false;
      form.elements[0].focus();
    }
  });
  document.body.append(dialog);
  dialog.showModal();
}
