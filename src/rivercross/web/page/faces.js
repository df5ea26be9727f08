import { html } from "./dom.js";
import { countIn } from "./rules.js";

/** A company in small: emoji, with tags and counts. @param {import("./rules.js").Tables} tables @param {number} company */
export function faces({ cast }, company) {
  return cast.flatMap((who) => {
    const count = countIn(who, company);
    const note = `${who.tag ?? ""}${count > 1 ? `×${count}` : ""}`;
    return count ? html("span", { class: "face" }, html("span", { class: "emoji" }, who.emoji), note) : [];
  });
}
