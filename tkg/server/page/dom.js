// Everything is built from nodes and never parsed from strings, so news text cannot become markup.

export const byId = (id) => document.getElementById(id);

/** `element("button.quiet", {onclick}, "Undo")`. Names with a hyphen are attributes, and the rest are properties. */
export function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name.includes("-")) node.setAttribute(name, value);
    else node[name] = value;
  }
  return fill(node, children);
}

/** Replaces a node's children. They may be nested lists, and empty ones are left out. */
export function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child) node.append(child);
  }
  return node;
}

/** Words from the news, which are Chinese whatever the page's language is. */
export const news = (selector, ...children) => element(selector, { lang: "zh" }, children);

export const badge = (text, kind = "plain") => element(`span.badge.${kind}`, {}, text);

export const button = (text, onclick, properties = {}) =>
  element("button", { type: "button", onclick, ...properties }, text);

export const field = (label, control) => element("label.field", {}, element("span", {}, label), control);

/** `options` are pairs of a value and its name. */
export function select(options, chosen, properties = {}) {
  const choices = options.map(([value, name]) => element("option", { value, selected: value === chosen }, name));
  return element("select", properties, choices);
}

/** A row of buttons, one of which is pressed. `key` lets the focus return to it once the view is drawn again. */
export function segmented(label, options, chosen, onChoose, key = label) {
  const choices = options.map(([value, name]) =>
    button(name, () => value === chosen || onChoose(value), {
      "aria-pressed": value === chosen,
      "data-key": `${key} ${value}`,
    }),
  );
  return element("div.segmented", { role: "group", "aria-label": label }, choices);
}

export const section = (title, ...children) => element("section.block", {}, element("h2", {}, title), children);

/** A list that shows its first few items, and the rest at the press of a button. */
export function folded(selector, items, shown, labelOfAll) {
  if (items.length <= shown + 1) return element(selector, {}, items);
  const list = element(selector, {}, items.slice(0, shown));
  const unfold = () => {
    fill(list, items);
    more.remove();
    items[shown].querySelector("a, button")?.focus();
  };
  const more = button(labelOfAll, unfold, { className: "quiet" });
  return [list, more];
}

/** A link out to a publisher's site. Only web addresses are followed. */
export function outsideLink(url, text) {
  const isWeb = /^https?:\/\//i.test(url) && URL.canParse(url);
  return isWeb && element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, text);
}
