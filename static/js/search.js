// The script shows times in the reader's zone, so the days of a search are that zone's too.
import { one } from "./dom.js";

const form = /** @type {HTMLFormElement} */ (one("#search"));
const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();

/** @param {URLSearchParams | FormData} fields */
const hasDays = (fields) => fields.get("from") || fields.get("to");

form.addEventListener("formdata", ({ formData }) => {
  if (hasDays(formData)) formData.set("zone", timeZone);
});
const query = new URLSearchParams(location.search);
if (!query.has("zone")) {
  one("#zone")?.replaceChildren(timeZone);
  query.set("zone", timeZone);
  if (hasDays(query) && timeZone !== "UTC") location.replace(`?${query}`);
}
