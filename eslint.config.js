import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "site/", "debian/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["static/**", "tests/browser/**", "tests/support/{browser,engines,layout}.js"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["tests/**", "bench/**"], languageOptions: { globals: globals.node } },
];
