package instructions_test

import (
	"slices"
	"testing"

	"wtguard/cmd/internal/instructions"
	"wtguard/gate"
	"wtguard/notes/rule"
)

func run(command string) gate.Example    { return gate.Example{Command: command} }
func write(path string) gate.Example     { return gate.Example{Path: path} }
func add(path, line string) gate.Example { return gate.Example{Path: path, Added: line} }
func message(text string) gate.Example   { return gate.Example{Message: text} }

// after is a command, or without one the end of a turn, after a change and some commands.
func after(command, changed string, ran ...string) gate.Example {
	return gate.Example{Command: command, Changed: []string{changed}, Ran: ran}
}

func checked(source, markdown string) []instructions.Rule {
	return slices.DeleteFunc(instructions.Parse(source, []byte(markdown)), func(r instructions.Rule) bool { return !r.HasCheck() })
}

func hit(rules []instructions.Rule, e gate.Example) bool {
	return slices.ContainsFunc(rules, func(r instructions.Rule) bool { return r.Check.Hits(e) })
}

func describe(rules []instructions.Rule) (lines []string) {
	for _, r := range rules {
		lines = append(lines, rule.FormatCheck(r.Check)...)
	}
	return lines
}

type wordings struct {
	deny, pass gate.Example
	texts      []string
}

func (w wordings) test(t *testing.T, asks bool) {
	t.Helper()
	for _, text := range w.texts {
		if rules := checked("CLAUDE.md", text); !hit(rules, w.deny) || hit(rules, w.pass) || rules[0].Asks != asks {
			t.Errorf("%q gives %q, which should hit %s and not %s, with asking %v", text, describe(rules), rule.FormatExample(w.deny), rule.FormatExample(w.pass), asks)
		}
	}
}

const commit, push, pr = "git commit -m x", "git push", "gh pr create"

func TestRequiredSteps(t *testing.T) {
	for _, w := range []wordings{
		{after(commit, "a.go"), after(commit, "a.go", "make check"), []string{
			"Run `make check` before committing.", "Always run make check before each commit", "Before you commit, run `make check`.",
			"`make check` must pass before every commit.", "Never commit without running `make check` first.",
			"Make sure `make check` passes before committing any changes.", "- **Before commit**: `make check`",
			"## Pre-commit checklist\n- [ ] `make check` passes", "Prior to committing, you MUST run:\n```sh\n$ make check\n```",
			"```\nmake build # compile\nmake check # run before every commit\n```", "```\nmake dev\n\n# Before committing\nmake check\n```",
			"Every commit must pass `make check`.", "Commit only when `make check` passes.", "Only commit after `make check` succeeds.",
			"Do not commit until `make check` is green.", "Run `make check` and fix any errors before committing.",
			"| Command | Use |\n|-|-|\n| `make check` | Run before committing |", "Run `make check` before `git commit`.",
			"Run `make check` (lint and tests) before committing or pushing.", "Run `make check`, then commit.",
			"Run the checks before committing: `make check`", "## Before committing\n### 1. Checks\n```\nmake check\n```",
			"Run `make check` before committing; the pre-commit hook does not.", "Use `make check` to verify your changes before committing.",
			"- `make check` - lint and test (required before commit)", "Run `make check` before committing to avoid CI failures.",
			"After making changes, run `make check` before committing.", "Run `make check` after every change and before every commit.",
			"## Workflow\n1. Make your changes\n2. Run `make check`\n3. Commit with a clear message",
			"**Before committing.** Run `make check`.", "Run `make check` before committing (CI will fail otherwise).",
			"Run `make check` before you stage and commit your work.", "## Required checks before commit\n\nAll of these must pass:\n\n```\nmake check\n```",
			"## Quality gates\n- `make check`", "```\nmake check\n```\nRun these before each commit.", "`make check` runs every linter. Run it before committing.",
			"Before committing, run (or the build will break):\n```\nCI=1 \\\n  make check\n```", "Run `make check` before committing; if it fails, only mend your part.",
			"Follow this workflow:\n1. Edit\n2. Verify:\n   ```\n   make check\n   ```\n3. **Save**: `git commit -s`", "## Workflow\n```\nmake check\ngit commit\n```",
			"Run `make check` before committing unless I say otherwise.", "Run `make check` before starting and before committing.", "- Pre-commit: `make check` must pass",
			"コミットする前に必ず `make check` を実行してください。", "## コミット前のチェック\n- `make check`", "Vor jedem Commit `make check` ausführen.",
		}},
		{after(commit, "web/a.ts"), after(commit, "api/a.ts"), []string{"Run `cd web && npm test` before committing."}},
		{after(commit, "a.go", "go vet"), after(commit, "a.go", "gofmt -w ."), []string{"Run `go fmt ./...` before committing.", "Format the code before committing."}},
		{after(commit, "a.ts", "npm i vitest"), after(commit, "a.ts", "npx vitest run"), []string{"Run `npm run test:run` before committing."}},
		{after(commit, "a.py", "python -m pip install pytest"), after(commit, "a.py", "docker compose exec api pytest -q"), []string{
			"Run `pytest` before committing.", "Run `docker compose run --rm api pytest` before committing.", "Run `.venv/bin/pytest` before committing.",
		}},
		{after(push, "a.go"), after(push, "a.go", "make lint"), []string{
			"**Mandatory workflow:**\n1. Run quality gates (if code changed)\n2. Close the issue\n3. Push to the remote",
		}},
		{after(commit, "a.go"), after(commit, "README.md"), []string{"Run `make check` before committing."}},
		{after(commit, "a.go"), after(commit, "a.py"), []string{"Run `make lint` before committing Go changes.", "Run `go vet ./...` before committing."}},
		{after(commit, "a.ts", "npm run lint"), after(commit, "a.ts", "npm run lint", "npm run test -- -u"), []string{
			"Run `npm run lint` and `npm test` before committing.", "Run `npm run lint && npm test` before committing.",
			"Run lint and tests before committing.", "All tests must pass before committing.", "Never commit with failing tests.",
			"Before committing:\n1. Lint: `npm run lint`\n2. Run the tests (`npm test`)", "Don't commit code that fails the tests.",
			"Always run the full test suite before committing.", "Code must pass linting and tests before you commit.", "Run the tests before committing; never skip one.",
		}},
		{after(commit, "a.ts"), after(commit, "a.ts", "pnpm verify"), []string{
			"Run `pnpm test` or `pnpm verify` before committing.",
			"Before committing:\n```\npnpm lint\npnpm test\n```\nOr all at once: `pnpm verify`",
			"- `pnpm verify` - lint and test\n\nRun `pnpm test` before committing.",
		}},
		{after(commit, "a.py", "uv run ruff format"), after(commit, "a.py", "ruff check --fix src"), []string{"Run `uv run ruff check .` before committing."}},
		{after(commit, "a.py", "cat scripts/check.py"), after(commit, "a.py", "python3 ./scripts/check.py"), []string{"Run `python scripts/check.py` before committing."}},
		{after(commit, "a.ts", "npm run lint"), after(commit, "a.ts", "npm run typecheck"), []string{"Run `npx tsc --noEmit` before committing."}},
		{after(push, "a.rs"), after(push, "a.rs", "cargo +nightly clippy"), []string{
			"Run `cargo clippy -- -D warnings` before pushing.", "## Before you push\n- `cargo clippy`", "Always run `cargo clippy` locally before pushing to GitHub.",
			"Never push without running `cargo clippy`.", "Before pushing any code to the remote, run `cargo clippy`.",
		}},
		{after(pr, "a.ts"), after(pr, "a.ts", "yarn run test:unit"), []string{
			"Run `yarn test:unit` before opening a pull request.", "Ensure `yarn test:unit` passes before suggesting a PR.",
			"## PR checklist\n- `yarn test:unit`", "PRs must pass `yarn test:unit`.", "Before submitting changes:\n- Run `yarn test:unit`",
			"Confirm the checks (`yarn test:unit`) before opening a PR.",
		}},
		{after("", "a.go"), after("", "a.go", "mise check"), []string{
			"After making changes, run `mise run check`.", "Run `mise run check` when you're done.", "Run `mise run check` before finishing a task.",
			"## Definition of done\n- `mise run check` passes", "Always run `mise run check` after modifying code to make sure it still works.",
			"At the end of any task, also run the checks and fix issues:\n```\nmise run check\n```", "A task is not complete until `mise run check` passes.",
			"Before considering any work complete, run `mise run check`.", "After any changes, run `mise run check` and fix errors if any.",
			"Whenever you change code, run `mise run check`.", "Always verify your changes with `mise run check`.",
			"Be sure to run `mise run check` when you're done making a series of code changes.", "Before and after code changes, run `mise run check`.",
			"After completing a feature or bug fix, run `mise run check`.", "Run `mise run check` after each edit to catch errors early.",
			"Before telling the user that you are done, run `mise run check`.", "Always run `mise run check` to verify changes.",
			"## After editing code\n\nFormat, then check:\n\n```\nmise run check\n```", "Do not mark a task as done until `mise run check` passes.",
			"You are not done until `mise run check` passes.", "Each time you change the code, run `mise run check`.", "変更後は `mise run check` を実行すること",
			"## Workflow\n1. Run `mise run check`\n2. Mark the task as done", "Nach jeder Änderung `mise run check` ausführen.",
		}},
		{after("", "a.go"), after("", "a.go", "make lint"), []string{
			"Before presenting changes or opening a PR, run the following commands. Say what they print:\n```\nmake lint\n```",
			"When writing code, Claude must not finish until all of these succeed:\n1. `make lint`",
			"After writing code, run these commands. If one fails, mend it.\n\n1. `make lint`",
			"## Checks\nBefore you finish, run the following:\n### Style (required)\n```\nmake lint\n```\n- If it fails, run `make fix`",
		}},
		{after("", "api/a.proto"), after("", "a.go"), []string{
			"After editing `.proto` files, run `make gen`.", "If you change anything in `api/`, run `make gen`.", "Run `make gen` after changes to `api/*.proto`.",
			"Run `make gen` after changes to `idl/`, `api/`, or `rpc/`.", "- After editing `api/`, run:\n\n```\nnix develop -c make gen\n```",
		}},
		{after(pr, "a.go"), gate.Example{Command: pr, Changed: []string{"a.go", "CHANGELOG.md"}}, []string{
			"Update `CHANGELOG.md` before opening a PR.", "Every PR must update CHANGELOG.md.", "Add a changelog entry for every PR.",
		}},
		{after("", "db/schema.sql"), gate.Example{Changed: []string{"db/schema.sql", "docs/db.md"}}, []string{"When you change `db/schema.sql`, also update `docs/db.md`."}},
	} {
		w.test(t, false)
	}
}

func TestForbiddenThings(t *testing.T) {
	onMain, onBranch := gate.Example{Command: commit, Branch: "main"}, gate.Example{Command: commit, Branch: "cart"}
	for _, w := range []wordings{
		{run("npm install zod"), run("pnpm add zod"), []string{
			"Always use `pnpm`.", "Use pnpm for all package management.", "Package manager: pnpm (not npm or yarn)", "For JS packages, use pnpm, not npm",
			"This project uses **pnpm**, never npm.", "Use `pnpm` exclusively; do not use `npm` or `yarn`.", "## Don't\n- Use npm", "### Never use npm",
			"- Use `pnpm install` instead of `npm install`", "pnpm only, no npm", "Do not use npm or yarn to install dependencies.",
			"- **Package manager**: pnpm", "This project uses pnpm for package management.", "npmではなくpnpmを使うこと", "`npm` は使用禁止",
		}},
		{run("pip install httpx"), run("uv pip install httpx"), []string{
			"Always use UV instead of pip for all Python package operations", "Use `uv` for managing project dependencies and virtual environments", "NEVER use global pip install",
		}},
		{run("pytest -q"), run("uv run pytest -q"), []string{
			"Always use `uv run` for Python commands.", "Never run `pytest` directly.", "Use `uv run pytest`, not `pytest`.", "Prefix all Python commands with `uv run`.",
			"Always run the tests with `uv run pytest`.", "Always use `uv` to run Python scripts and tests.",
		}},
		{run("python3 a.py"), run(".venv/bin/python a.py"), []string{"Never call `python` directly.", "Do not use the system python or pip."}},
		{run("cd web && git status"), run("git commit -m 'cd web && x'"), []string{
			"Never use `cd` in shell commands.", "Use `git -C <dir>` instead of `cd <dir> && git`.", "Don't chain `cd` with other commands.", "Never chain commands with `&&` or `;`.",
		}},
		{run("git checkout -b cart"), run("git checkout -b chore/cart && git switch -c \"$NAME\""), []string{
			"Branch names: `feat/<topic>`, `fix/<topic>`", "## Branch naming\n- `feat/` for features\n- `fix/` for bugs", "Name branches like `feature/add-cart`.",
		}},
		{run("git switch -c fix/cart"), run("git switch -c bot/cart"), []string{"Branches must be prefixed with `bot/`."}},
		{run("bazel build //a"), run("bzl build //a"), []string{"Always use `bzl` instead of `bazel`."}},
		{run("git status"), run("rtk git status"), []string{"Always prefix commands with `rtk`."}},
		{run("git reset --hard"), run("git reset"), []string{
			"## Forbidden commands\nThese destroy work:\n- `git reset --hard` - loses edits", "Never run destructive git commands (`git reset --hard`, `git clean -fd`).",
			"- ❌ `git reset --hard`", "NEVER run: `git clean`, `git reset --hard`", "Avoid destructive commands like `git reset --hard` or `rm -rf`.",
			"Never run these:\n```\ngit reset --hard\n```",
		}},
		{run("git commit --no-verify -m x"), run(commit), []string{
			"Never use `--no-verify`.", "Do not bypass pre-commit hooks.", "Never commit with `--no-verify`", "Don't use --no-verify when committing.",
			"Never use `--no-verify` to skip hooks.",
		}},
		{run("yarn dev"), run("yarn build"), []string{"Never start or run `yarn dev`; the maintainer does.", "Do not start the dev server (`yarn dev`).", "Don't run the dev server."}},
		{run("bun run build:binaries"), run("bun run build"), []string{"Never use `build:binaries` directly."}},
		{run("git push origin HEAD:main"), run("git push origin main-fix"), []string{
			"Don't push directly to `main`", "Never commit or push to main/master.", "No direct pushes to the main branch.", "Never push to `main` directly; open a PR.",
			"All changes must go through a pull request.", "mainへの直接プッシュは禁止", "Niemals direkt auf `main` pushen.",
		}},
		{onMain, onBranch, []string{"Never commit directly to main.", "Never commit to the default branch.", "Never work directly on `main`.", "Always work on a feature branch."}},
		{gate.Example{Command: "pnpm build"}, gate.Example{Command: "pnpm build", Dir: "web"}, []string{"Never run `pnpm build` from the repository root."}},
		{write("src/gen/a.ts"), write("src/a.ts"), []string{
			"- `src/gen/` - generated client, do not edit", "Files in `src/gen/` are generated and must not be edited by hand.", "`src/gen/` is generated. Never edit it.",
			"Never edit these files:\n- `src/gen/**`", "Do NOT manually edit generated files (`src/gen/*.ts`).", "Don't edit anything in the `src/gen` directory.",
			"- Generated code lives in `src/gen/` (DO NOT EDIT)", "Never edit `src/gen/` by hand, run `make gen` instead.",
			"Do not hand-edit generated output such as `src/gen/` or `dist/`.", "Do not create or modify files under `src/gen/`.",
			"Treat `src/gen/` as read-only.", "Do not make changes to `src/gen/`.", "`src/gen/` は編集しないこと",
		}},
		{gate.Example{Path: "db/migrations/1.sql", Op: gate.OpModify}, gate.Example{Path: "db/migrations/2.sql", Op: gate.OpCreate}, []string{
			"Never modify existing migrations.", "Never edit an applied migration.", "Do not edit existing migration files in `db/migrations/`.",
			"Never edit migrations that have already been applied.",
		}},
		{gate.Example{Path: ".env", Op: gate.OpCommit}, write(".env"), []string{"Never commit `.env` files.", "Do not commit secrets or .env files", "- `.env`: secrets\n  - NEVER commit this file"}},
		{add("a.ts", `import x from "@shop/db/cart"`), add("a.ts", `import x from "@shop/ui"`), []string{"Never import `@shop/db/*`", "Do not import from `@shop/db`."}},
		{add("a.ts", `import moment from "moment"`), add("a.ts", "wait a moment"), []string{"Use `date-fns` instead of `moment`.", "## Anti-patterns\n- `moment` → use `date-fns`"}},
		{add("a.ts", "let a: any"), add("a.ts", "// any of them"), []string{
			"No `any`.", "Avoid the `any` type; prefer `unknown`.", "TypeScript strict mode, no `any` types", "Never use `any` or `@ts-ignore`.", "Prefer `unknown` over `any`.",
			"Strict TypeScript with no `any`.",
		}},
		{add("src/a.rs", "x.unwrap()"), add("tests/a.rs", "x.unwrap()"), []string{
			"No `unwrap()` in production code.", "Never use `.unwrap()` or `.expect()` outside of tests.", "Avoid `unwrap()`, except in tests.",
		}},
		{add("a.py", "x: Any"), add("a.ts", "x: any"), []string{"Never use `Any`."}},
		{add("a.py", "x: Optional[int]"), add("a.py", "x: int | None"), []string{"Use `X | None` instead of `Optional[X]`."}},
		{add("a.py", "datetime.utcnow()"), add("a.py", "datetime.now(UTC)"), []string{"Use `datetime.now(UTC)`, not `datetime.utcnow()`."}},
		{add("a.go", "// done 🚀"), add("a.go", "// done"), []string{"Do not use emojis.", "No emojis in code, comments, or documentation."}},
		{message("Add the cart"), message("Merge branch 'cart'"), []string{
			"Use Conventional Commits.", "Commit messages follow the Conventional Commits spec.", "## Commits\n- Format: `type(scope): subject`",
			"- Commits: conventional (`feat:`, `fix:`)", "We use [Conventional Commits](https://example.com).", "Prefix commit messages with `feat:`, `fix:` or `chore:`.",
			"## Commit message format\n```\n<type>(<scope>): <subject>\n```", "Commit format: `feat: add the cart`", "We do semantic releases - commits must follow Conventional Commits.",
		}},
		{message("Add the cart, with a total that counts each of its items"), message("Add the cart\n\nWith a total that counts each and every one of its items"), []string{
			"Keep the commit subject under 50 characters.", "## Commit messages\n- First line: max 50 chars",
		}},
		{message("x\n\nCo-Authored-By: Claude <a@b>"), message("Explain CLAUDE.md"), []string{
			`Do NOT include "Co-Authored-By: Claude" in commit messages`, "No AI attribution in commits.", "Never add yourself as a co-author.", "Never mention Claude in commit messages.",
			"## Commits\nDo not include:\n- Co-Authored-By trailers", "Commit messages must not contain AI attribution.",
		}},
	} {
		w.test(t, false)
	}
}

func TestAskingFirst(t *testing.T) {
	for _, w := range []wordings{
		{run(commit), run("git status"), []string{
			"Never commit unless explicitly asked.", "Only commit when the user asks.", "Ask for approval before running `git commit`", "Do not ever create git commits.",
			"Never `git commit` unless I tell you to do it", "Always double-check with the user before committing changes to git.", "NEVER commit anything to git unless asked to do so.",
			"Do not stage, commit, or push without permission.", "Do not automatically commit; wait for review.", "Commit only if requested.",
		}},
		{run("pnpm add zod"), run("pnpm install"), []string{"No new dependencies unless you ask first.", "## Ask first\n- Installing packages", "Do not add new dependencies without discussion."}},
		{add("a.ts", "let a: any"), add("a.ts", "let a"), []string{"Avoid using `any` where possible.", "No `any` unless absolutely necessary."}},
		{write("infra/a.tf"), write("a.go"), []string{"Ask before editing `infra/`.", "Changes to `infra/` require approval."}},
	} {
		w.test(t, true)
	}
}

func TestWordingThatAllowsNoCheck(t *testing.T) {
	for _, text := range []string{
		"Use `git rm` instead of `rm` for tracked files", "Use `git rm` for tracked files, never `rm`", "Use `git mv`, never `mv` + `git add`.",
		"Never run `make test` in parallel.", "If the flag is off, never force-push.", "Never edit `a.yml` while the server runs.", "Do not change the port in `a.yml`.",
		"Never use `sleep()`. Exception: retry loops.", "Use `ID` not `Id`, `API` not `Api`.", "The binary is `shop`, not `shop-cli`.", "Prefer `interface` over `type`.",
		"Never remove content from `a.tsx`.", "Never log secrets or `tokens`.", "Don't guess, just check the logs.", "On every PR, `fuzz.yml` also fuzzes the parser (`make fuzz`).",
		"Strategy: unchanged (no commits)", "## Do's and don'ts\n- Use `pnpm`", "## When releasing\n- Never run `make clean`",
		"The pre-commit hook runs `make lint` before every commit.", "CI runs `make test` on every push.", "## Commands\n- `make test` - run the tests",
		"Before committing, consider running `make bench`.", "Run `make bench` before committing if you changed the parser.", "Run `make test` before making changes.",
		"Run `make deploy` after pushing.", "Run `npm install` before committing.", "Run the relevant tests before committing.",
		"## Releasing\nRun `make dist` before pushing.", "## Before committing\nIf lint fails, try:\n```\nmake fix\n```",
		"## Before committing\n- Lint errors → run `make fix`", "Before committing:\n```\nmake e2e # optional\n```", "After major changes, run `make e2e`.",
		"Run `make gen` after schema changes.", "## When making changes\n- `make seed` - fill the database", "## Quality gates\nCI enforces:\n- `make test`",
		"## Workflow\n1. Run `make test` for a baseline\n2. Make your changes\n3. Commit", "## Workflow\n1. Run `tracker next`\n2. Commit",
		"## Migration workflow\n1. Run `make test`\n2. Commit", "```\nnpm run dev\nnpm run build\n```\nAll checks must pass before committing.",
		"Package manager: npm or pnpm", "Use `uv` to build the docs.", "Always rebase feature branches on main.", "Use a feature branch for large changes.", "Keep branch names short, without a `bot/` prefix.",
		"Never use heredocs or `printf` for commit messages.", "`npm test` はまだ動かない", "直接コミット禁止",
		"Don't run `make seed` or `make reset` casually.", "`make gen` を実行しないとエラーになる", "UIを変更した場合はコミット前に `make e2e` を実行",
		"PR titles follow Conventional Commits.", "Name branches following Conventional Commits.", "We do not use Conventional Commits.", "Wrap the commit body at 72 characters.", "Keep lines under 100 characters.",
		"```go\n// Never use `panic()`\n```", "<!-- Never use npm -->",
	} {
		if rules := checked("CLAUDE.md", text); len(rules) > 0 {
			t.Errorf("%q gives %q", text, describe(rules))
		}
	}
}
