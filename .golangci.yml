version: "2"

run:
  tests: true
  timeout: 20m
  allow-parallel-runners: true

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - nolintlint
    - rowserrcheck
    - unconvert
    - usestdlibvars
  settings:
    staticcheck:
      # Many errors are whole sentences, shown to players as they are (ST1005).
      checks: [all, -ST1005]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # Close, Flush, Remove and printing

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
