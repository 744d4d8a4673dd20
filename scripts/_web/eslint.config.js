// Holds the scripts to the oldest browsers that the pages work in. Biome does all else.

import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

export default [
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2021"],
  {
    languageOptions: { ecmaVersion: 2021 },
    // The plugins cannot tell what a method is called on.
    rules: {
      "no-restricted-properties": [
        "error",
        ...["replaceChildren", "showModal", "requestSubmit"].map((property) => ({ property })),
      ],
    },
    settings: {
      browsers: ["chrome 85", "safari 15", "ios_saf 15"],
      // They are looked for before they are used.
      polyfills: ["navigator.wakeLock", "navigator.userActivation", "navigator.vibrate"],
      "es-x": { aggressive: true },
    },
  },
];
