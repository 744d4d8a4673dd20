# The oldest browsers that the pages work in. What is allowed is only a nicety where it is missing.
plugins: [stylelint-browser-compat]
rules:
  plugin/browser-compat:
    - true
    - browserslist: [chrome 85, safari 15, ios_saf 15]
      allow:
        features: [selectors.focus-visible]
        flagged: false
        partialImplementation: true
        prefix: true
  # The plugin does not know these.
  unit-disallowed-list: [cqw, cqh, cqi, cqb, cqmin, cqmax]
