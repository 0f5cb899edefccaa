// A form that analyses a pasted article, and adds it to the graph if the user wants.

import { visit } from "./address.js";
import { post } from "./api.js";
import { drawArticle } from "./article.js";
import { toast } from "./dialogs.js";
import { element, field, fill } from "./dom.js";
import { t } from "./language.js";
import { errorText } from "./messages.js";

/** What was typed stays while the user looks at other views. */
let draft = {};

export async function pasteView() {
  const input = (name, properties) =>
    element("input", { name, value: draft[name] ?? "", autocomplete: "off", ...properties });
  const [problem, preview] = [element("p.problem", { role: "alert" }), element("div")];
  const form = element(
    "form.paste",
    { onsubmit, oninput: () => (draft = Object.fromEntries(new FormData(form))) },
    field(t("Headline"), input("title", { lang: "zh" })),
    field(
      t("Text"),
      element("textarea", { name: "text", value: draft.text ?? "", required: true, rows: 9, lang: "zh" }),
    ),
    element(
      "div.fields",
      {},
      field(t("When it was published"), input("published", { placeholder: "2024-03-05 08:30" })),
      field(t("Publisher"), input("publisher", { lang: "zh" })),
    ),
    element("p.meta", {}, t("Without a publication date, words such as “yesterday” stay undated.")),
    problem,
    element(
      "div.actions",
      {},
      element("button", { value: "analyze" }, t("Analyse without storing")),
      element("button.primary", { value: "ingest" }, t("Add to the graph")),
    ),
  );

  async function onsubmit(event) {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    problem.textContent = "";
    const article = Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));
    await (event.submitter.value === "ingest" ? store(article) : analyse(article)).catch(
      (error) => (problem.textContent = errorText(error)),
    );
    form.ariaBusy = null;
  }

  async function analyse(article) {
    const drawn = drawArticle(await post("analyze", article), {
      heading: "h2",
      onPick: (mark) => drawn.select(mark, true),
    });
    fill(preview, drawn.content);
    drawn.content.focus();
  }

  async function store(article) {
    const {
      items: [receipt],
      unchanged,
    } = await post("ingest", article);
    if (receipt.error) throw Object.assign(new Error(receipt.error), { status: 400 });
    draft = {};
    toast(unchanged ? t("The graph already holds this article.") : t("The article was added."));
    visit({ article: receipt.id });
  }

  const content = element(
    "div.narrow",
    {},
    element("div.heading", {}, element("h1", {}, t("Paste an article"))),
    form,
    preview,
  );
  return { title: t("Paste an article"), content };
}
