package shell

import (
	"slices"
	"strings"
)

// inlineScript reads inline code from top to bottom, with no regard for its conditions.
// It knows strings, loops over lists of them, names assigned from them, the
// usual ways to join paths, and the functions in calls.
type inlineScript struct {
	*call
	lang   language
	tokens []token
	argv   []string
	names  map[string]string
	loops  int // how many are being unrolled
}

// action is what a function of a scripting language does with its arguments.
type action uint8

const (
	opens   action = iota // path, mode
	opensIf               // a path or a list of them, written if the call mentions one of writeFlags
	creates               // path, text
	appends               // path, text
	touches
	makesDir
	removes
	copies // from, to
	moves  // from, to
	links  // target, link
	entersDir
	runs // a command line, or a list of words
)

const writeFlags = "O_WRONLY O_RDWR O_CREAT O_TRUNC inplace"

// calls names functions with as much of what comes before them as it takes to be
// sure. A name that starts with a dot is a method of a path.
var calls = []struct {
	in    language
	names string
	does  action
}{
	{python, "open io.open codecs.open gzip.open .open", opens},
	{python, "os.open fileinput.input fileinput.FileInput FileInput", opensIf},
	{python, ".write_text .write_bytes", creates},
	{python, ".touch .chmod os.chmod os.utime os.truncate", touches},
	{python, ".mkdir os.mkdir os.makedirs makedirs", makesDir},
	{python, ".unlink .rmdir os.remove os.unlink os.rmdir os.removedirs shutil.rmtree rmtree", removes},
	{python, "shutil.copy shutil.copy2 shutil.copyfile shutil.copytree copyfile copytree", copies},
	{python, ".rename os.rename os.replace shutil.move", moves},
	{python, "os.symlink os.link", links},
	{python, "os.chdir", entersDir},
	{python, "os.system os.popen subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen", runs},

	{javascript, "openSync fs.open", opens},
	{javascript, "writeFileSync writeFile createWriteStream writeTextFile writeTextFileSync Bun.write truncateSync", creates},
	{javascript, "appendFileSync appendFile", appends},
	{javascript, "chmodSync fs.chmod utimesSync", touches},
	{javascript, "mkdirSync mkdir", makesDir},
	{javascript, "rmSync unlinkSync rmdirSync rm unlink rmdir Deno.remove removeSync", removes},
	{javascript, "copyFileSync copyFile cpSync cp", copies},
	{javascript, "renameSync rename", moves},
	{javascript, "symlinkSync symlink", links},
	{javascript, "process.chdir", entersDir},
	{javascript, "execSync", runs},

	{ruby, "open File.open File.new", opens},
	{ruby, "File.write File.binwrite IO.write IO.binwrite", creates},
	{ruby, ".write .binwrite", creates},
	{ruby, "FileUtils.touch", touches},
	{ruby, "Dir.mkdir FileUtils.mkdir FileUtils.mkdir_p", makesDir},
	{ruby, "File.delete File.unlink Dir.rmdir FileUtils.rm FileUtils.rm_f FileUtils.rm_r FileUtils.rm_rf", removes},
	{ruby, "FileUtils.cp FileUtils.cp_r FileUtils.copy", copies},
	{ruby, "File.rename FileUtils.mv FileUtils.move", moves},
	{ruby, "File.symlink FileUtils.ln_s", links},
	{ruby, "Dir.chdir", entersDir},
	{ruby | perl, "system", runs},

	{perl, "open", opens},
	{perl, "write_file", creates},
	{perl, "mkdir make_path", makesDir},
	{perl, "unlink rmdir rmtree remove_tree", removes},
	{perl, "copy", copies},
	{perl, "rename move", moves},
	{perl, "symlink", links},
	{perl, "chdir", entersDir},
}

func (s *inlineScript) at(i int) token {
	if i < 0 || i >= len(s.tokens) {
		return token{text: "\n"}
	}
	return s.tokens[i]
}

// scan reads the tokens from start up to end.
func (s *inlineScript) scan(start, end int) {
	for i := start; i < end && spend(&s.budget.matching, 8); i++ {
		t, before := s.tokens[i], s.at(i-1)
		switch {
		case t.is("(") && before.kind == symbol:
			s.method(i)
		case t.kind != identifier:
		case t.is("for"):
			i = s.loop(i)
		case s.at(i+1).is("=") && !s.at(i+2).is("=") && !before.is("."):
			if !before.is("(") && !before.is(",") || s.lang != python { // not a keyword argument
				s.names[t.text], _ = s.expression(i+2, 0)
			}
		case s.lang == python && s.at(i+1).is(":") && s.at(i+3).is("=") && before.is("\n"): // name: type = value
			s.names[t.text], _ = s.expression(i+4, 0)
		case s.at(i+2).is("=") && s.at(i+1).among("+/."), before.is("as"), before.is("for"):
			delete(s.names, t.text)
		case !before.is("def") && !before.is("function"):
			if s.function(i); !before.is(".") {
				s.method(i)
			}
		}
	}
}

func (s *inlineScript) lookupCall(name string) (action, bool) {
	for i := range calls {
		if row := &calls[i]; row.in&s.lang != 0 && hasWord(row.names, name) {
			return row.does, true
		}
	}
	return 0, false
}

// function handles a call whose name is at i.
func (s *inlineScript) function(i int) {
	next := s.at(i + 1)
	if !next.is("(") && (s.lang&(ruby|perl) == 0 || next.kind == symbol) {
		return
	}
	name, member := s.tokens[i].text, s.at(i-1).is(".")
	owner := s.at(i - 2).text
	if s.at(i-2).is(")") && s.at(i-3).kind == literal { // require('fs'), __import__('os')
		owner = s.at(i - 3).text
	}
	does, ok := s.lookupCall(owner + "." + name)
	if !ok || !member {
		if does, ok = s.lookupCall(name); !ok || member && !s.isFileModule(owner, name) {
			return
		}
	}
	if args, end := s.arguments(i+1, 0); does != opensIf || s.asksToWrite(i, end) {
		s.perform(does, args)
	}
}

// asksToWrite reports whether the tokens of a call turn on one of writeFlags.
func (s *inlineScript) asksToWrite(from, to int) bool {
	for i := from; i < to; i++ {
		if t := s.at(i); t.kind == identifier && hasWord(writeFlags, t.text) && !hasWord("False 0", s.at(i+2).text) {
			return true
		}
	}
	return false
}

// isFileModule reports whether owner.name is one of Node's file functions. A long
// name gives itself away; a short one such as rename could be anybody's.
func (s *inlineScript) isFileModule(owner, name string) bool {
	return s.lang == javascript && (len(name) > len("symlink") || strings.HasSuffix(name, "Sync") ||
		strings.Contains(owner, "fs") || hasWord("promises Deno", owner))
}

// method handles a path that starts at i and has a method called on it.
func (s *inlineScript) method(i int) {
	if s.lang != python && !s.at(i).is("Pathname") {
		return
	}
	value, end := s.term(i, 0)
	if value == hole || !s.at(end).is(".") || !s.at(end+2).is("(") {
		return
	}
	if does, ok := s.lookupCall("." + s.at(end+1).text); ok {
		args, _ := s.arguments(end+2, 0)
		s.perform(does, append([]string{value}, args...))
	}
}

func (s *inlineScript) perform(does action, args []string) {
	args = append(args, hole, hole, hole)
	from, to := args[0], args[1]
	switch does {
	case opens:
		s.open(args)
	case opensIf:
		names, _ := listItems(from)
		for _, name := range names {
			s.write(Edit, name)
		}
	case creates:
		s.writeText(Create, from, to)
	case appends:
		s.writeText(Append, from, to)
	case touches:
		s.write(Touch, from)
	case makesDir:
		s.write(Mkdir, from)
	case removes:
		s.writeTree(Remove, from)
	case copies, moves:
		source := *s.stat(from)
		if s.isDir(to) && source.kind != folder {
			to = inside(to, s.base(from))
		}
		if does == moves {
			s.writeTree(Remove, from)
		}
		s.put(Create, source, to)
	case links:
		s.put(Replace, entry{kind: link, text: from}, to)
	case entersDir:
		s.chdir(from)
	case runs:
		// With a folder of its own, where the command runs is unknown.
		if slices.Contains(args, ownFolder) {
			return
		}
		if words, isList := listItems(from); isList {
			s.child(words)
		} else {
			s.newShell(from, nil, false)
		}
	}
}

func (s *inlineScript) open(args []string) {
	name, mode := args[0], args[1]
	if s.lang == perl { // open FH, ">file" or open FH, ">", "file"
		name = strings.TrimSpace(strings.TrimLeft(mode, "+<>"))
		if mode = strings.TrimSuffix(mode, name); name == "" || name[0] == ':' {
			name = args[2]
		}
		mode = strings.NewReplacer(">>", "a", ">", "w").Replace(mode)
	}
	mode, _, _ = strings.Cut(mode, ":")
	switch {
	case len(mode) > 4:
	case strings.Contains(mode, "a"):
		s.write(Append, name)
	case strings.ContainsAny(mode, "wx"):
		s.write(Create, name)
	case strings.Contains(mode, "+"):
		s.write(Edit, name)
	}
}
