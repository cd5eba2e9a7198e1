package all

import (
	"errors"
	"io"
	"os"
	"slices"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/jsonl"
	"wtguard/worktree"
)

// Transcripts returns the transcripts at the paths or, without any, those of every
// agent's sessions in the clone. With an error, it returns those that it could reach.
func Transcripts(repo *worktree.Repo, paths []string) (transcripts []agent.Transcript, err error) {
	for _, path := range paths {
		found, failure := agent.TranscriptsAt(path)
		for i := range found {
			found[i].Reader = readerOf(found[i].Path)
		}
		transcripts, err = append(transcripts, found...), errors.Join(err, failure)
	}
	if len(paths) > 0 {
		return transcripts, err
	}
	clone := agent.CloneOf(repo)
	for _, reader := range readers() {
		found, failure := reader.Transcripts(clone)
		for i := range found {
			found[i].Reader = reader
		}
		transcripts, err = append(transcripts, found...), errors.Join(err, failure)
	}
	agent.SortByAge(transcripts)
	return transcripts, err
}

// TranscriptFolders returns where [Transcripts] looks: the folders of the agents that
// this user has, or else the default agent's.
func TranscriptFolders() (folders []string) {
	for _, reader := range readers() {
		if dir := reader.TranscriptFolder(); worktree.Exists(dir) {
			folders = append(folders, dir)
		}
	}
	if len(folders) == 0 {
		return []string{readers()[0].TranscriptFolder()}
	}
	return folders
}

func readers() (found []agent.Transcripts) {
	for _, a := range Agents() {
		if reader, ok := a.(agent.Transcripts); ok {
			found = append(found, reader)
		}
	}
	return found
}

// readerOf goes by the first line that is whole. A file that no other agent knows is
// the default's.
func readerOf(path string) agent.Transcripts {
	known, found := readers(), 0
	if file, err := os.Open(path); err == nil { // if not, the replay says so
		defer file.Close()
		_ = jsonl.Reader{}.Each(file, func(number int, line []byte, damage error) error {
			if damage != nil && number < 200 {
				return nil
			}
			found = 1 + slices.IndexFunc(known[1:], func(reader agent.Transcripts) bool { return damage == nil && reader.Wrote(line) })
			return io.EOF
		})
	}
	return known[found]
}
