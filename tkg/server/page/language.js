// The page's language. Texts are written in English, and a catalogue in locales/ translates them.

export const LANGUAGES = [
  ["zh-Hans", "简体"],
  ["zh-Hant", "繁體"],
  ["en", "English"],
];

function preferred() {
  for (const tag of [localStorage.getItem("language"), ...navigator.languages]) {
    if (/^zh\b/i.test(tag)) return `zh-${new Intl.Locale(tag).maximize().script === "Hant" ? "Hant" : "Hans"}`;
    if (/^en\b/i.test(tag)) return "en";
  }
  return "en";
}

export const language = preferred();

/** Its tables are `page` for the page's own texts, and `server`, `earlier` and `later` for messages.js. */
export const catalogue = await (await fetch(`page/locales/${language}.json`)).json();

export function switchLanguage(tag) {
  localStorage.setItem("language", tag);
  location.reload();
}

const numbers = new Intl.NumberFormat(language);

/** A text in the page's language, with its {fields} filled. English gives the forms for one and many as "a|b". */
export function t(text, fields = {}) {
  const template = catalogue.page[text] ?? text.split("|").at(fields.n === 1 ? 0 : -1);
  return template.replace(/\{(\w+)\}/g, (_, name) =>
    typeof fields[name] === "number" ? numbers.format(fields[name]) : fields[name],
  );
}

export const listOf = (names) => names.join(language === "en" ? ", " : "、");

export const percent = (share) => `${Math.round(share * 100)}%`;
