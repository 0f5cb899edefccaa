// What the page calls the values of the API's enumerations.

import { t } from "./language.js";

export const STATES = { ongoing: t("ongoing"), planned: t("planned"), cancelled: t("cancelled"), denied: t("denied") };

export const STATUSES = { past: t("happened"), ongoing: t("ongoing"), future: t("planned"), unreal: t("hypothetical") };

export const RELATIONS = {
  BEFORE: t("before"),
  OVERLAP: t("at the same time as"),
  AFTER: t("after"),
  UNKNOWN: t("not known"),
};

export const MIRROR = { BEFORE: "AFTER", AFTER: "BEFORE", OVERLAP: "OVERLAP", UNKNOWN: "UNKNOWN" };

export const TYPES = {
  disaster: t("disaster"),
  accident: t("accident"),
  attack: t("attack"),
  die: t("death"),
  injure: t("injury"),
  damage: t("damage"),
  rescue: t("rescue"),
  move: t("movement"),
  meet: t("meeting"),
  say: t("statement"),
  perceive: t("discovery"),
  justice: t("justice"),
  personnel: t("appointment"),
  policy: t("policy"),
  business: t("business"),
  build: t("construction"),
  change: t("change"),
  hold: t("public event"),
  other: t("other"),
};
