version: "2"

run:
  tests: true
  allow-parallel-runners: true

formatters:
  enable: [gofmt]

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocognit
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    gocognit:
      min-complexity: 30
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print.*|print|println)$
          msg: write to the writer that the command was given
        - pattern: ^os\.Exit$
          msg: only main exits
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports run one way: cmd -> githooks, notes -> gate -> worktree.
      rules:
        worktree:
          files: ["**/worktree/**", "!$test"]
          deny:
            - { pkg: wtguard/gate, desc: worktree is the bottom layer }
            - { pkg: wtguard/githooks, desc: worktree is the bottom layer }
            - { pkg: wtguard/notes, desc: worktree is the bottom layer }
            - { pkg: wtguard/cmd, desc: worktree is the bottom layer }
        gate:
          files: ["**/gate/**", "!$test"]
          deny:
            - { pkg: wtguard/githooks, desc: gate imports only worktree }
            - { pkg: wtguard/notes, desc: gate imports only worktree }
            - { pkg: wtguard/cmd, desc: gate imports only worktree }
            - { pkg: wtguard/worktree/state, desc: gate writes nothing }
        githooks:
          files: ["**/githooks/**", "!$test"]
          deny:
            - { pkg: wtguard/notes, desc: githooks and notes are siblings }
            - { pkg: wtguard/cmd, desc: only cmd imports cmd }
        notes:
          files: ["**/notes/**", "!$test"]
          deny:
            - { pkg: wtguard/githooks, desc: githooks and notes are siblings }
            - { pkg: wtguard/cmd, desc: only cmd imports cmd }
        adapters:
          files: ["!$test", "!**/cmd/internal/agent/all/*.go"]
          list-mode: lax
          allow: [wtguard/cmd/internal/agent/all, wtguard/cmd/internal/agent/hookfile, wtguard/cmd/internal/agent/jsonl]
          deny:
            - { pkg: wtguard/cmd/internal/agent/, desc: reach an agent through agent/all }
        go-git:
          files: ["!**/worktree/*.go"]
          deny:
            - { pkg: github.com/go-git, desc: go-git stays inside worktree }
        subprocesses:
          files:
            - "!$test"
            - "!**/fixtures/**"
            - "!**/worktree/git/*.go"
            - "!**/cmd/internal/term/*.go"
            - "!**/cmd/internal/setup/probe*.go"
          deny:
            - { pkg: os/exec, desc: run git through worktree/git }
        product:
          files: ["!$test", "!**/fixtures/**"]
          deny:
            - { pkg: wtguard/fixtures, desc: fixtures are for tests }
            - { pkg: github.com/tidwall/sjson, desc: edit JSON through agent/hookfile }
            - { pkg: net/http, desc: wtguard makes no network call }
            - { pkg: os/user, desc: it links cgo and slows every hook }
            - { pkg: github.com/go-git/go-git/v5$, desc: the root package slows every hook }
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: (^|/)main(_test)?\.go$
        linters: [forbidigo]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
