package memory

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/notes/pattern"
)

const (
	// maxNoteText is how much of a note decides its subject.
	maxNoteText = 16 << 10
	// sameLine is the similarity from which one line repeats another. Lines of
	// one note are on one subject anyway, so it is well above pattern.Related.
	sameLine = 0.6
	// crowd is the number of notes from which a term in most of them is ignored.
	crowd = 12
)

// note is a memory file, read for its subject.
type note struct {
	path, name string
	text       string // its beginning, as it is on disk
	index      bool
	lines      []string // the prose, see prose
	terms      []string
	head       []string // the terms of its name and first line
}

// resembles scores two notes by their texts or, since long ones stray from their
// subject, by their heads. A few terms can agree by chance, so those count for less.
func (n *note) resembles(other *note) float64 {
	return max(pattern.Similarity(n.terms, other.terms), 0.6*pattern.Similarity(n.head, other.head))
}

// library is the watched files as they are now.
type library struct {
	notes   []*note
	indexes []Index
	skipped []Skipped
	bytes   int64
	byLine  map[string][]string // the telling terms of the lines that were asked about
	// unlisted are the roots that may have more files, or whose files are left out.
	unlisted []Skipped
	common   map[string]bool // terms that tell no notes apart
}

func (w *Watch) library() *library {
	lib := &library{common: map[string]bool{}, byLine: map[string][]string{}}
	uses, inTree := map[string]int{}, map[string]bool{}
	listed := w.list()
	for _, root := range w.Roots {
		if !listed.complete[root.key()] {
			lib.unlisted = append(lib.unlisted, Skipped{root.key(), errUnlisted.Error()})
		}
	}
	for _, f := range listed.files {
		if f.root.MovedTo != "" {
			if unread := (Skipped{f.root.Dir, "not read by the agent, whose memory is in " + f.root.MovedTo}); !slices.Contains(lib.unlisted, unread) {
				lib.unlisted = append(lib.unlisted, unread)
			}
			continue
		}
		n := &note{path: f.path, name: f.root.name(f.path), index: filepath.Base(f.path) == w.Format.Index}
		if f.root.Tree != nil {
			if inTree[n.name] { // a copy in another worktree
				continue
			}
			inTree[n.name] = true
		}
		data, err := read(f.path)
		if n.index && !errors.Is(err, fs.ErrNotExist) {
			lib.indexes = append(lib.indexes, w.readIndex(f, string(data)))
		}
		if lib.bytes += f.meta.size; err != nil {
			lib.skipped = append(lib.skipped, Skipped{n.name, err.Error()})
			continue
		}
		text, _ := w.Format.plain(string(data))
		n.text, n.lines = cut(string(data), maxNoteText), prose(lines(cut(text, maxNoteText)))
		title := strings.NewReplacer("_", " ", "-", " ").Replace(strings.TrimSuffix(filepath.Base(f.path), filepath.Ext(f.path)))
		for _, kind := range formPrefixes {
			title = strings.TrimPrefix(title, kind)
		}
		n.head = pattern.Terms(title + "\n" + strings.Join(n.lines[:min(1, len(n.lines))], ""))
		n.terms = pattern.Terms(title + "\n" + strings.Join(n.lines, "\n"))
		for _, term := range n.terms {
			uses[term]++
		}
		lib.notes = append(lib.notes, n)
	}
	for term, n := range uses {
		lib.common[term] = len(lib.notes) >= crowd && n > len(lib.notes)/2
	}
	for _, n := range lib.notes {
		n.terms, n.head = lib.telling(n.terms), lib.telling(n.head)
	}
	return lib
}

func (lib *library) telling(terms []string) []string {
	return slices.DeleteFunc(terms, func(term string) bool { return lib.common[term] })
}

func (lib *library) lineTerms(line string) []string {
	terms, known := lib.byLine[line]
	if !known {
		terms = lib.telling(pattern.Terms(line))
		lib.byLine[line] = terms
	}
	return terms
}

// What notes have by their form, whatever their subject.
var (
	formPrefixes = []string{"feedback ", "project ", "reference ", "user "}
	formLines    = []string{"---", "name:", "type:"}
	formLabels   = []string{"description:", "**Why:**", "**How to apply:**", "Why:", "How to apply:"}
)

// prose returns what the lines say, without their form.
func prose(all []string) []string {
	var said []string
	for _, line := range all {
		line = strings.TrimSpace(line)
		if slices.ContainsFunc(formLines, func(form string) bool { return strings.HasPrefix(line, form) }) {
			continue
		}
		for _, label := range formLabels {
			line = strings.TrimPrefix(line, label)
		}
		said = append(said, strings.TrimSpace(line))
	}
	return said
}

// likeness is a note on the subject of a save.
type likeness struct {
	note     *note
	score    float64
	excerpt  string
	sameFile bool
}

// like returns the notes on the subject of lines that were added at path.
func (lib *library) like(path string, added []string) []likeness {
	i := slices.IndexFunc(lib.notes, func(n *note) bool { return n.path == path })
	if i < 0 {
		return nil
	}
	saved := lib.notes[i]
	added = prose(added)
	found := lib.repeats(saved, added)
	if saved.index { // a pointer is like the note that it points to, and rightly so
		added = slices.DeleteFunc(added, func(line string) bool { return len(links(line)) > 0 })
	}
	terms := lib.telling(pattern.Terms(strings.Join(added, "\n")))
	for _, n := range lib.notes {
		if n.index || n == saved {
			continue
		}
		excerpt, best := lib.closest(terms, n.lines)
		score := pattern.Similarity(terms, n.terms)
		if !saved.index {
			score = max(score, saved.resembles(n))
		}
		if score >= pattern.Related || best >= sameLine {
			found = append(found, likeness{note: n, score: max(score, best), excerpt: excerpt})
		}
	}
	return found
}

// repeats finds a line that a file held already and has now been given again.
func (lib *library) repeats(n *note, added []string) []likeness {
	fresh := count(added)
	old := slices.DeleteFunc(slices.Clone(n.lines), func(line string) bool {
		fresh[lineKey(line)]--
		return fresh[lineKey(line)] >= 0
	})
	for _, line := range added[:min(len(added), 20)] {
		if excerpt, score := lib.closest(lib.lineTerms(line), old); score >= sameLine {
			return []likeness{{note: n, score: score, excerpt: excerpt, sameFile: true}}
		}
	}
	return nil
}

// closest returns the line that is most like terms. A line of a word or two
// makes an excerpt if need be, but scores nothing.
func (lib *library) closest(terms, all []string) (excerpt string, best float64) {
	for _, line := range all {
		excerpt = cmp.Or(excerpt, line)
		if other := lib.lineTerms(line); len(other) > 2 {
			if score := pattern.Similarity(terms, other); score > best {
				excerpt, best = line, score
			}
		}
	}
	return excerpt, best
}
