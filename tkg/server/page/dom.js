// Everything is built from nodes and never parsed from strings, so news text cannot become markup.

export const byId = (id) => document.getElementById(id);

/** `element("button.quiet", {onclick}, "Undo")`. Children may be lists; empty ones are left out. */
export function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child) node.append(child);
  }
  return node;
}

/** Words from the news. The language picks the Chinese forms of the characters. */
export const chinese = (selector, ...children) => element(selector, { lang: "zh" }, children);

export const badge = (text, kind = "plain") => element(`span.badge.${kind}`, {}, text);

export const link = (onclick, ...children) => element("button.link", { type: "button", onclick }, children);

export const confidence = (value) =>
  element("span.confidence", { title: "Confidence" }, `${Math.round(value * 100)}%`);

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function say(status, message = "", kind = "") {
  status.textContent = message;
  status.className = `status ${kind}`;
}

/** Runs requests for one part of the page, shows how they go, and drops a result that a later request has overtaken. */
export function loader(status) {
  let latest = 0;
  return async (request, show) => {
    const mine = ++latest;
    say(status, "Working…", "busy");
    try {
      const result = await request();
      if (mine !== latest) return;
      say(status);
      await show(result);
    } catch (error) {
      if (mine === latest) say(status, error.message, "error");
    }
  };
}
