// The script shows times by the reader's clock, so a search's days go by that clock too.
import { one } from "./dom.js";

/**
 * Returns true if that changes the search.
 * @param {URLSearchParams | FormData} fields
 */
function addOffsets(fields) {
  let isChanged = false;
  for (const [name, time] of Object.entries({ from: "00:00", to: "23:59" })) {
    const offset = -new Date(`${fields.get(name)}T${time}`).getTimezoneOffset();
    if (Number.isNaN(offset) || offset === Number(fields.get(`${name}_offset`))) continue;
    fields.set(`${name}_offset`, `${offset}`);
    isChanged = true;
  }
  return isChanged;
}

one("#search")?.addEventListener("formdata", ({ formData }) => addOffsets(formData));
const query = new URLSearchParams(location.search);
if (addOffsets(query)) location.replace(`?${query}`);
