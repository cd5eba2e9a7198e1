package config

import (
	"errors"
	"path"
	"strings"

	"wtguard/gate"
	"wtguard/notes/rule"
	"wtguard/worktree"
)

// RuleFile is one file of the rules folder.
type RuleFile struct {
	PolicyFile
	ID string
	// Rule is what is in force: for a broken file its last good version, or nil.
	Rule     *rule.Rule
	Problems []Problem
}

// Rules returns the team's rule files in force at every stage, sorted by path. It runs git.
func Rules(repo *worktree.Repo, policy *Policy) ([]RuleFile, error) {
	files, err := Files(repo, policy)
	return parseRules(repo, policy.Default.Commit, files), err
}

// RulesAt returns the rule files of a commit. It writes nothing, and needs no
// installation.
func RulesAt(repo *worktree.Repo, commit string) ([]RuleFile, error) {
	files, err := FilesAt(repo, commit)
	return parseRules(repo, commit, files), err
}

func parseRules(repo *worktree.Repo, commit string, files []PolicyFile) (rules []RuleFile) {
	for _, file := range files {
		name, inside := strings.CutPrefix(file.Path, gate.RulesFolder+"/")
		if !inside || !strings.EqualFold(path.Ext(name), ".toml") {
			continue
		}
		rules = append(rules, parseRuleFile(file, "", name, func(accept func([]byte) bool) { lastCommitted(repo, commit, file.Path, accept) }))
	}
	return rules
}

// parseRuleFile reads a rule whose id is prefix and the stem of name. If the file is
// broken, earlier offers older versions to accept, newest first, until it takes one.
func parseRuleFile(file PolicyFile, prefix, name string, earlier func(accept func(content []byte) bool)) RuleFile {
	f := RuleFile{PolicyFile: file, ID: prefix + strings.TrimSuffix(name, ".toml")}
	err := rule.CheckID(f.ID[len(prefix):])
	if f.ID == prefix+name {
		err = errors.New("the name has to end in .toml, in lower case")
	}
	switch {
	case err != nil:
		if prefix == "" && gate.IsPersonal(name) { // it must not pass for one of the user's
			f.ID = file.Path
		}
		f.Problems = []Problem{{File: file.Path, Message: "skipped: " + err.Error(), Broken: true}}
		return f
	case file.TooLarge:
		f.Problems = tooLarge(file.Path)
	default:
		f.Rule, f.Problems = ParseRule(f.ID, file.Path, file.Content)
	}
	if f.Rule == nil {
		earlier(func(content []byte) bool {
			f.Rule, _ = ParseRule(f.ID, file.Path, content)
			return f.Rule != nil
		})
		if f.Rule != nil && f.Rule.Stage.Active() {
			f.Problems[0].Message += " (its last good version stays in force)"
		}
	}
	return f
}

// Active returns the rules on trial and the stable ones, for the gate.
func Active(files []RuleFile) *gate.Rules {
	if len(files) == 0 {
		return nil
	}
	var active []gate.Rule
	for _, f := range files {
		if f.Rule != nil && f.Rule.Stage.Active() {
			active = append(active, f.Rule.ForGate())
		}
	}
	return gate.NewRules(active...)
}
