package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"wtguard/worktree"
	"wtguard/worktree/state"
)

// Setting is a key with a value that it may have.
type Setting struct {
	Key   string `json:"key"`
	Value value  `json:"value"` // nil in one that unsets the key
	Layer Layer  `json:"layer"`
}

// Literal returns the value as TOML, or "" if there is none.
func (s Setting) Literal() string {
	if s.Value == nil {
		return ""
	}
	text, _ := toml.Marshal(s.Value) // every kind of value can be written
	return string(text)
}

// findKey returns the place of a dotted name in keys.
func findKey(name string) (int, error) {
	if i := slices.IndexFunc(keys, func(k key) bool { return strings.EqualFold(k.String(), name) }); i >= 0 {
		return i, nil
	}
	return 0, errors.New(unknownKey(name, Keys()))
}

// Get returns a key's value, and the layer that has set it.
func (p *Policy) Get(name string) (Setting, error) {
	i, err := findKey(name)
	return Setting{keys[i].String(), keys[i].in(p), p.Origins[i]}, err
}

// NewSetting checks a key, and the value that the words of a command line give it.
// Without words, the setting unsets the key.
func NewSetting(layer Layer, name string, words ...string) (Setting, error) {
	s, err := defaults("").Get(name)
	if s.Layer = layer; err != nil || len(words) == 0 {
		return Setting{Key: s.Key, Layer: layer}, err
	}
	if err := s.Value.UnmarshalTOML(valueOfWords(s.Value, words)); err != nil {
		return s, fmt.Errorf("%s: %s", s.Key, strings.Replace(err.Error(), ", without quotes", "", 1)) // that advice is for a file
	}
	return s, nil
}

// valueOfWords returns what the TOML parser would hand to kind for these words. A
// string needs no quotes, and a list no brackets.
func valueOfWords(kind value, words []string) any {
	_, isList := kind.(*globs)
	text := strings.Join(words, " ")
	var file map[string]any
	if _, err := toml.Decode("value = "+text, &file); err == nil && len(file) == 1 && !strings.Contains(text, "#") &&
		(!isList || strings.ContainsAny(text, `["'`)) {
		return file["value"]
	}
	if !isList {
		return text
	}
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") { // a list whose quotes the shell has taken
		words = []string{text[1 : len(text)-1]}
	} else if len(words) == 1 && !strings.Contains(text, ",") {
		return text // it is refused if it looks like several
	}
	var items []any
	for _, word := range words {
		for _, item := range splitGlobs(strings.TrimSuffix(word, ","), ",") {
			items = append(items, strings.TrimSpace(item))
		}
	}
	return items
}

// Stored returns a key as the file of one layer has it; its Layer is the default one if
// the file does not set it. repo may be nil for the user's layer.
func Stored(repo *worktree.Repo, layer Layer, name string) (Setting, error) {
	file, err := layerFile(repo, layer)
	if err != nil {
		return Setting{}, err
	}
	policy := defaults("")
	if !policy.add(layer, file) {
		return Setting{}, errors.New(policy.Problems[0].String())
	}
	return policy.Get(name)
}

// layerFile returns the config file of a layer, which is empty if there is none. That
// of the shared one includes what is pending.
func layerFile(repo *worktree.Repo, layer Layer) (PolicyFile, error) {
	if layer == LayerShared {
		files, err := Files(repo, Resolve(repo))
		file, _ := findFile(files, File)
		file.Path = File
		return file, err
	}
	path := UserFile()
	if layer == LayerClone {
		path = LocalFile(repo)
	} else if path == "" {
		return PolicyFile{}, ErrNoHome
	}
	file, err := readFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return file, err
}

// ErrNoHome means that the user's folder cannot be found.
var ErrNoHome = errors.New("there is no folder for your own settings: set HOME or XDG_CONFIG_HOME")

// Edited is the outcome of [Set].
type Edited struct {
	File    string
	Changed bool
	Notices []string // for the user
}

// Set writes a setting to the file of its layer. The shared one is changed as by
// [CommitPending]. repo may be nil for the user's layer.
func Set(repo *worktree.Repo, s Setting) (result Edited, err error) {
	i, err := findKey(s.Key)
	if err != nil {
		return result, err
	}
	locks := UserState()
	if s.Layer != LayerUser {
		locks = repo.State()
	} else if UserFolder() == "" {
		return result, ErrNoHome
	}
	unlock, err := state.Lock(locks.Path(localFile))
	if err != nil {
		return result, err
	}
	defer unlock()
	file, err := layerFile(repo, s.Layer)
	if err != nil {
		return result, err
	}
	content, err := edited(file, keys[i], s.Literal())
	if result = (Edited{File: file.Path}); err != nil || bytes.Equal(content, file.Content) {
		return result, err
	}
	if result.Changed = true; s.Layer != LayerShared {
		return result, writeOwnFile(file.Path, content)
	}
	result.Notices, err = commitConfig(repo, s, content)
	return result, err
}

// edited accepts a file with wrong values, which may be what is being put right, but
// none that is not TOML.
func edited(file PolicyFile, k key, literal string) ([]byte, error) {
	check := func(content []byte) error {
		var tables map[string]any
		if _, err := toml.Decode(worktree.Text(content), &tables); err != nil {
			return errors.New(decodeProblem(file.Path, err).String())
		}
		if _, isTable := tables[k.table].(map[string]any); !isTable && tables[k.table] != nil {
			return errors.New(file.Path + ": " + wantTable(k.table))
		}
		return nil
	}
	content, err := file.Content, check(file.Content)
	if file.TooLarge {
		err = errors.New(file.Path + " is larger than 1 MiB")
	}
	if err == nil {
		content, err = editTOML(file.Content, k, literal)
	}
	if err == nil {
		err = check(content)
	}
	if err != nil {
		return nil, fmt.Errorf("%w\n  nothing was changed; mend the file by hand first", err)
	}
	return content, nil
}

func commitConfig(repo *worktree.Repo, s Setting, content []byte) (notices []string, err error) {
	message, change := "Unset "+s.Key, Change{Path: File, Content: string(content)}
	if s.Value != nil {
		message = "Set " + s.Key + " to " + s.Literal()
	}
	if len(content) == 0 { // a committed file stays, as it marks the repository as having wtguard
		committed, err := blobsAt(repo, Load(repo).Default.Commit, File)
		change.Delete = err == nil && len(committed) == 0
	}
	if notices, err = CommitPending(repo, message, change); errors.Is(err, ErrBranchBehind) {
		return append(notices, err.Error()), nil
	}
	return notices, err
}

// writeOwnFile replaces a file that the user may also edit. It keeps its mode, and a
// link to it, as from a repository of dotfiles.
func writeOwnFile(path string, content []byte) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		if mode = info.Mode().Perm(); mode&0o200 == 0 {
			return errors.New(path + " is read-only")
		}
	}
	return state.WriteFile(worktree.Resolve(path), content, mode)
}
