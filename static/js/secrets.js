// A button that copies each code that is shown once, and the field of a generated password.
import { all, make, words } from "./dom.js";

for (const secret of all(".secret")) {
  const copier = make("button", { type: "button", ariaLive: "polite" });
  copier.textContent = words.copy;
  copier.onblur = () => (copier.textContent = words.copy);
  copier.onclick = async () => {
    copier.focus();
    try {
      await navigator.clipboard.writeText(secret.textContent);
      copier.textContent = words.copied;
    } catch {
      // The browser refused, or the site is on plain HTTP.
      getSelection()?.selectAllChildren(secret);
      copier.textContent = words.copyByHand;
    }
  };
  secret.after(copier);
}

// What someone types replaces a generated password, whose dots would hide the mix.
for (const field of /** @type {HTMLInputElement[]} */ (all("[type=password][value]"))) {
  field.onfocus = field.onclick = () => field.value === field.defaultValue && field.select();
}
