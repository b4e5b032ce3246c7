// The random value by which the server knows a retry from a new send.
import { one } from "./dom.js";

// Only HTTPS has randomUUID.
export const randomId = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

/**
 * A cached page has no such field.
 * @param {HTMLFormElement} form
 */
export function onceOf(form) {
  if (!one("[name=once]", form))
    form.insertAdjacentHTML("beforeend", `<input type="hidden" name="once" value="${randomId()}">`);
  return /** @type {HTMLInputElement} */ (one("[name=once]", form));
}
