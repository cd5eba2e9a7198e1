package instructions

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/gate"
	"wtguard/worktree"
)

// Found is what the instruction files of a worktree hold.
type Found struct {
	Files      []string // the sources that were read
	Rules      []Rule
	Unreadable []error // each names its file
}

// Personal says where the user's own instructions are.
type Personal struct {
	Files         []string // one for each agent; they need not exist
	MemoryFolders []string
}

// Read returns the rules that hold in a worktree: the project's, from the root
// down, and then the user's. A file counts once, and so does a wording.
func Read(tree *worktree.Tree, personal Personal) Found {
	c := collector{tree: tree}
	for _, rel := range candidates(tree) {
		c.projectFile(rel, folderOf(rel), strings.HasSuffix(strings.ToLower(rel), ".local.md"))
	}
	for _, file := range personal.Files {
		c.personalFile(file, false)
	}
	for _, folder := range personal.MemoryFolders {
		notes, _ := os.ReadDir(folder) // there is none before the first note
		for _, note := range notes {
			if path.Ext(note.Name()) == ".md" {
				c.personalFile(filepath.Join(folder, note.Name()), true)
			}
		}
	}
	c.Rules = withoutRepeats(c.Rules)
	return c.Found
}

// candidates returns the paths that have an instruction file's name. Git knows which
// folders are ignored or another repository's, but people also ignore their own
// instructions, or link to a folder of them.
func candidates(tree *worktree.Tree) []string {
	// If git fails, those at the root are still found.
	all, _ := tree.Git().Fields("ls-files", "-z", "--cached", "--others", "--exclude-standard")
	ignored, _ := tree.Git().Fields("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	all = append(all, ignored...)
	for _, folder := range topFolders {
		entries, _ := os.ReadDir(tree.Path(folder))
		for _, entry := range entries {
			all = append(all, path.Join(folder, entry.Name()))
		}
	}
	for _, folder := range ruleFolders {
		_ = fs.WalkDir(os.DirFS(tree.Root), folder, func(rel string, _ fs.DirEntry, _ error) error {
			all = append(all, rel)
			return nil
		})
	}
	all = slices.DeleteFunc(all, func(rel string) bool { return !IsFile(rel) })
	rank := func(rel string) int {
		return slices.Index([]string{"claude.local.md", "", "gemini.md", "agents.md", "claude.md"}, strings.ToLower(path.Base(rel)))
	}
	slices.SortFunc(all, func(a, b string) int {
		local := func(rel string) int { return strings.Count(strings.ToLower(rel), ".local.md") }
		return cmp.Or(local(a)-local(b), cmp.Compare(folderOf(a), folderOf(b)), rank(b)-rank(a), cmp.Compare(a, b))
	})
	return slices.Compact(all)
}

type collector struct {
	Found
	extractor
	tree *worktree.Tree
	read []fs.FileInfo
}

func (c *collector) cannotRead(source string, err error) {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	c.Unreadable = append(c.Unreadable, fmt.Errorf("%s: %w", gate.OneLine(source, 200), err))
}

// projectFile reads a file and those that it imports, whose rules hold for the same folder.
func (c *collector) projectFile(rel, folder string, personal bool) {
	if _, err := os.Lstat(c.tree.Path(rel)); errors.Is(err, fs.ErrNotExist) {
		return // deleted, though still in the index
	}
	file := worktree.Resolve(c.tree.Path(rel))
	source := gate.Below(c.tree.Root, file)
	if source == "" || slices.Contains(strings.Split(source, "/"), ".git") {
		c.cannotRead(rel, errors.New("it links to a file outside the repository"))
		return
	}
	content, ok := c.content(rel, file)
	if !ok || strings.HasPrefix(worktree.Text(content), gate.DirectiveMark) {
		return
	}
	rules, imports := c.parse(source, folder, content)
	c.add(source, rules, personal)
	for _, name := range imports {
		// Anything may follow an @, and a file of data holds no rules.
		if ext := strings.ToLower(path.Ext(name)); ext != ".md" && ext != ".mdc" && ext != ".markdown" && ext != ".txt" && name != "README" {
			continue
		}
		target := filepath.FromSlash(name)
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(file), target)
		}
		switch imported := gate.Below(c.tree.Root, target); {
		case imported == "" || name[0] == '~':
			c.cannotRead(name, fmt.Errorf("%s imports it from outside the repository", source))
		case !worktree.Exists(target):
			c.cannotRead(imported, fmt.Errorf("%s imports it, but there is no such file", source))
		case IsFile(imported) && folderOf(imported) != folder && folder != "":
			// It is read in its own right, for its own folder.
		default:
			c.projectFile(imported, folder, personal)
		}
	}
}

// personalFile reads one of the user's files. Of memory notes, only feedback instructs.
func (c *collector) personalFile(file string, note bool) {
	source := filepath.ToSlash(file)
	if home, err := os.UserHomeDir(); err == nil && gate.Below(home, file) != "" {
		source = "~/" + gate.Below(home, file)
	}
	if _, err := os.Lstat(file); errors.Is(err, fs.ErrNotExist) {
		return
	}
	content, ok := c.content(source, file)
	if front, _ := cutFrontMatter(worktree.Text(content)); ok && (!note || front.value("type") == "feedback") {
		rules, _ := c.parse(source, "", content)
		c.add(source, rules, true)
	}
}

func (c *collector) add(source string, rules []Rule, personal bool) {
	for i := range rules {
		rules[i].Personal = personal
	}
	c.Files, c.Rules = append(c.Files, source), append(c.Rules, rules...)
}

// content reads a file, unless it has been read under any name.
func (c *collector) content(source, file string) (content []byte, ok bool) {
	info, err := os.Stat(file)
	if err == nil && slices.ContainsFunc(c.read, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		return nil, false
	}
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("not a regular file")
	case info.Size() > maxSize:
		err = fmt.Errorf("larger than %d KiB", maxSize>>10)
	default:
		if content, err = os.ReadFile(file); err == nil && strings.Contains(worktree.Text(content), "\x00") {
			err = errors.New("not text")
		}
	}
	if info != nil {
		c.read = append(c.read, info)
	}
	if err != nil {
		c.cannotRead(source, err)
	}
	return content, err == nil
}
