import { html } from "../dom.js";

/** @import { Attributes, Child } from "../dom.js" */

/** Handlers are set as properties, so that they can be moved. */
const HANDLERS = /** @type {const} */ (["oninput", "onchange", "onclick"]);

/** @param {() => unknown} onclick @param {Attributes} attributes @param {Child[]} children */
export const button = (onclick, attributes, ...children) =>
  Object.assign(html("button", attributes, ...children), { onclick });

/**
 * Makes an element's children like these new ones, in place, so that focus, the caret and a click survive.
 * @param {Node} parent @param {Node[]} wanted
 */
export function patch(parent, wanted) {
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.appendChild(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old instanceof HTMLElement && node instanceof HTMLElement) update(old, node);
    else if (!old.isEqualNode(node)) old.replaceWith(node);
  });
}

/** @param {HTMLElement} old @param {HTMLElement} fresh */
function update(old, fresh) {
  const value = "value" in fresh && fresh.value;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of HANDLERS) old[name] = /** @type {any} */ (fresh[name]);
  patch(old, [...fresh.childNodes]);
  const typing = old === document.activeElement && !old.matches("select");
  if (old.matches("input, select, textarea") && !typing) Object.assign(old, { value });
}
