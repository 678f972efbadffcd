// Making elements. Strings become text, never markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

// Only for HTML that the sandbox rendered from Markdown, with users' text escaped.
export function rendered(className, html) {
  return html ? element("div", { className: `markdown ${className}`, innerHTML: html }) : null;
}
