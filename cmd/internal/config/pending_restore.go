package config

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/git"
	"wtguard/worktree/state"
)

// restorePending stands in for a damaged pending file: with the changes that are
// still whole in it, and for the rest with wtguard's commits on the policy
// branch. What somebody else has committed there does not come into force.
func restorePending(repo *worktree.Repo, tip string) (p pending, err error) {
	if p, err = pendingOnBranch(repo, tip); err != nil {
		return p, err
	}
	p.restored = true
	if p.Changes, err = p.live(repo, tip); err != nil {
		return p, err
	}
	data, _ := state.ReadFile(pendingPath(repo))
	remains := pending{Base: gjson.GetBytes(data, "base").Str}
	for _, raw := range gjson.GetBytes(data, "changes").Array() {
		var c pendingChange
		if json.Unmarshal([]byte(raw.Raw), &c) == nil && c.Path != "" {
			remains.Changes = append(remains.Changes, c)
			p.Changes = slices.DeleteFunc(p.Changes, func(other pendingChange) bool { return other.Path == c.Path })
		}
	}
	whole, err := remains.live(repo, tip)
	p.Changes = append(whole, p.Changes...)
	return p, err
}

// pendingOnBranch returns the changes of wtguard's commits that tip lacks.
func pendingOnBranch(repo *worktree.Repo, tip string) (p pending, err error) {
	branch := repo.Git().Commit(policyRef)
	if branch == "" || tip == "" {
		return p, nil
	}
	commits, err := readCommits(repo, tip+".."+branch)
	if err != nil {
		return p, err
	}
	p.Base = forkPoint(repo, tip, branch)
	for _, c := range commits {
		if message, ours := proposedMessage(c.message); ours {
			p.replay(c, message)
		}
	}
	base, err := blobsAt(repo, p.Base, topFolders(p.Changes)...)
	if err != nil {
		return p, err
	}
	p.Changes = slices.DeleteFunc(p.Changes, func(c pendingChange) bool { return c.ID == base[c.Path] })
	for i := range p.Changes {
		p.Changes[i].Earlier = append(p.Changes[i].Earlier, base[p.Changes[i].Path])
	}
	return p, readContents(repo, p.Changes)
}

// replay adds the changes of one of wtguard's commits, without their content.
func (p *pending) replay(c commit, message string) {
	amended := false
	for _, path := range slices.Sorted(maps.Keys(c.wrote)) {
		if !strings.HasPrefix(path, Folder+"/") && !strings.HasPrefix(path, gate.AgentFolder+"/") {
			amended = true
			continue
		}
		next := pendingChange{Change: Change{Path: path, Delete: c.wrote[path] == ""}, ID: c.wrote[path], Message: message}
		p.supersede(&next)
		p.Changes = append(p.Changes, next)
	}
	if !amended {
		p.Commits = append(p.Commits, c.id)
	}
}

func readContents(repo *worktree.Repo, changes []pendingChange) error {
	var ids []string
	for _, c := range changes {
		if !c.Delete {
			ids = append(ids, c.ID)
		}
	}
	const limit = 16 << 20 // the largest settings file that is edited
	contents := map[string]string{}
	err := repo.Git().Blobs(ids, limit, func(blob git.Blob) error {
		contents[blob.ID] = string(blob.Data)
		return nil
	})
	for i, c := range changes {
		changes[i].Content = contents[c.ID]
	}
	return err
}

// proposedMessage returns a commit's message without the trailer, and whether
// wtguard wrote it. The first release wrote no trailer, and only these subjects.
func proposedMessage(message string) (string, bool) {
	if before, _, found := strings.Cut(message, "\n\n"+trailer); found {
		return before, true
	}
	verb, _, ofRule := strings.Cut(message, " the rule ")
	return message, ofRule && slices.Contains([]string{"Draft", "Edit", "Promote", "Demote", "Archive"}, verb) ||
		strings.HasPrefix(message, "Run wtguard in Claude Code\n")
}
