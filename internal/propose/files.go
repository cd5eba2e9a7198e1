package propose

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"wtguard/gate"
)

// language is a kind of source file, with the programs that work on it. The first
// extension serves for examples.
type language struct{ words, name, extensions, programs string }

var languages = []language{
	{"python py", "Python", "py", "uv poetry pdm hatch pipenv pytest tox nox ruff black isort flake8 mypy pyright pylint"},
	{"typescript ts tsx", "TypeScript", "ts,tsx", "tsc"},
	{"javascript js jsx", "JavaScript", "js,jsx,ts,tsx,mjs,cjs,vue,svelte", "npm pnpm yarn bun npx bunx deno eslint biome prettier jest vitest turbo"},
	{"golang", "Go", "go", "go gofmt gofumpt goimports golangci-lint"},
	{"rust", "Rust", "rs", "cargo rustfmt"},
	{"ruby", "Ruby", "rb", "bundle rake rails rspec rubocop standardrb"},
	{"java kotlin", "Java", "java,kt", "mvn mvnw gradle gradlew"},
	{"php", "PHP", "php", "composer phpunit phpstan pint"},
	{"swift", "Swift", "swift", "swift swiftlint swiftformat xcodebuild"},
	{"elixir", "Elixir", "ex,exs", "mix"},
	{"dart flutter", "Dart", "dart", "dart flutter"},
	{"csharp", "C#", "cs", "dotnet"},
	{"hcl", "Terraform", "tf", "terraform tofu"},
	{"nix", "Nix", "nix", "nix"},
	{"css scss", "CSS", "css,scss", "stylelint"},
	{"markdown", "Markdown", "md", "markdownlint"},
}

func findLanguage(fits func(language) bool) language {
	if i := slices.IndexFunc(languages, fits); i >= 0 {
		return languages[i]
	}
	return language{}
}

const (
	sourceExtensions = "go,rs,py,rb,js,jsx,ts,tsx,vue,svelte,java,kt,scala,swift,c,cc,cpp,h,cs,php,ex,dart,zig,lua,tf,nix,proto"
	proseGlob        = "**/*.{md,mdc,mdx,rst,txt}"
	testGlobs        = "**/{test,tests,spec,__tests__}/** **/*[._]{test,spec}.* **/test_*"
)

// fileKinds are files that people name by what they are.
var fileKinds = []struct{ pattern, name, globs string }{
	{`generated( code| output| artifacts)?`, "generated files", "**/generated/** **/__generated__/** **/gen/** **/*[._]{gen,generated,pb}.* **/*_pb2.py"},
	{`lock(-?files?)?`, "lock files", "**/*.lock **/package-lock.json **/pnpm-lock.yaml **/go.sum"},
	{`vendor(ed)?( third-party)?( code| dependencies)?`, "vendored code", "**/vendor/**"},
	{`(test )?snapshots?`, "snapshots", "**/__snapshots__/** **/*.snap"},
	{`node_modules`, "node_modules", "**/node_modules/**"},
	{`(database |db )?migrations?`, "migrations", "**/migrations/** **/db/migrate/** **/alembic/versions/**"},
	{`(ci|ci , cd|github actions?)( config| configuration| workflows?| pipelines?)?`, "CI configuration", ".github/workflows/** .gitlab-ci.yml .circleci/**"},
	{`changelog`, "the changelog", "**/CHANGELOG*"},
	{`changesets?`, "a changeset", ".changeset/*.md"},
	{`env|environment`, ".env files", "**/.env **/.env.local"},
	{`prisma schema`, "the Prisma schema", "**/*.prisma"},
	{`graphql schema`, "the GraphQL schema", "**/*.{graphql,graphqls}"},
	{`proto|protobuf|protos`, "protobuf files", "**/*.proto"},
	{`(unit )?test|specs`, "tests", testGlobs},
}

// files is a part of a worktree that wording names. The zero value is all of it.
type files struct {
	globs, except []string
	language      language
	names         []string
}

// read narrows the files to those that words such as "Python files in `src/`" name.
// It reports false if any of the words is not understood.
func (f *files) read(w *wording, words string) bool {
	const filler = `in|inside|under|within|to|for|of|on|and|or|this|project|code|source|file|folder|new|anywhere|everywhere|comments|` +
		`docs|documentation|output|logs|you|are|writing|write|working|work|with|edit|make|commit|doubt|general|package`
	words, outside, excepts := strings.Cut(" "+words, " outside ")
	if excepts {
		var other files
		if !other.read(w, outside) || len(other.globs) == 0 {
			return false
		}
		f.except = slices.Concat(f.except, other.globs)
	}
	words = rewrite(rewrite(words, `(\w+) folder`, "$1/"), filler, ",")
	for item := range strings.SplitSeq(words, ",") {
		item = strings.TrimSpace(item)
		lang := findLanguage(func(l language) bool { return among(strings.TrimLeft(w.spelled(item), "*."), l.words) })
		switch name, globs := w.filesNamed(item); {
		case item == "":
		case lang.name != "":
			f.language = lang
		case len(globs) > 0:
			f.globs, f.names = slices.Concat(f.globs, globs), append(slices.Clip(f.names), name)
		case is(item, `production|prod|library|application|app|non-test|runtime`):
			f.except = slices.Concat(f.except, strings.Fields(testGlobs))
		default:
			return false
		}
	}
	return true
}

// filesNamed returns the globs for one path, or for one kind of file.
func (w *wording) filesNamed(item string) (name string, globs []string) {
	if is(item, lit+`|\w+/`) {
		name = w.spelled(item)
		if glob := pathGlob(name); glob != "" {
			return name, []string{glob}
		}
	}
	for _, kind := range fileKinds {
		if is(item, kind.pattern) {
			return kind.name, strings.Fields(kind.globs)
		}
	}
	return "", nil
}

// pathGlob returns the glob that text stands for, or nothing if it is no path.
func pathGlob(text string) string {
	glob := compiled(`<[\w-]+>|\{\w+\}`).ReplaceAllString(strings.TrimPrefix(text, "./"), "*")
	switch {
	case strings.ContainsAny(glob, " ()[]<>\\:~…$=\"'") || strings.Contains(glob, "..") || !doublestar.ValidatePattern(glob) ||
		strings.Trim(glob, "/*.") == "" || strings.ContainsAny(glob[:1], "!@-") || is(glob, `/(etc|usr|tmp|var|home|opt|dev|Users)\b.*`):
		return ""
	case is(glob, `\.(js|ts|tsx|py|go|rs|md|json|ya?ml|sql|proto|snap|lock|log|pyc)|\.\w+\.(js|ts|go|txt|dart|cs)`): // an extension
		glob = "*" + glob
	case strings.HasSuffix(glob, "/"):
		glob += "**"
	case !strings.ContainsAny(glob, "/*") && !is(glob, `.*\.\d*[a-zA-Z][\w-]*|[A-Z]\w+file|[A-Z]{6,}|node_modules|dist|vendor|build|target`):
		return ""
	}
	// A bare name means that name anywhere, unless many a folder has one.
	if name := strings.TrimSuffix(glob, "/**"); !strings.Contains(name, "/") && !among(name, "README.md api app assets config data docs lib public scripts src") {
		return "**/" + glob
	}
	return strings.TrimPrefix(glob, "/")
}

// in returns the globs for the files, within those that the rule's place is limited
// to. If the wording names no language, it is that of the given extensions.
func (f files) in(place Written, extensions string) (globs []string) {
	if extensions = cmp.Or(f.language.extensions, extensions); strings.Contains(extensions, ",") {
		extensions = "{" + extensions + "}"
	}
	for _, glob := range f.globs {
		globs = append(globs, below(place.Folder, glob))
	}
	if len(globs) == 0 {
		globs = slices.Clone(place.Globs)
	}
	if len(globs) == 0 {
		globs = []string{path.Join(place.Folder, "**")}
	}
	for i, glob := range globs {
		if glob = strings.TrimSuffix(glob, "/*"); strings.HasSuffix(glob, "**") && extensions != "" {
			globs[i] = glob + "/*." + extensions
		}
	}
	for _, glob := range f.except {
		globs = append(globs, "!"+below(place.Folder, glob))
	}
	return globs
}

// below reads a glob of a nested instruction file, which may be written from the
// worktree's root or from the file's folder.
func below(folder, glob string) string {
	if strings.HasPrefix(glob, folder+"/") {
		return glob
	}
	return path.Join(folder, glob)
}

// examplePath returns a path that the glob covers.
func examplePath(glob string) string {
	glob = compiled(`\{([^,}]*)[^}]*\}|\[(.)[^\]]*\]`).ReplaceAllString(glob, "$1$2")
	return strings.NewReplacer("/**/", "/", "**/", "", "**", "file.txt", "*", "app", "?", "x").Replace(glob)
}

func forPaths(s statement, groups []string) []Rule {
	verb, objects := groups[1], rewrite(groups[2], `to git|to project|to version control`, "")
	named := s.objectFiles(objects)
	if len(named.globs) == 0 || s.narrow || verb != "edit" && has(objects, `code|contents?|from`) && !has(objects, "generated") {
		return nil
	}
	named.except = s.files.except
	globs := named.in(s.place, "")
	r := Rule{Check: gate.Check{Paths: globs}}
	verbs := strings.TrimSuffix(groups[0], groups[2])
	switch applied := has(objects, `existing|applied|old|past|merged|previous|deployed|commit`); {
	case has(verbs, "edit"):
		if verb = "edit"; applied {
			r.Check.Op = []gate.Op{gate.OpModify, gate.OpDelete}
		} else if has(verbs, "delete") {
			r.Check.Op = []gate.Op{gate.OpCreate, gate.OpModify, gate.OpDelete}
		}
	default:
		r.Check.Op = []gate.Op{gate.Op(verb)}
	}
	var op gate.Op
	if len(r.Check.Op) > 0 {
		op = r.Check.Op[0]
	}
	if slices.ContainsFunc(globs, func(glob string) bool { return is(glob, `.*\.env\.?\*`) }) {
		r.Check.Paths = append(r.Check.Paths, "!**/.env*.{example,sample,template}")
	}
	what := strings.Join(named.names, " or ")
	r.ID, r.Directive = "never "+verb+" "+what, "Never "+verb+" "+what+"."
	r.Deny, r.Pass = []gate.Example{{Path: examplePath(globs[0]), Op: op}}, []gate.Example{{Path: "elsewhere/notes.adoc", Op: op}}
	return []Rule{r}
}

// objectFiles returns the files that a verb acts on. In "don't change the port in
// app.yml" there are none.
func (s statement) objectFiles(objects string) (f files) {
	const whole = `(?:(?:generated|existing|applied|old|past|merged|previous|already|compiled|built|anything|everything|file|code|contents?|of|to|in|inside|under|within|from) )*`
	if is(objects, `|it|them|(this|these|those|that)( generated)?( file| folder)?|file in (it|there|this folder)`) {
		return s.referent()
	}
	objects = rewrite(objects, `(?:that|after|once) (?:[\w']+ ){0,4}(?:applied|merged|commit|deployed)(?: to \w+)?`, "")
	if groups := parts(objects, `(?:[\w-]+ ){0,4}= (.+)|(?:[\w-]+ ){1,2}under (.+)`); groups != nil {
		objects = groups[1] + groups[2]
	} else if groups := parts(objects, `[\w-]+ in (`+lits+`)`); groups != nil && s.asks {
		objects = groups[1]
	}
	objects, _, _ = strings.Cut(objects, " = ")
	for _, item := range items(strings.ReplaceAll(objects, "ci , cd", "ci")) {
		item = rewrite(item, `(\w+) folder`, "$1/")
		var name string
		var globs []string
		if groups := parts(item, whole+`(?:migrations? (?:file )?in )?(.+?)(?: file| folder| contents?)*`); groups != nil {
			name, globs = s.filesNamed(groups[1])
		}
		if is(item, `generated( file| code| output| artifacts)`) {
			name, globs = s.filesNamed("generated")
		}
		if name == "tests" || len(globs) == 0 && !isAside(item) {
			return files{}
		}
		if len(globs) > 0 {
			f.names, f.globs = append(f.names, name), append(f.globs, globs...)
		}
	}
	return f
}

// isAside reports whether an item of a list can be left out of a check, as
// "secrets" in "secrets or `.env`". A longer one may say something of the others.
func isAside(item string) bool {
	return strings.Count(item, " ") < 3 && !has(item, conditions+`|to|with|without|that|from|at|plus|\w+ly`)
}

// referent returns the files that "it" or "them" stands for: those that the item, or
// else its lead-in, starts with.
func (s statement) referent() (f files) {
	said := s.earlier
	if len(s.literalsIn(said)) == 0 && len(s.under) > 0 && s.place.Listed || strings.HasPrefix(s.lead(), "#") {
		said = s.lead() + " ; " + said
	}
	if groups := parts(said, `((?:[\w;=-]+ ){0,5}?)(`+lits+`)(?: .*)?`); groups != nil && !has(groups[1], `from|by|see|with|via|run|edit|use|update`) {
		if !s.standing || !f.read(s.wording, groups[2]) {
			return files{}
		}
	} else if groups := parts(said, `.*\b(snapshots|lock-?files?)\b.*`); groups != nil {
		f.read(s.wording, groups[1])
	}
	return f
}

// lead returns the nearest lead-in or heading, if there is one.
func (s statement) lead() string {
	if len(s.under) == 0 {
		return ""
	}
	return s.under[0]
}
