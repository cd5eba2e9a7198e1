package claude

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/agent"
	"wtguard/worktree"
)

// TranscriptFolder implements [agent.Transcripts].
func (Agent) TranscriptFolder() string { return filepath.Join(ConfigDir(), "projects") }

// Transcripts cannot go by a folder's name: shop-api may be a worktree of shop, or a
// folder in it, or another project. So each transcript is asked where its session started.
func (a Agent) Transcripts(clone *agent.Clone) (ours []agent.Transcript, err error) {
	projects := a.TranscriptFolder()
	folders, err := os.ReadDir(projects)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, folder := range folders {
		found, walkErr := agent.TranscriptsAt(filepath.Join(projects, folder.Name()))
		named := isNamedAfter(folder.Name(), clone.Roots)
		if named {
			err = errors.Join(err, walkErr)
		}
		for _, t := range found {
			start, _ := a.Start(t)
			moved := !IsProjectFolder(folder.Name(), start.Dir) && !worktree.Exists(start.Dir) // here, with the repository
			if named && (moved || !filepath.IsAbs(start.Dir)) || clone.Owns(start) {
				ours = append(ours, t)
			}
		}
	}
	return ours, err
}

// isNamedAfter reports whether a project folder has the name of one of the worktrees,
// or of one that the client made in them.
func isNamedAfter(folder string, roots []string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		return IsProjectFolder(folder, root) || strings.HasPrefix(folder, ProjectFolder(root+"/"+worktreesFolder+"/"))
	})
}

// Start returns the first moment that has a directory.
func (Agent) Start(t agent.Transcript) (start agent.Moment, subagent bool) {
	var p agent.Playback
	start, _ = p.Start(t, func(line gjson.Result) { p.At = parseRow(line).moment(agent.Moment{}) })
	// A subagent's file lies in a folder that is named after its session.
	parent, _, _ := strings.Cut(filepath.ToSlash(t.Path), "/subagents/")
	start.Session = cmp.Or(start.Session, strings.TrimSuffix(filepath.Base(parent), ".jsonl"))
	return start, strings.HasPrefix(filepath.Base(t.Path), agentPrefix)
}
