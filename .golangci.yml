version: "2"
linters:
  enable:
    - errorlint
    - misspell
    - revive
    - unconvert
  settings:
    errcheck:
      exclude-functions:
        - github.com/pjrtgo/pjrtgo/client.CloseAll # like Close, which the preset below excuses
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
