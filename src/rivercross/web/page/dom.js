// Builds elements. Strings only ever become text or attribute values, never markup.

/** @typedef {Record<string, string | number | boolean | null | ((event: any) => void)>} Attributes */
/** @typedef {Node | string | null | false} Child */

/**
 * Sets attributes, and children if any are given. A function under "onclick" is a listener, and null or false
 * removes the attribute. Children that look just like those already there are dropped, listeners and all.
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
export function fill(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === null || value === false) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  const wanted = children.flatMap((child) =>
    child ? (typeof child === "string" ? new Text(child) : child) : [],
  );
  const same =
    wanted.length === element.childNodes.length &&
    wanted.every((node, index) => node.isEqualNode(element.childNodes[index]));
  if (children.length && !same) element.replaceChildren(...wanted);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, ...children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);
}

/**
 * Sets custom properties; the page's policy forbids the style attribute.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Record<string, string | number>} values
 */
export function styled(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4.3 14",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4",
  show: "M7 5v14l12-7z",
  pause: "M8 5v14m8-14v14",
  step: "M5 6v12l9-6zm13 0v12",
  back: "M19 6v12l-9-6zM6 6v12",
  right: "M4 12h16m-6-6 6 6-6 6",
  left: "M20 12H4m6-6-6 6 6 6",
  time: "M12 6a8 8 0 1 0 .01 0M12 10v4l2 2M9 2h6",
  weight: "M7 9h10l3 12H4zm5 0a3 3 0 1 0-.01 0",
  won: "m5 13 5 5 9-11",
  perfect: "m12 3 2.8 5.9 6.2.8-4.6 4.4 1.2 6.4-5.6-3.2-5.6 3.2 1.2-6.4L3 9.7l6.2-.8z",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const attributes = { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}
