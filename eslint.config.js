import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/third_party/", ".cache/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-len": ["error", 120],
      // Players' names reach every page, and must stay text.
      "no-restricted-syntax": [
        "error",
        {
          selector: "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/]",
          message: "Build elements; never parse HTML.",
        },
      ],
    },
  },
];
