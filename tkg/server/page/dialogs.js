// Modal forms, and the message at the foot of the page.

import { button, byId, element, fill } from "./dom.js";
import { t } from "./language.js";
import { errorText } from "./messages.js";

/**
 * Shows a form, and resolves to whether it was submitted. `act` gets the form's values; while it runs the form takes
 * no more input, and if it throws or gives false the form stays open.
 */
export function dialog({ title, body, submit, danger = false, act = () => true }) {
  const problem = element("p.problem", { role: "alert" });
  const close = () => node.close();
  const form = element(
    "form",
    { onsubmit },
    element("h2", {}, title),
    body,
    problem,
    element(
      "div.actions.end",
      {},
      button(submit ? t("Cancel") : t("Close"), close),
      submit && element(danger ? "button.danger" : "button.primary", {}, submit),
    ),
  );
  const node = element("dialog", { "aria-label": title }, form);

  async function onsubmit(event) {
    event.preventDefault();
    if (!submit || form.ariaBusy) return;
    form.ariaBusy = "true";
    problem.textContent = "";
    try {
      if ((await act(Object.fromEntries(new FormData(form)))) !== false) node.close("submitted");
    } catch (error) {
      problem.textContent = errorText(error);
    } finally {
      form.ariaBusy = null;
    }
  }

  document.body.append(node);
  node.showModal();
  return new Promise((resolve) => {
    node.onclose = () => {
      node.remove();
      resolve(node.returnValue === "submitted");
    };
  });
}

/** The message stays until the next one, so that there is time to use its `action`. */
export function toast(message, action) {
  const dismiss = button("×", () => fill(byId("toast")), { "aria-label": t("Close") });
  fill(byId("toast"), element("div", {}, element("span", {}, message), action, dismiss));
}
