package stray

import (
	"os"
	"path/filepath"
	"strconv"
	"time"

	"wtguard/worktree"
)

// A look reads at most this much. Other files are compared by size and time
// alone, so that touching one counts as changing it.
const (
	readFiles = 200
	readBytes = 4 << 20
)

// Watch remembers the changes of one checkout, to tell later ones from them. It
// is stored as JSON. Its keys are quoted paths, since a path need not be UTF-8.
type Watch map[string]sighting

type sighting struct {
	Staged  entry  `json:"staged,omitzero"`
	Size    int64  `json:"size,omitempty"`
	Time    int64  `json:"time,omitempty"` // modified, in Unix nanoseconds
	Mode    uint32 `json:"mode,omitempty"`
	Content stamp  `json:"content,omitempty"`
}

// News is a change that a [Watch] had not seen, or not in this state.
type News struct {
	Change
	Modified time.Time // zero if the file is gone

	restaged bool // only its entry in the index is new
}

// Time returns when the change was made in tree: the time of the file, or of the index
// for one that was only staged, or of its folder for one that is gone.
func (n News) Time(tree *worktree.Tree) time.Time {
	if n.restaged {
		if at, err := changeTime(filepath.Join(tree.GitDir, "index")); err == nil {
			return at
		}
	}
	for rel := n.Path; ; rel = filepath.Dir(rel) {
		if at, err := changeTime(tree.Path(rel)); err == nil || rel == "." {
			return at
		}
	}
}

// Next returns the watch that has seen status, and what was new to w.
func (w Watch) Next(status Status) (Watch, []News) {
	next := make(Watch, len(status.Changes))
	var news []News
	files, bytes := readFiles, int64(readBytes)
	for _, change := range status.Changes {
		key, path := strconv.Quote(change.Path), status.Tree.Path(change.Path)
		item, now := News{Change: change}, sighting{Staged: change.staged}
		if info, err := os.Lstat(path); err == nil && !info.IsDir() {
			item.Modified = info.ModTime()
			now.Size, now.Time, now.Mode = info.Size(), info.ModTime().UnixNano(), uint32(info.Mode())
		}
		before, known := w[key]
		if now.Content = before.Content; known && now == before {
			next[key] = now
			continue
		}
		if now.Content = ""; files > 0 && now.Size <= bytes {
			files, bytes = files-1, bytes-now.Size
			now.Content, _ = stampOf(path) // unreadable: compared by size and time
		}
		next[key] = now
		if !known || now.Content == "" || now.Content != before.Content || now.Staged != before.Staged {
			item.restaged = known && now.Staged != before.Staged && now.Time == before.Time && now.Size == before.Size
			news = append(news, item)
		}
	}
	return next, news
}
