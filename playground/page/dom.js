// Small helpers. Whatever comes from a file or from the address goes on the page as text, never as markup.

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const say = (id) => document.querySelector(`[data-say="${id}"]`).textContent;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function setText(place, text) {
  // A screen reader would announce the same words again.
  if (place.textContent !== text) place.textContent = text;
}

// Rebuilds a part of the page only when its description changes, so that a control in use keeps the focus.
function rebuild(place, description, makeChildren) {
  const key = JSON.stringify(description);
  if (place.builtFrom === key) return;
  place.builtFrom = key;
  place.replaceChildren(...makeChildren());
}

function fromBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
